"""How alike two plots are, apart from their names, places and times.

Three views are blended: the words that they share, the encoder's vectors, and themes. Themes are the
directions, among word topics and those vectors, in which works by one author agree. Authors keep to
their kind of story, so this finds kinds of story without any genre label. For the same reason a
work's themes are pulled toward those of its author's other works, which steadies a short summary.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ...graph.derived import Arrays, from_json_array, json_array
from ..text.encoder import MINILM, EncoderModel
from ..text.stemming import stems
from ..text.stop_words import stop_words
from .arrays import RowColumnMatrix, best_rows, from_rows, unit, unit_rows
from .words import WORD, ordinary_case

TOPICS = 200
THEMES = 64
QUERY_WORDS = 150
MEANING_DIMENSIONS = 128  # principal components kept in a large collection, where reading them is the cost
LEAST_FOR_THEMES = 500  # with fewer works no themes are learnt, and the encoder's vectors take their weight
CENTRING_PRIOR = 20  # the mean of a handful of works is mostly those works, so it is shrunk
RARE_IN = 5000  # for each this many works, a word must occur in one more work (three at most) to be kept


@dataclass(frozen=True, slots=True)
class Hyperparameters:
    """The weights of themes, meaning and words, and how themes are fitted.

    The defaults serve an encoder that nothing was tuned for. The three parts weigh the same, no theme is
    favoured, and no work is pulled toward its author's other works.
    """

    themes: float = 1 / 3
    meaning: float = 1 / 3
    words: float = 1 / 3
    ridge: float = 1.0
    sharpening: float = 0.0  # favours the stronger themes
    author_pull: float = 0.0
    key_words: float = 1 / 3  # replaces `words` when the liked work is a whole novel or play


# Chosen with MiniLM's vectors on even book ids, by genre precision and recall of similar books.
# A stronger pull would score higher, but fill the answers with a few authors.
# Themes are learnt from summaries, so they say less about a whole work. `key_words` is the lowest weight at
# which the development novels found their own summaries as often as they did by words alone.
FOR_MINILM = Hyperparameters(0.55, 0.1, 0.35, ridge=3.0, sharpening=0.5, author_pull=0.9, key_words=0.8)


@dataclass(frozen=True, slots=True, eq=False)
class PlotQuery:
    dense: np.ndarray  # themes, then meaning, already weighted
    words: np.ndarray


class PlotModel:
    """The model that `fit_plots` learnt. It also embeds new works, ignoring words that it has not seen."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.hyperparameters = Hyperparameters(*arrays["hyperparameters"].tolist())
        self.themes = arrays["directions"].shape[1] if "directions" in arrays else 0
        self.words: list[str] = from_json_array(arrays["words"])

    def terms(self, texts: Sequence[str]) -> sparse.csr_array:
        known = self._word_columns
        words = (WORD.findall(ordinary_case(text)) for text in texts)
        counts = [Counter(known[word] for word in own if word in known) for own in words]
        return _tfidf(from_rows(counts, len(self.words)).sorted_indices(), self.arrays["idf"])

    def description_terms(self, text: str) -> np.ndarray:
        """The tf-idf vector of a reader's description.

        Unlike in a plot, every form of a known stem counts, and so does a capitalised word.
        """
        known = self._stem_columns
        counts = Counter(known[stem] for stem in stems(WORD.findall(text.lower())) if stem in known)
        return _tfidf(from_rows([counts], len(self.words)), self.arrays["idf"]).toarray()[0]

    def embed(self, terms: sparse.csr_array | np.ndarray, vectors: np.ndarray) -> np.ndarray:
        """The themes followed by the meaning vector, for one text or for a matrix with one text per row."""
        meaning = unit(vectors - self.arrays["centre"])
        if not self.themes:
            return meaning
        features = np.hstack([unit(terms @ self.arrays["topics"]), meaning]) - self.arrays["mean"]
        return np.hstack([unit(features @ self.arrays["directions"]), unit(meaning @ self.arrays["basis"])])

    @cached_property
    def _word_columns(self) -> dict[str, int]:
        return from_json_array(self.arrays["columns"])

    @cached_property
    def _stem_columns(self) -> dict[str, int]:
        return {stem: column for column, stem in enumerate(from_json_array(self.arrays["stems"]))}


