"""Linear rankers: the paper's pairwise Pegasos, and a softmax over a query's candidates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

PEGASOS_LAMBDA = 0.1  # the paper's
PEGASOS_RUNS = 10  # the paper's
# Enough for the mean of the runs to match an exact solver, as a test shows.
_PEGASOS_STEPS, _PEGASOS_BATCH = 150, 32
# Keeps a feature that hardly varies from being blown up by standardising.
_LEAST_SPREAD = 0.05


@dataclass(frozen=True, slots=True)
class Queries:
    """The candidates of many queries, stacked. Each query has at least one `relevant` candidate."""

    values: np.ndarray  # candidates by features
    relevant: np.ndarray
    starts: np.ndarray

    @classmethod
    def stack(cls, queries: Sequence[tuple[np.ndarray, np.ndarray]]) -> "Queries":
        values, relevant = zip(*queries, strict=True)
        starts = np.cumsum([0, *map(len, relevant)])[:-1]
        return cls(np.vstack(values).astype(np.float64), np.concatenate(relevant), starts)

    @property
    def query(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.starts)), np.diff(self.starts, append=len(self.relevant)))

    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """The rows of each relevant candidate and of each other candidate of its query."""
        query, ends = self.query, np.append(self.starts[1:], len(self.relevant))
        pairs = [
            (better, worse)
            for better in np.flatnonzero(self.relevant)
            for worse in range(self.starts[query[better]], ends[query[better]])
            if not self.relevant[worse]
        ]
        better, worse = np.array(pairs, dtype=int).reshape(-1, 2).T
        return better, worse


def fit_pegasos(differences: np.ndarray, masks: np.ndarray, seed: int = 0) -> np.ndarray:
    """Fit a linear SVM to `relevant - other` rows, once for each run and each mask of features.

    The result is indexed by run, mask and feature. Fitting the evaluation's 15 masks together is five times
    as fast as a `LinearSVC` for each.
    """
    random = np.random.default_rng(seed)
    weights = np.zeros((PEGASOS_RUNS, *masks.shape))
    if len(differences):
        batches = differences[
            random.integers(len(differences), size=(_PEGASOS_STEPS, PEGASOS_RUNS, _PEGASOS_BATCH))
        ]
        for step, batch in enumerate(batches, 1):
            violated = weights @ batch.transpose(0, 2, 1) < 1
            weights *= 1 - 1 / step
            weights += masks * (violated @ batch) / (PEGASOS_LAMBDA * step * _PEGASOS_BATCH)
            length = np.sqrt(PEGASOS_LAMBDA * (weights**2).sum(axis=2, keepdims=True))
            weights /= np.maximum(length, 1)
    return weights


def fit_softmax(queries: Queries, penalty: float | np.ndarray, prior: np.ndarray) -> np.ndarray:
    """Maximum likelihood of the relevant candidates, with the standardised weights drawn towards `prior`."""
    from scipy.optimize import minimize

    spread = queries.values.std(axis=0) + _LEAST_SPREAD
    values, query, starts = queries.values / spread, queries.query, queries.starts
    target = queries.relevant / np.add.reduceat(queries.relevant.astype(float), starts)[query]
    centre = prior * spread

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = values @ weights
        scores -= np.maximum.reduceat(scores, starts)[query]
        odds = np.exp(scores)
        totals, away = np.add.reduceat(odds, starts), weights - centre
        value = np.log(totals).sum() - target @ scores + (penalty * away) @ away / 2
        return value, values.T @ (odds / totals[query] - target) + penalty * away

    return minimize(loss, centre, jac=True, method="L-BFGS-B").x / spread


def rank_quality(scores: np.ndarray, relevant: np.ndarray) -> tuple[float, float]:
    """The reciprocal rank of the first relevant candidate, and whether it is first.

    Ties count as their expectation under a random order.
    """
    best = scores[relevant].max()
    above, tied = int((scores > best).sum()), int((scores == best).sum())
    hits = int((scores[relevant] == best).sum())
    reciprocal, missed = 0.0, 1.0
    for place in range(tied - hits + 1):
        chance = missed * hits / (tied - place)
        reciprocal += chance / (above + place + 1)
        missed -= chance
    return reciprocal, 0.0 if above else hits / tied
