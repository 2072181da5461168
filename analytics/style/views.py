"""A view of texts: which n-grams are kept, and how their counts are weighted."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from scipy.sparse import csr_matrix, vstack

from .counting import Grams, Vocabulary, count, count_known

STANDARDISED = ("z", "unit-z", "root-z")

Rows: TypeAlias = Any  # a csr_matrix or, where it is standardised, an array; SciPy has no usable types


@dataclass(frozen=True, slots=True)
class Plan:
    """N-grams are kept that occur `least` times and in `least_texts` texts; of those, the `most` commonest.

    `weighting` is one of these. All but z then scale each row to length one.

    counts, tfidf: as in scikit-learn. sublinear, presence: tf-idf of 1 + log(count), or of 1.
    z, unit-z: z-scores of relative frequencies, as in Delta. root-z: z-scores of their square roots.
    """

    grams: Grams
    weighting: str
    most: int | None = None
    least: int = 1
    least_texts: int = 1

    def choose(self, keys: np.ndarray, totals: np.ndarray, texts: np.ndarray) -> np.ndarray:
        """The columns to keep, commonest first. The order of the given columns makes no difference."""
        kept = np.flatnonzero((totals >= self.least) & (texts >= self.least_texts))
        rank = totals if self.weighting in ("z", "unit-z") else texts
        if self.most and len(kept) > self.most:  # spares sorting the long tail
            kept = kept[rank[kept] >= np.partition(rank[kept], -self.most)[-self.most]]
        return kept[np.lexsort((keys[kept], -totals[kept], -rank[kept]))][: self.most]

    def moments(self, counts: Rows) -> np.ndarray:
        """The sums that z-scores need. Those of several batches of texts add up."""
        shares = _shares(counts, self.weighting).astype(float)
        return np.array([np.bincount(counts.indices, shares**power, counts.shape[1]) for power in (1, 2)])


@dataclass(frozen=True, slots=True)
class View:
    plan: Plan
    vocabulary: Vocabulary
    scale: np.ndarray
    centre: np.ndarray

    @staticmethod
    def of(plan: Plan, vocabulary: Vocabulary, moments: np.ndarray, texts: int) -> View:
        """Build a view from `Plan.moments` for z-scores, or else from one row of document frequencies."""
        centre = np.zeros(0)
        if plan.weighting in STANDARDISED:
            centre = moments[0] / texts
            spread = np.sqrt(np.maximum(moments[1] / texts - centre**2, 0))
            scale = np.divide(1, spread, np.zeros_like(spread), where=spread > 1e-4 * centre)
        elif plan.weighting == "counts":
            scale = np.ones(len(vocabulary))
        else:
            scale = 1 + np.log((1 + texts) / (1 + moments[0]))
        return View(plan, vocabulary, scale.astype(np.float32), centre.astype(np.float32))

    def counts(self, texts: Iterable[str]) -> csr_matrix:
        return count_known(texts, self.plan.grams, self.vocabulary)

    def weigh(self, counts: Rows) -> Rows:
        weighting, layout = self.plan.weighting, (counts.indices, counts.indptr)
        if weighting in STANDARDISED:
            rows = csr_matrix((_shares(counts, weighting), *layout), counts.shape).toarray()
            rows -= self.centre
            rows *= self.scale
            if weighting != "z":
                rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
            return rows
        values = self.scale[counts.indices]
        if weighting != "presence":
            values *= 1 + np.log(counts.data) if weighting == "sublinear" else counts.data
        values /= np.sqrt(_row_sums(values**2, counts))
        return csr_matrix((values, *layout), counts.shape)


def fit_view(plan: Plan, counts: Rows, vocabulary: Vocabulary) -> tuple[View, np.ndarray]:
    """The view of texts that `count` has counted, and which of their columns it has."""
    totals, texts = occurrences(counts)
    columns = plan.choose(vocabulary.keys, totals, texts)
    moments = plan.moments(counts[:, columns]) if plan.weighting in STANDARDISED else texts[None, columns]
    return View.of(plan, vocabulary.take(columns), moments, counts.shape[0]), columns


def fit_views(
    plans: Sequence[Plan], texts: Sequence[str], others: Sequence[str] = ()
) -> list[tuple[View, Rows]]:
    """The views of `texts` that have any feature, with rows for them and then for `others`."""
    found = []
    for grams, alike in groupby(plans, lambda plan: plan.grams):
        counts, vocabulary = count(texts, grams)
        for plan in alike:
            view, columns = fit_view(plan, counts, vocabulary)
            if len(columns):
                found.append(
                    (view, view.weigh(csr_matrix(vstack([counts[:, columns], view.counts(others)]))))
                )
    return found


def occurrences(counts: Rows) -> tuple[np.ndarray, np.ndarray]:
    """How often each n-gram occurs, and in how many texts."""
    columns, width = counts.indices.astype(np.intp), counts.shape[1]
    return np.bincount(columns, counts.data, width), np.bincount(columns, minlength=width)


def dense(rows: Rows) -> np.ndarray:
    return rows if isinstance(rows, np.ndarray) else rows.toarray()


def unit_rows(rows: np.ndarray) -> np.ndarray:
    """Each row scaled to length one. A row of zeros stays as it is."""
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)


def _shares(counts: Rows, weighting: str) -> np.ndarray:
    shares = counts.data / _row_sums(counts.data, counts)
    return np.sqrt(shares) if weighting == "root-z" else shares


def _row_sums(values: np.ndarray, counts: Rows) -> np.ndarray:
    """For each stored value, the sum of its row."""
    sizes = np.diff(counts.indptr)
    return np.repeat(np.add.reduceat(values, counts.indptr[:-1][sizes > 0]), sizes[sizes > 0])