class SameAuthorIndex:
    """For each work, the other works of its first author. `authors` has the works' authors as hashes."""

    def __init__(self, authors: sparse.csr_array) -> None:
        rows, named = np.arange(len(authors.indptr) - 1), np.diff(authors.indptr) > 0
        first = -1 - rows  # a work without an author is alone
        first[named] = authors.indices[authors.indptr[:-1][named]]
        self._authors = np.unique(first, return_inverse=True)[1]
        self._works = sparse.csr_array((np.ones(len(rows), np.float32), (self._authors, rows)))
        self.counts = np.bincount(self._authors)[self._authors] - 1

    def sums(self, vectors: np.ndarray) -> np.ndarray:
        return (self._works @ vectors)[self._authors] - vectors


class PlotIndex:
    def __init__(
        self,
        model: PlotModel,
        dense: np.ndarray,
        terms: sparse.csr_array,
        same_author: SameAuthorIndex,
        whole: Sequence[bool],
    ) -> None:
        self.model, self._whole = model, whole
        self._terms = RowColumnMatrix(terms)
        self._dense = self.themes = dense
        if model.themes:
            own, meaning = np.hsplit(dense, [model.themes])
            pull = model.hyperparameters.author_pull / (same_author.counts[:, None] + 2)
            self.themes = unit(own + pull.astype(np.float32) * same_author.sums(own))
            self._dense = np.hstack([self.themes, meaning])

    def query(self, weights: Mapping[int, float], text: tuple[str, np.ndarray] | None = None) -> PlotQuery:
        """A mixture of rows, and of a description with its encoder vector, which weighs 1."""
        dense = np.array(list(weights.values()), np.float32) @ self._dense[list(weights)]
        words, blend = self._terms.mix(weights), self.model.hyperparameters
        if text:
            terms = self.model.description_terms(text[0])
            dense, words = dense + self.model.embed(terms, text[1]), words + terms
        themes, meaning = map(unit, np.hsplit(dense, [self.model.themes]))
        share = blend.meaning + (0 if self.model.themes else blend.themes)
        kept = np.zeros_like(words)
        strongest = np.flatnonzero(words != 0)
        strongest = strongest[best_rows(np.abs(words[strongest]), QUERY_WORDS)]
        whole = sum(abs(weight) for row, weight in weights.items() if self._whole[row])
        whole /= sum(map(abs, weights.values())) + bool(text) or 1
        by_words = blend.words + whole * (blend.key_words - blend.words)
        kept[strongest] = unit(words[strongest]) * by_words
        dense = np.concatenate([themes * blend.themes, meaning * share]) * (1 - by_words) / (1 - blend.words)
        return PlotQuery(dense.astype(np.float32), kept)

    def learnt_vectors(self) -> np.ndarray:
        """Unit vectors whose cosines are proportional to the part of `scores` from themes and meaning."""
        blend, columns = self.model.hyperparameters, np.arange(self._dense.shape[1])
        return unit(self._dense * np.sqrt(np.where(columns < self.model.themes, blend.themes, blend.meaning)))

    def scores(self, query: PlotQuery) -> np.ndarray:
        return self._dense @ query.dense + self._terms.dot(query.words)

    def shared_words(self, query: PlotQuery, row: int) -> list[str]:
        return [self.model.words[column] for column in self._terms.shared(query.words, row)]


