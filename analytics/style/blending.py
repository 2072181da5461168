"""From the held-out scores of one or more classifiers to calibrated probabilities, by a linear map."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

# Standard deviations of the Gaussian priors. They dominate in a small corpus, and fade in a large one.
SHARPNESS_SPREAD = 1.5  # of the log of the weights' common factor, for scores scaled to unit variance
VIEW_SPREAD = 0.7  # of the log of one classifier's weight
BIAS_SPREAD = 0.5
MIXING_SPREAD = 0.2  # of how much one label's score counts for another, as with neighbouring ratings
MIXING_TEXTS = 100  # with fewer texts per label than this, the labels' scores are not mixed


@dataclass(frozen=True, slots=True)
class Blend:
    """The logits are the sum over classifiers of `weights[v] * scores[v] @ mixing`, plus `bias`."""

    weights: np.ndarray
    mixing: np.ndarray
    bias: np.ndarray

    def logits(self, scores: np.ndarray) -> np.ndarray:
        return np.tensordot(self.weights, scores, 1) @ self.mixing + self.bias


def fit_blend(
    scores: np.ndarray, truth: np.ndarray, row_weights: np.ndarray, weigh: bool, shift: bool
) -> Blend:
    """Fit a blend to `scores`, whose shape is (classifiers, rows, labels).

    `row_weights` sum to the number of independent texts. `weigh` lets the classifiers differ in weight, and
    `shift` lets the blend favour some labels over others.
    """
    views, rows, labels = scores.shape
    scores = scores - scores.mean(2, keepdims=True)
    unit = 1 / max(float(scores.sum(0).std()), 1e-9)
    mixed = shift and row_weights.sum() >= MIXING_TEXTS * labels
    spreads = np.repeat(
        [SHARPNESS_SPREAD, VIEW_SPREAD * weigh, BIAS_SPREAD * shift, MIXING_SPREAD],
        [1, views, labels, labels**2 * mixed],
    )
    # Platt's targets: a few texts that are all told apart do not make the next one certain.
    doubt = 1 / (row_weights.sum() + 2)
    targets = np.full((rows, labels), doubt / labels)
    targets[np.arange(rows), truth] += 1 - doubt

    def blend(standard: np.ndarray) -> Blend:
        sharpness, own, bias, mixing = np.split(standard * spreads, np.cumsum([1, views, labels]))
        mixing = np.eye(labels) + (mixing.reshape(labels, labels) if mixed else 0)
        return Blend(unit * np.exp(sharpness + own), mixing, bias)

    def loss(standard: np.ndarray) -> tuple[float, np.ndarray]:
        tried = blend(standard)
        total = np.tensordot(tried.weights, scores, 1)
        logs = log_softmax((total @ tried.mixing if mixed else total) + tried.bias, axis=1)
        errors = (np.exp(logs) - targets) * row_weights[:, None]
        by_view = np.tensordot(scores, errors @ tried.mixing.T if mixed else errors, 2) * tried.weights
        slopes = [[by_view.sum()], by_view, errors.sum(0), (total.T @ errors).ravel() if mixed else []]
        value = standard @ standard / 2 - row_weights @ (targets * logs).sum(1)
        return value, np.concatenate(slopes) * spreads + standard

    bounds = [(-6, 6)] * (1 + views) + [(None, None)] * (len(spreads) - 1 - views)
    return blend(
        minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7).x
    )
