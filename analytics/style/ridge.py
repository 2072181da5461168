"""Least squares on one view, for all its rows or for a part of them."""

from functools import cached_property

import numpy as np
from scipy.linalg import cho_factor, cho_solve, lapack

from .scorers import Linear
from .solvers import descend, gram
from .views import Rows

GRAM_ROWS = 6000  # up to here, inverting the matrix of dot products beats going over the rows again and again

Array = np.ndarray


class Ridge:
    """Fits the first `size` rows; later ones are only scored. `penalty` is relative to the rows' variance.

    With few rows one inverse serves every fold and label, since leaving rows out is a small correction to it.
    On C50 that is 2.1 times as fast as fitting scikit-learn's `KernelRidge` for each fold.

    Least squares, like an SVM, gives a label with more text a longer weight vector, and so gives it the
    doubtful cases. With `even`, all vectors get one length and are measured from the labels' midpoint.
    """

    def __init__(self, rows: Rows, size: int, penalty: float, even: bool) -> None:
        self._rows, self._size, self._even = rows, size, even
        mean = np.asarray(rows.sum(0)).ravel() / rows.shape[0]
        self._slack = penalty * max(1 - float(mean @ mean), 0.01)

    def fit(self, targets: Array) -> Linear:
        if self._size > GRAM_ROWS:
            return self._by_descent(targets, np.ones(self._size, bool))
        duals, bias = self._with_bias(self._inverse @ targets, targets)
        unused = self._rows.shape[0] - self._size
        return Linear(self._rows.T @ np.pad(duals, ((0, unused), (0, 0))), bias)

    def held_out(self, targets: Array, kept: Array, scored: Array) -> Array:
        """The scores of the rows `scored`, from a fit to the rows that the mask `kept` marks."""
        if self._size > GRAM_ROWS:
            return self._by_descent(targets, kept).scores([self._rows[scored]])
        out, targets = np.flatnonzero(~kept), targets * kept[:, None]
        side, duals = self._inverse[out], self._inverse @ targets
        duals -= side.T @ cho_solve(cho_factor(side[:, out]), duals[out])
        duals, bias = self._with_bias(duals, targets)
        return self._gram[scored] @ duals + bias

    def _with_bias(self, duals: Array, targets: Array) -> tuple[Array, Array]:
        bias = duals.sum(0)
        if self._even:
            fitted = targets - self._slack * duals - bias
            factors = _factors((duals * fitted).sum(0), targets)
            duals, bias = duals * factors, -(_shares(targets) @ fitted) * factors
        return duals.astype(np.float32), bias

    def _by_descent(self, targets: Array, kept: Array) -> Linear:
        weights, bias = descend(self._rows, np.flatnonzero(kept), targets, np.array(self._slack), hinge=False)
        if self._even:
            targets = targets * kept[:, None]
            weights *= _factors((weights**2).sum(0), targets)
            shares = np.pad(_shares(targets), (0, self._rows.shape[0] - self._size)).astype(np.float32)
            bias = -(self._rows.T @ shares) @ weights
        return Linear(weights, bias)

    @cached_property
    def _gram(self) -> Array:
        return gram(self._rows)[:, : self._size]

    @cached_property
    def _inverse(self) -> Array:
        # Adding 1 fits the intercept, as a feature that is always 1.
        system = self._gram[: self._size].astype(np.float64) + 1
        system[np.diag_indices(self._size)] += self._slack
        factor, _ = lapack.dpotrf(system.T, lower=True, overwrite_a=True)  # pyright: ignore[reportAttributeAccessIssue]
        lower, _ = lapack.dpotri(factor, lower=True, overwrite_c=True)  # pyright: ignore[reportAttributeAccessIssue]
        return lower.T + np.tril(lower, -1)


def _factors(squares: Array, targets: Array) -> Array:
    """The factors that scale each label's weights to the mean length. A label without rows gets 0."""
    lengths, present = np.sqrt(np.maximum(squares, 1e-12)), targets.any(0)
    return present * lengths[present].mean() / lengths


def _shares(targets: Array) -> Array:
    """Row weights that sum to one, and give each label as much as any other."""
    sizes = targets.sum(0)
    return targets @ (1 / np.maximum(sizes, 1)) / np.count_nonzero(sizes)
