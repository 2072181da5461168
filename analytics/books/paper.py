"""The method of Risch, Garda and Krestel, and their tf-idf baseline.

A work is the sum of three vectors in the space of the word vectors: its plot's paragraph vector, the
mean of its places, and the mean of its years.
"""

import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ...graph.derived import Arrays, from_json_array, json_array
from ...graph.errors import NotFoundError
from ...graph.progress import log
from ...graph.records.books import EnrichedWork, WordVectors
from ..text.language import load_word_vectors
from ..text.stop_words import stop_words
from .arrays import RowColumnMatrix, pack_matrix, unit, unpack_matrix
from .gazetteer import load_gazetteer
from .library import Library
from .place_names import named_spans
from .plots import CENTRING_PRIOR
from .query import RecommendationQuery, Scores
from .times import Span, named_times
from .words import WORD
from .year_classifier import predict_years

EPOCHS = 10
LEAST_UPDATES = 2_000_000  # a small collection is read more often, up to MOST_EPOCHS
MOST_EPOCHS = 100
YEARS_SEARCHED = 60  # how far from a year that has no word vector its stand-in may lie


class WordEmbeddings:
    """Word vectors: the user's, or else spaCy's."""

    def __init__(self, vectors: WordVectors | None) -> None:
        if vectors:
            rows = {word: row for row, word in reversed(list(enumerate(vectors.words)))}
            self._matrix, self._row = vectors.matrix, lambda word: rows.get(word, -1)
        else:
            table: Any = load_word_vectors()
            self._matrix, self._row = np.asarray(table.data), lambda word: table.find(key=word)
        self.dimensions: int = self._matrix.shape[1]

    def word(self, word: str) -> np.ndarray:
        """Zeros for an unknown word."""
        row = next((row for form in (word, word.lower()) if (row := self._row(form)) >= 0), None)
        return np.zeros(self.dimensions, np.float32) if row is None else self._matrix[row]

    def mean(self, vectors: Iterable[np.ndarray]) -> np.ndarray:
        return unit(sum(vectors, np.zeros(self.dimensions, np.float32)))

    def place(self, name: str) -> np.ndarray:
        return self.mean(map(self.word, WORD.findall(name)))

    def year(self, year: int) -> np.ndarray:
        if year < 0:
            return self.mean(map(self.word, (str(-year), "BC")))
        nearby = (self.word(str(year + sign * step)) for step in range(YEARS_SEARCHED) for sign in (1, -1))
        return unit(next((vector for vector in nearby if vector.any()), self.word("year")))