def fit_plots(
    texts: Sequence[str], vectors: np.ndarray, same_author: SameAuthorIndex, encoder: EncoderModel
) -> Arrays:
    chosen = FOR_MINILM if encoder.weights_sha256 == MINILM.weights_sha256 else Hyperparameters()
    terms, arrays = _fit_terms(texts)
    arrays["hyperparameters"] = np.array(astuple(chosen))
    arrays["centre"] = vectors.sum(axis=0) / (len(vectors) + CENTRING_PRIOR)
    if len(texts) >= LEAST_FOR_THEMES and len(arrays["idf"]) > TOPICS:
        from sklearn.utils.extmath import randomized_svd

        topics = randomized_svd(terms, min(TOPICS, len(texts) // 10), n_iter=2, random_state=0)[2]  # pyright: ignore[reportArgumentType]
        arrays["topics"] = np.ascontiguousarray(topics.T)
        meaning = unit(vectors - arrays["centre"])
        features = np.hstack([unit(terms @ arrays["topics"]), meaning])
        arrays["mean"] = features.mean(axis=0)
        arrays["directions"] = theme_directions(features - arrays["mean"], same_author, chosen)
        arrays["basis"] = np.linalg.eigh(meaning.T @ meaning)[1][:, -MEANING_DIMENSIONS:]
    return arrays


def theme_directions(
    features: np.ndarray, same_author: SameAuthorIndex, chosen: Hyperparameters
) -> np.ndarray:
    """The directions in which a work best predicts its author's other works, scaled by how well.

    Where few works share an author, they are the principal components instead.
    """
    from scipy.linalg import eigh

    spread = features.T @ features / len(features)
    others = same_author.counts
    rows = np.flatnonzero(others)
    if len(rows) < LEAST_FOR_THEMES:
        return eigh(spread)[1][:, -THEMES:].astype(np.float32)
    weights = (others[rows, None] + 1) ** -0.5  # so that one long series does not make the themes
    agreement = (
        (features[rows] * weights).T @ (same_author.sums(features)[rows] / others[rows, None]) / weights.sum()
    )
    ridge = (
        chosen.ridge
        * max(1, 10_000 / len(rows))
        * (np.trace(spread) / len(spread) + 1e-9)
        * np.eye(len(spread))
    )
    strengths, directions = (
        part[..., -THEMES:] for part in eigh((agreement + agreement.T) / 2, spread + ridge)
    )
    directions = directions * np.sqrt(np.maximum(strengths, 0))
    return (directions * (features @ directions).std(axis=0) ** chosen.sharpening).astype(np.float32)


def _tfidf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    counts.data = 1 + np.log(counts.data)
    return unit_rows(counts @ sparse.diags_array(idf))


def _fit_terms(texts: Sequence[str]) -> tuple[sparse.csr_array, dict[str, np.ndarray]]:
    """Tf-idf of stems without names; and each word's column, and each column's idf, stem and usual word."""
    from sklearn.feature_extraction.text import CountVectorizer

    # The extra text gives an empty collection a vocabulary.
    counter = CountVectorizer().set_params(analyzer=lambda text: WORD.findall(ordinary_case(text)))
    counts = sparse.csr_array(counter.fit_transform([*texts, "the"]), dtype=np.float32)[: len(texts)]
    totals = dict(zip(counter.get_feature_names_out().tolist(), counts.sum(axis=0).tolist(), strict=True))
    # "King" and "Earth" are no names, as the collection often writes them small.
    common = [
        w for w, n in totals.items() if totals.get(w.lower(), 0) >= n / 2 and w.lower() not in stop_words()
    ]
    stem_of = dict(zip(common, stems([word.lower() for word in common]), strict=True))
    spelling = {stem_of[word]: word.lower() for word in sorted(common, key=totals.__getitem__)}
    columns = {stem: column for column, stem in enumerate(spelling)}
    counts = counts @ from_rows(
        [{columns[stem_of[w]]: 1} if w in stem_of else {} for w in totals], len(columns)
    )
    works = (counts > 0).sum(axis=0)
    kept = np.flatnonzero(works >= min(3, 1 + len(texts) // RARE_IN)) if columns else np.array([0])
    idf = (1 + np.log((1 + len(texts)) / (1 + works[kept]))).astype(np.float32)
    used = np.array(list(spelling) or [""], object)[kept].tolist()
    columns = {stem: column for column, stem in enumerate(used)}
    return _tfidf(sparse.csr_array(counts[:, kept]), idf), {
        "idf": idf,
        "stems": json_array(used),
        "words": json_array([spelling.get(stem, "") for stem in used]),
        "columns": json_array({word: columns[stem] for word, stem in stem_of.items() if stem in columns}),
    }
