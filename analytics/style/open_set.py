"""Measures of "none of these" and of verification, on the held-out texts of a trial's first round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.stats import mannwhitneyu

from ...graph.records import Measure
from ..intervals import mean_with_interval
from .design import spread
from .folds import numbered, places
from .impostors import Lineup, passage_length, verdict
from .settings import Settings
from .validation import Trial

ASKED = 1000
VERIFIED = 250
BINS = 10


def open_set(name: str, trial: Trial, labels: Sequence[str]) -> Iterator[Measure]:
    """Every fifth author is left out of training, and is then a stranger."""
    test, hidden = trial.tests[0], numbered(labels) % 5 == 4
    (model,) = trial.models(Settings(), ~test & ~hidden, [labels], strangers=True)
    asked = spread(places(test), ASKED)
    strangers = hidden[asked]
    if not model.novelty or strangers.all() or not strangers.any():
        return
    judged = list(model.judge((trial.texts[at] for at in asked), float(strangers.mean())))
    chances = np.array([found.stranger for found in judged])
    yield _area(f"{name}: none of these, AUC", "default", chances, strangers)
    yield _calibration(f"{name}: none of these, calibration error", chances, strangers)
    right = np.array([model.labels[j.first] == labels[at] for j, at in zip(judged, asked, strict=True)])
    scores = np.array([found.chances.max() for found in judged]) * (1 - chances)
    yield _calibration(f"{name}: first score, calibration error", scores, right)


def verification(name: str, trial: Trial, labels: Sequence[str]) -> Iterator[Measure]:
    """Each text against its own author, and against the others once its own has left the lineup."""
    test, known = trial.tests[0], defaultdict(list)
    for at in places(~test):
        known[labels[at]].append(trial.texts[at])
    asked = spread([at for at in places(test) if labels[at] in known], VERIFIED)
    lineups = {length: Lineup(known, length) for length in {passage_length(trial.texts[at]) for at in asked}}
    own, others = [], []
    for at in asked:
        text, author = trial.texts[at], list(known).index(labels[at])
        lineup = lineups[passage_length(text)]
        own.append(lineup.wins(text)[author])
        others += np.delete(lineup.wins(text, absent=author), author).tolist()
    same = np.arange(len(own) + len(others)) < len(own)
    yield _area(f"{name}: verification, AUC", "impostors", np.array(own + others), same)
    for pairs, scores in (("true", own), ("false", others)):
        for said in ("same", "different"):
            hits = [100.0 * (verdict(score, len(known)) == said) for score in scores]
            yield mean_with_interval(f"{name}: {pairs} pairs called {said}", "impostors", hits)


def _area(name: str, method: str, scores: np.ndarray, truth: np.ndarray) -> Measure:
    pairs = mannwhitneyu(scores[truth], scores[~truth], method="asymptotic")[0] / truth.sum() / (~truth).sum()
    return Measure(name, method, 100 * float(pairs), None, None, len(truth))


def _calibration(name: str, chances: np.ndarray, truth: np.ndarray) -> Measure:
    """The mean gap, in points, between what was promised and what came true, over ten bins."""
    gaps = np.bincount(np.minimum(chances * BINS, BINS - 1).astype(int), chances - truth)
    return Measure(name, "default", 100 * float(np.abs(gaps).sum()) / len(truth), None, None, len(truth))