class PaperSpace:
    def __init__(self, arrays: Arrays, word_vectors: Callable[[], WordVectors | None]) -> None:
        self._arrays = arrays
        self._word_vectors = word_vectors
        self.parts = {aspect: arrays[aspect] for aspect in ("plot", "place", "time")}
        self.guessed_years = arrays["guessed_years"]  # 0 where the text names a year, or none can be guessed
        self.sums = unit(np.sum(list(self.parts.values()), axis=0))

    @cached_property
    def embeddings(self) -> WordEmbeddings:
        return WordEmbeddings(self._word_vectors())

    def scores(self, query: RecommendationQuery, library: Library) -> Scores:
        """A new place or time is added, and the work's own subtracted. Two works are mixed by plot alone."""
        mixture = query.mixture()
        weights = np.array(list(mixture.values()), np.float32)
        target = {aspect: weights @ part[list(mixture)] for aspect, part in self.parts.items()}
        if query.text:
            target["plot"] = target["plot"] + self._infer(query.text)
        if query.places:
            target["place"] = self.embeddings.mean(self._place(place.name) for place in query.places)
        if query.years:
            target["time"] = self.embeddings.mean(self.time_vector(span) for span in query.years)
        for place in query.without_places:
            target["place"] = target["place"] - self._place(place.name)
        for span in query.without_years:
            target["time"] = target["time"] - self.time_vector(span)
        moved = query.places or query.years or query.without_places or query.without_years or query.weights
        if moved or len(query.liked()) == 1:
            total = self.sums @ unit(
                np.sum([query.weights.get(name, 1) * v for name, v in target.items()], axis=0)
            )
        else:
            total = self.parts["plot"] @ unit(target["plot"])
        return Scores(
            total,
            lambda row: [float(part[row] @ unit(target[name])) for name, part in self.parts.items()],
            lambda row: library.plots.shared_words(library.plots.query(mixture), row),
        )

    def place_vector(self, name: str) -> np.ndarray:
        """Zeros for a name that the word vectors lack."""
        vector = self.embeddings.place(name)
        return unit(vector - self._arrays["place_centre"]) * vector.any()

    def _place(self, name: str) -> np.ndarray:
        if not (vector := self.place_vector(name)).any():
            raise NotFoundError(
                f"The word vectors lack {name}. Name a larger place, or use the default method."
            )
        return vector

    def time_vector(self, span: Span) -> np.ndarray:
        return unit(self.embeddings.year(sum(span) // 2) - self._arrays["time_centre"])

    def _infer(self, text: str) -> np.ndarray:
        counts = dict(
            zip(from_json_array(self._arrays["words"]), self._arrays["counts"].tolist(), strict=True)
        )
        model = _paragraph_model(counts, self.embeddings.dimensions, 1)
        model.syn1neg[[model.wv.key_to_index[word] for word in counts]] = self._arrays["outputs"]
        return unit(model.infer_vector(_content_words(text), epochs=MOST_EPOCHS) - self._arrays["centre"])


def paper_arrays(
    works: Sequence[EnrichedWork], pages: Sequence[tuple[int, str]], vectors: WordVectors | None
) -> Arrays:
    embeddings = WordEmbeddings(vectors)
    undated = [row for row, work in enumerate(works) if not work.times]
    guessed = np.zeros(len(works), np.int64)
    if pages:
        guessed[undated] = predict_years(pages, [works[row].plot.text for row in undated])
    else:
        log.info("No `load years` corpus is loaded, so works that name no year get no time vector.")
    years = [
        [(t.year, t.weight) for t in p.times] or [(y, 1.0)] * bool(y)
        for p, y in zip(works, guessed.tolist(), strict=True)
    ]
    return {
        **_paragraph_vectors([_plot_words(work) for work in works], embeddings),
        **_centred(
            "place",
            [embeddings.mean(k.weight * embeddings.place(k.place.name) for k in p.places) for p in works],
        ),
        **_centred(
            "time", [embeddings.mean(weight * embeddings.year(year) for year, weight in own) for own in years]
        ),
        "guessed_years": guessed,
    }


def _centred(aspect: str, vectors: Sequence[np.ndarray]) -> Arrays:
    """All place names share a large component, as do all years, which would drown what tells them apart."""
    matrix = np.stack(vectors)
    known = matrix.any(axis=1, keepdims=True)
    centre = (matrix.sum(axis=0) / (known.sum() + CENTRING_PRIOR)).astype(np.float32)
    return {aspect: unit(matrix - centre) * known, f"{aspect}_centre": centre}


def _content_words(text: str) -> list[str]:
    stop = stop_words()
    return [word for word in WORD.findall(text.lower()) if word not in stop]


def _plot_words(work: EnrichedWork) -> list[str]:
    """The words that are no stop word, place or time."""
    text = work.plot.text
    spans = named_spans(text, load_gazetteer(), {link.place.id for link in work.places})
    spans += [(date.start, date.end) for date in named_times(text) if not date.kind.startswith("hint")]
    pieces, at = [], 0
    for start, end in sorted(spans):
        pieces.append(text[at:start])
        at = max(at, end)
    return [sys.intern(word) for word in _content_words(" ".join([*pieces, text[at:]]))]


def _paragraph_model(counts: dict[str, int], dimensions: int, documents: int) -> Any:
    """Distributed bag of words, on one thread and with a fixed hash so that it repeats."""
    from gensim.models import Doc2Vec

    model: Any = Doc2Vec(
        dm=0,
        vector_size=dimensions,
        min_count=1,
        workers=1,
        seed=0,
        hashfxn=lambda text: zlib.crc32(text.encode()),
    )
    model.dv.index_to_key = list(range(documents))
    model.build_vocab_from_freq(counts)
    return model


def _paragraph_vectors(documents: Sequence[list[str]], embeddings: WordEmbeddings) -> Arrays:
    """The output layer starts as the word vectors, which puts the paragraph vectors in their space."""
    from gensim.models.doc2vec import TaggedDocument

    totals = Counter(word for words in documents for word in words)
    least = min(5, 1 + len(documents) // 100)
    counts = {word: n for word, n in totals.most_common() if n >= least} or {"story": 1}
    model = _paragraph_model(counts, embeddings.dimensions, len(documents))
    rows = [model.wv.key_to_index[word] for word in counts]
    model.syn1neg[rows] = unit(np.stack([embeddings.word(word) for word in counts]))
    epochs = min(max(EPOCHS, LEAST_UPDATES // max(totals.total(), 1)), MOST_EPOCHS)
    tagged = [TaggedDocument(words, [row]) for row, words in enumerate(documents)]
    model.train(tagged, total_examples=len(tagged), epochs=epochs)
    centre = model.dv.vectors.mean(axis=0)
    return {
        "plot": unit(model.dv.vectors - centre),
        "centre": centre,
        "words": json_array(list(counts)),
        "counts": np.array(list(counts.values())),
        "outputs": model.syn1neg[rows],
    }


class TfidfIndex:
    """Nearest neighbours by tf-idf of all words but stop words, names included."""

    def __init__(self, arrays: Arrays) -> None:
        self._matrix = RowColumnMatrix(unpack_matrix("tfidf", arrays))
        self._idf = arrays["idf"]
        self._words: list[str] = from_json_array(arrays["words"])

    def scores(self, query: RecommendationQuery) -> tuple[np.ndarray, Callable[[int], list[str]]]:
        target = self._matrix.mix(query.mixture())
        if query.text:
            counts = Counter(_content_words(query.text))
            target += unit(np.array([counts[word] for word in self._words]) * self._idf)
        target = unit(target)
        return self._matrix.dot(target), lambda row: [
            self._words[at] for at in self._matrix.shared(target, row)
        ]


def tfidf_arrays(works: Sequence[EnrichedWork]) -> Arrays:
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectoriser = TfidfVectorizer().set_params(analyzer=_content_words, dtype=np.float32)
    # The extra text gives a collection without words a vocabulary.
    matrix = sparse.csr_array(vectoriser.fit_transform([*(work.plot.text for work in works), "story"]))
    words = json_array(vectoriser.get_feature_names_out().tolist())
    return {**pack_matrix("tfidf", matrix[: len(works)]), "idf": vectoriser.idf_, "words": words}
