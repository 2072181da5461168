"""Measures of "none of these", on the held-out texts of a hold-out's first round."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.metrics import roc_auc_score

from ...graph.records import Measure
from .dataset import evenly_spaced
from .folds import indices, label_encode
from .settings import Settings
from .validation import HoldOut

ASKED = 1000
BINS = 10


def open_set(name: str, hold_out: HoldOut, labels: Sequence[str]) -> Iterator[Measure]:
    """Every fifth author is left out of training, and is then a stranger."""
    test, hidden = hold_out.tests[0], label_encode(labels) % 5 == 4
    (model,) = hold_out.models(Settings(), ~test & ~hidden, [labels], outsiders=True)
    asked = evenly_spaced(indices(test), ASKED)
    outsiders = hidden[asked]
    if not model.novelty or outsiders.all() or not outsiders.any():
        return
    classified = list(model.classify((hold_out.texts[at] for at in asked), float(outsiders.mean())))
    probabilities = np.array([found.outsider for found in classified])
    yield _auc(f"{name}: none of these, AUC", "default", probabilities, outsiders)
    yield _calibration(f"{name}: none of these, calibration error", probabilities, outsiders)
    right = np.array([model.labels[j.first] == labels[at] for j, at in zip(classified, asked, strict=True)])
    scores = np.array([found.probabilities.max() for found in classified]) * (1 - probabilities)
    yield _calibration(f"{name}: first score, calibration error", scores, right)


def _auc(name: str, method: str, scores: np.ndarray, truth: np.ndarray) -> Measure:
    return Measure(name, method, 100 * float(roc_auc_score(truth, scores)), None, None, len(truth))


def _calibration(name: str, probabilities: np.ndarray, truth: np.ndarray) -> Measure:
    """The expected calibration error over ten bins, in percentage points."""
    gaps = np.bincount(np.minimum(probabilities * BINS, BINS - 1).astype(int), probabilities - truth)
    return Measure(name, "default", 100 * float(np.abs(gaps).sum()) / len(truth), None, None, len(truth))
