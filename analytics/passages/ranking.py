"""The passages that answer a query best.

The best by BM25 and the nearest by meaning are candidates. A small network scores each from its features.
Its weights are in `data/ranker.json`, which tools/fit_passages.py fits.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .features import Query, bm25, meaning_features, parsed_query, word_features
from .index import PassageIndex
from .meaning import PassageVectors
from .phrases import Match, find_phrase, quoted_phrases

RANKER = Path(__file__).parent / "data" / "ranker.json"
BY_WORDS, BY_MEANING = 80, 20  # candidates
MOST_VERBATIM = 200  # candidates
LEAST_VERBATIM = 3  # words; a passage that repeats a whole query of this length comes first
LEAST_COSINE = 0.3  # of a passage that has no word of the query; random letters stay below it


@dataclass(frozen=True, slots=True)
class Found:
    """A ranked passage. `covered` is the share of the query's idf that its words match.

    `end` lies past the end of the passage if a matched phrase does.
    """

    row: int
    start: int
    end: int
    score: float
    covered: float
    verbatim: bool


@dataclass(frozen=True, slots=True)
class Ranker:
    """One hidden layer beside a linear one. A score is the log-odds of being the passage that was meant."""

    names: list[str]
    linear: np.ndarray
    hidden: np.ndarray
    biases: np.ndarray
    output: np.ndarray

    def scores(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        table = feature_table(self.names, features)
        return table @ self.linear + np.tanh(table @ self.hidden + self.biases) @ self.output


def feature_table(names: list[str], features: Mapping[str, np.ndarray]) -> np.ndarray:
    return np.column_stack([features.get(name, 0 * features["bm25"]) for name in names])


@cache
def shipped_ranker() -> Ranker:
    stored = json.loads(RANKER.read_text("utf-8"))
    return Ranker(stored.pop("names"), **{name: np.array(values) for name, values in stored.items()})


class Searcher:
    """One query against an index. Without `vector`, or `vectors`, it goes by words alone."""

    def __init__(
        self, index: PassageIndex, vectors: PassageVectors | None, text: str, vector: np.ndarray | None
    ) -> None:
        self._index, self._text = index, text
        self._meaning = None if vectors is None or vector is None else (vectors, vector)
        self._query: Query = parsed_query(index, text)
        self.bm25 = bm25(index, self._query)

    def best(self, wanted: np.ndarray, k: int) -> list[Found]:
        """The best `k` of the `wanted` rows. Each has every phrase that the query puts in quotes."""
        phrases, more = quoted_phrases(self._text), max(0, k - 10)
        if phrases:
            matches = [self._matches(phrase, wanted, exact=True) for phrase in phrases]
            verbatim = {row: match for row, match in matches[0].items() if all(row in own for own in matches)}
        else:
            is_long = len(self._query.words) >= LEAST_VERBATIM
            verbatim = self._matches(self._text, wanted, exact=False) if is_long else {}
        rows = self._strongest(np.array(sorted(verbatim), int), MOST_VERBATIM + more)
        return self._ranked(rows if phrases else np.union1d(rows, self.candidates(wanted, more)), verbatim)[
            :k
        ]

    def candidates(self, wanted: np.ndarray, more: int = 0) -> np.ndarray:
        found = self._strongest(np.flatnonzero(wanted & (self.bm25 > 0)), BY_WORDS + more)
        if self._meaning:
            vectors, vector = self._meaning
            near = vectors.nearest(vector, wanted, BY_MEANING + more)
            found = np.union1d(found, near[vectors.cosines(vector, near) >= LEAST_COSINE])
        return found

    def features(self, rows: np.ndarray) -> dict[str, np.ndarray]:
        features = word_features(self._index, self._query, rows)
        if self._meaning and self._meaning[0].known[rows].any():
            features |= meaning_features(self._index, *self._meaning, rows)
        # What a candidate's work has to offer, and how far the candidate is behind the best.
        works = self._index.work_of[rows]
        best = np.zeros(len(self._index.ids))
        np.maximum.at(best, works, features["bm25"])
        features["best_of_work"] = best[works] - best.max()
        features["behind_in_work"] = features["bm25"] - best[works]
        features["candidates_of_work"] = np.bincount(works)[works] / len(rows)
        return features

    def _ranked(self, rows: np.ndarray, verbatim: Mapping[int, Match]) -> list[Found]:
        if not len(rows):
            return []
        features = self.features(rows)
        odds = shipped_ranker().scores(features)
        shares = np.exp(odds - odds.max())
        found = []
        for row, share, covered in zip(
            rows.tolist(), shares / shares.sum(), features["covered"], strict=True
        ):
            (start, end), match = self._index.spans[row].tolist(), verbatim.get(row)
            end, score = max(end, match.end if match else 0), float(share + bool(match))
            found.append(Found(row, start, end, score, float(covered), bool(match)))
        return sorted(found, key=lambda each: -each.score)

    def _strongest(self, rows: np.ndarray, k: int) -> np.ndarray:
        return rows if len(rows) <= k else np.sort(rows[np.argpartition(-self.bm25[rows], k)[:k]])

    def _matches(self, phrase: str, wanted: np.ndarray, exact: bool) -> dict[int, Match]:
        """By row. Unless `exact`, the same words with other punctuation match too."""
        same, other = find_phrase(self._index, phrase, wanted)
        return {match.row: match for match in (*(() if exact else other), *same)}
