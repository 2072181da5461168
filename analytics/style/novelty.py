"""The chance that a text has none of a model's labels, learnt by hiding labels from the classifier."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from .views import Rows, dense, unit_rows

COMPARED = 3000  # the commonest features of each view
SPREAD = 3.0  # of the prior on each standardised coefficient
SHORTEST = 20  # characters
FAR_ODDS = 0.01  # which makes even odds of a text three standard deviations out
LEAST_SPREAD = 0.03  # of the log of a cosine
_NEARNESS = 2  # the column of `novelty_features` with the first view's cosine to the label's centroid
_BY_LENGTH = 4  # the number of final columns, which depend only on the passage's length

Array = np.ndarray


@dataclass(frozen=True, slots=True)
class Novelty:
    """`slopes` turns `novelty_features` into the log odds of an outsider, if those are half of all texts.

    That regression has seen only strangers who resemble the corpus. To catch the others, `usual` gives the
    mean and the deviation of a known text's cosine to its label, as polynomials in its length. The odds rise
    steeply for a text whose cosine is far below that mean.
    """

    centroids: Array
    slopes: Array
    usual: Array

    def log_odds(self, views: Sequence[Rows], logits: Array, length: Array) -> float:
        """The log odds that the text with these passages is an outsider's."""
        label = np.full(len(logits), logits.mean(0).argmax())
        found = novelty_features(views, self.centroids, logits, label, length).mean(0)
        mean, spread = found[-_BY_LENGTH:] @ self.usual
        below = max(mean - found[_NEARNESS], 0) / max(spread, LEAST_SPREAD)
        far = np.log(FAR_ODDS) + below**2 / 2
        return float(np.logaddexp(found @ self.slopes, far))


def relative_length(lengths: Array, usual: float) -> Array:
    """From 0 for a few words to 1 for a passage of the usual length."""
    return np.clip(np.log(lengths / SHORTEST) / np.log(max(usual / SHORTEST, 2)), 0, 1)


def label_centroids(views: Sequence[Rows], targets: Array) -> Array:
    """Each label's unit centroid as a column, with the views stacked. Rows without a target are ignored."""
    return np.vstack(
        [unit_rows(np.asarray(rows[: len(targets), :COMPARED].T @ targets).T).T for rows in views]
    )


def novelty_features(
    views: Sequence[Rows], centroids: Array, logits: Array, label: Array, length: Array
) -> Array:
    """One row of features for each passage.

    First come the label's margins over the mean and the best of the other labels, and the cosine to its
    centroid in each view. The same follow again, weighted towards passages of full length. Last come powers
    of the length.
    """
    each, start = np.arange(len(label)), 0
    own, columns = logits[each, label], []
    others = np.sort(np.where(np.arange(logits.shape[1]) == label[:, None], -np.inf, logits))[:, 1:]
    # Of two labels, hiding one leaves no lead to learn from.
    columns += [own - others.mean(1), own - others[:, -1]] if others.size else [0 * own] * 2
    for rows in views:
        common = unit_rows(dense(rows[:, :COMPARED]))
        near = (common @ centroids[start : start + common.shape[1]])[each, label]
        columns.append(near if isinstance(rows, np.ndarray) else np.log(near + 0.01))
        start += common.shape[1]
    likeness = np.column_stack(columns)
    return np.column_stack([likeness, likeness * length[:, None] ** 4, np.vander(length**2, _BY_LENGTH)])


def fit_novelty(centroids: Array, found: Array, outsider: Array, row_weights: Array) -> Novelty:
    """Logistic regression, in which more likeness can only speak against a stranger."""
    totals = np.bincount(outsider, row_weights)
    row_weights = row_weights * totals.min() / totals[outsider.astype(int)]
    # What length explains is taken out of the rest, or the prior would pull against their long slope.
    lengths = found[:, -_BY_LENGTH:]
    basis = np.eye(found.shape[1])
    basis[-_BY_LENGTH:, :-_BY_LENGTH] = -np.linalg.lstsq(lengths, found[:, :-_BY_LENGTH], rcond=1e-4)[0]
    spread = (found @ basis[:, :-_BY_LENGTH]).std(0)
    basis[:, :-_BY_LENGTH] *= np.divide(1, spread, np.zeros_like(spread), where=spread > 1e-6)
    standard = found @ basis * SPREAD

    def loss(slopes: Array) -> tuple[float, Array]:
        odds = standard @ slopes
        value = row_weights @ (np.logaddexp(0, odds) - outsider * odds) + slopes @ slopes / 2
        return float(value), standard.T @ (row_weights * (expit(odds) - outsider)) + slopes

    bounds = [(None, 0)] * len(spread) + [(None, None)] * _BY_LENGTH
    from scipy.optimize import minimize  # slow to import, and not needed to predict

    fitted = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds).x
    lengths, near = lengths[~outsider], found[~outsider, _NEARNESS]
    mean = np.linalg.lstsq(lengths, near, rcond=1e-2)[0]
    spread = np.linalg.lstsq(lengths, np.abs(near - lengths @ mean) * np.sqrt(np.pi / 2), rcond=1e-2)[0]
    spread *= 1 + 4 / np.sqrt(totals[0])  # a few texts understate how much the next may differ
    return Novelty(centroids, basis @ fitted * SPREAD, np.column_stack([mean, spread]))
