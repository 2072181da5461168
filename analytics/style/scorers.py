"""Fitted classifiers, as plain arrays. Each scores the rows of a model's views, and explains a score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .views import Rows, dense


@dataclass(frozen=True, slots=True)
class Linear:
    """`weights` has a row for each feature of each view, and a column for each label."""

    weights: np.ndarray
    bias: np.ndarray

    def scores(self, views: Sequence[Rows]) -> np.ndarray:
        parts = np.split(self.weights, np.cumsum([rows.shape[1] for rows in views])[:-1])
        return sum((rows @ part for rows, part in zip(views, parts, strict=True)), self.bias)

    def importance(self, label: int) -> np.ndarray:
        """How much each feature speaks for the label."""
        return _margin(self.weights, label)

    def evidence(self, columns: np.ndarray, values: np.ndarray, label: int) -> np.ndarray:
        """How much each of a text's features spoke for the label."""
        return values * _margin(self.weights[columns], label)


@dataclass(frozen=True, slots=True)
class Nearest:
    """Burrows' Delta: the mean absolute difference from each label's column of z-scores."""

    centroids: np.ndarray

    def scores(self, views: Sequence[Rows]) -> np.ndarray:
        from scipy.spatial.distance import cdist  # slow to import, and only Burrows' Delta needs it

        return -cdist(dense(views[0]), self.centroids.T, "cityblock") / len(self.centroids)

    def importance(self, label: int) -> np.ndarray:
        return _margin(self.centroids, label)

    def evidence(self, columns: np.ndarray, values: np.ndarray, label: int) -> np.ndarray:
        return _margin(-np.abs(self.centroids[columns] - values[:, None]), label) / len(self.centroids)


@dataclass(frozen=True, slots=True)
class Tree:
    """A decision tree as arrays with one entry for each node.

    A leaf's `above` is negative, and `shares` has the log of each label's share.
    """

    features: np.ndarray
    thresholds: np.ndarray
    below: np.ndarray
    above: np.ndarray
    shares: np.ndarray
    sizes: np.ndarray
    width: np.ndarray

    def scores(self, views: Sequence[Rows]) -> np.ndarray:
        nodes = np.zeros(views[0].shape[0], int)
        while len(going := np.flatnonzero(self.above[nodes] >= 0)):
            at = nodes[going]
            values = np.asarray(views[0][going, self.features[at]]).ravel()
            nodes[going] = np.where(values > self.thresholds[at], self.above[at], self.below[at])
        return self.shares[nodes]

    def importance(self, label: int) -> np.ndarray:
        splits = np.flatnonzero(self.above >= 0)
        above, shares = self.above[splits], np.exp(self.shares[:, label])
        gains = (shares[above] - shares[splits]) * self.sizes[above] / self.sizes[0]
        return np.bincount(self.features[splits], gains, int(self.width))

    def evidence(self, columns: np.ndarray, values: np.ndarray, label: int) -> np.ndarray:
        row, gains, node = np.zeros(int(self.width)), np.zeros(int(self.width)), 0
        row[columns] = values
        while self.above[node] >= 0:
            child = (self.above if row[self.features[node]] > self.thresholds[node] else self.below)[node]
            gains[self.features[node]] += self.shares[child, label] - self.shares[node, label]
            node = child
        return gains[columns]


Scorer = Linear | Nearest | Tree


def _margin(table: np.ndarray, label: int) -> np.ndarray:
    """One column less the mean of the others."""
    labels = table.shape[1]
    return (table[:, label] - table.mean(1)) * labels / (labels - 1)
