"""How high the passage that answers a question is ranked, on FairytaleQA."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...graph.batches import batched, cores, worked_ahead
from ...graph.progress import progress
from ...graph.records import Measure
from ...graph.records.documents import Question, Tale
from ..intervals import mean_with_interval
from ..text.encoder import MINILM, load_encoder
from .index import DividedText, PassageIndex, index_arrays
from .meaning import PassageVectors, quantised
from .ranking import Searcher

K = 10


class Shelf:
    """An in-memory passage index of some tales, with their questions."""

    def __init__(self, tales: Sequence[Tale]) -> None:
        self.index = index = PassageIndex(index_arrays((tale.key, DividedText(tale.text)) for tale in tales))
        self.questions = [(work, question) for work, tale in enumerate(tales) for question in tale.questions]
        texts = [
            tales[work].text[start:end]
            for work, (start, end) in zip(index.work_of.tolist(), index.spans, strict=True)
        ]
        self.vectors = PassageVectors(quantised(_encoded(texts)))
        self._asked = _encoded([question.text for _, question in self.questions])
        self.all_rows = np.ones(len(index), bool)

    def searchers(self, by_meaning: bool = True) -> Iterator[tuple[Searcher, np.ndarray]]:
        """One for each question, with a mask of the rows that answer it."""
        for (work, question), vector in zip(self.questions, self._asked, strict=True):
            searcher = Searcher(self.index, self.vectors if by_meaning else None, question.text, vector)
            yield searcher, self._right(work, question)

    def _right(self, work: int, question: Question) -> np.ndarray:
        middles = self.index.spans.mean(axis=1)
        inside = [(start <= middles) & (middles < end) for start, end in question.answers]
        return np.any(inside, axis=0) & (self.index.work_of == work)


def passage_measures(tales: Sequence[Tale]) -> Iterator[Measure]:
    shelf = Shelf(tales)

    def by_ranker(searcher: Searcher) -> list[int]:
        return [each.row for each in searcher.best(shelf.all_rows, K)]

    def by_bm25(searcher: Searcher) -> np.ndarray:
        return np.argsort(-searcher.bm25, kind="stable")[:K]

    rankings = {"default": by_ranker, "default, before the vectors are in": by_ranker, "BM25": by_bm25}
    for method, ranking in rankings.items():
        ranks = [np.flatnonzero(right[ranking(each)]) for each, right in shelf.searchers(method == "default")]
        values = [1 / (1 + found[0]) if len(found) else 0.0 for found in ranks]
        yield mean_with_interval("FairytaleQA, MRR@10", method, values, [work for work, _ in shelf.questions])


def _encoded(texts: Sequence[str]) -> np.ndarray:
    parts = []
    with progress("Encoding", len(texts), "texts") as bar:
        for batch, vectors in worked_ahead(load_encoder(MINILM).encode, batched(texts, 100), cores()):
            parts.append(vectors)
            bar.update(len(batch))
    return np.vstack(parts)
