"""Symbolic features as sparse matrices, and logistic regression over them, kept as plain arrays."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.special import softmax

IMPOSSIBLE = -30.0  # the logit of a class that the training set lacks


def number_symbols(rows: Iterable[Iterable[str]], fewest: int) -> dict[str, int]:
    """A column for each symbol that occurs in at least `fewest` rows, most frequent first."""
    counts = Counter(symbol for row in rows for symbol in row)
    kept = sorted(
        (symbol for symbol, count in counts.items() if count >= fewest), key=lambda s: (-counts[s], s)
    )
    return {symbol: column for column, symbol in enumerate(kept)}


def indicator_matrix(rows: Sequence[Collection[str]], columns: dict[str, int]) -> sparse.csr_matrix:
    found = [sorted(columns[symbol] for symbol in row if symbol in columns) for row in rows]
    indices = np.fromiter((column for row in found for column in row), np.int32)
    bounds = np.cumsum([0, *map(len, found)], dtype=np.int32)
    return sparse.csr_matrix((np.ones(len(indices), np.float32), indices, bounds), (len(rows), len(columns)))


@dataclass(frozen=True, slots=True)
class Linear:
    weights: np.ndarray
    bias: np.ndarray

    def probabilities(self, matrix: sparse.csr_matrix) -> np.ndarray:
        """A row of class probabilities for each row."""
        return softmax(matrix @ self.weights + self.bias, axis=1)


def fit_linear(matrix: sparse.csr_matrix, labels: np.ndarray, classes: int, cost: float) -> Linear:
    """Fit a logistic regression. `labels` lie in `range(classes)`, and a small corpus may lack some."""
    from sklearn.linear_model import LogisticRegression

    weights = np.zeros((matrix.get_shape()[1], classes), np.float32)
    bias = np.full(classes, IMPOSSIBLE, np.float32)
    present = np.unique(labels)
    bias[present] = 0
    if len(present) > 1 and len(weights):
        fitted = LogisticRegression(C=cost, tol=3e-4, max_iter=500).fit(matrix, labels)
        scored = present[-len(fitted.coef_) :]  # of two classes, only the second has weights
        weights[:, scored], bias[scored] = fitted.coef_.T, fitted.intercept_
    return Linear(weights, bias)
