"""Training: count once, score held-out folds, calibrate on them, and fit to everything."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from ...graph.errors import InputError
from .blending import Blend, fit_blend
from .dataset import Dataset, evenly_spaced, split_passages
from .folds import FOLDS, assign_folds, groups_per_label, merge_near_duplicates
from .learners import LEARNERS, plans
from .lineup import Lineup, line_up
from .model import Model
from .novelty import COMPARED, Novelty, fit_novelty, label_centroids, novelty_features, relative_length
from .profiles import author_profiles
from .ridge import GRAM_ROWS
from .settings import Settings
from .views import fit_views

MOST_CHARACTERS = 50_000_000  # of passages, for the default on one machine; that takes about 4 GB
MANY_ROWS = 30_000  # with more, one held-out fold is enough to calibrate on
CROPS = 400  # short pieces of passages, which show how length bears on certainty
SHORTEST_CROP = 20
TRIAL_ROWS = 600  # of known labels and as many of hidden ones, in each trial of `_novelty`
PARTS = "parts of one text"
TOO_SHORT = "The texts are too short to have any feature. Add texts, or lower --min-count or --n."

Array = np.ndarray


@dataclass(frozen=True, slots=True)
class FitResult:
    """`right` says whether each held-out unit was labelled correctly.

    `grouping` is what the folds kept together, or None if nothing could be held out.
    """

    model: Model
    parameter: float
    grouping: str | None
    right: Array


@dataclass(frozen=True, slots=True)
class _Folds:
    """`of` has each row's fold, or -1 if its label has no other group to learn from.

    `used` lists the folds that are held out in turn, and `units` has each row's unit.
    """

    of: Array
    used: list[int]
    units: Array
    grouping: str


class Trainer:
    """Counts the n-grams of a dataset once, and then trains a model for any labelling of its units."""

    def __init__(self, dataset: Dataset, texts: Iterable[str], settings: Settings) -> None:
        self._dataset, self._settings = dataset, settings
        passages, self._units = _passages(dataset, texts, settings)
        self._passages = passages
        self._groups, size = dataset.groups[self._units], len(passages)
        if settings.grouped:
            self._groups = merge_near_duplicates(self._groups, passages, dataset.truth[self._units])
        self._cropped, pieces = _crops(passages)
        self._lengths = np.array([max(len(text), 1) for text in (*passages, *pieces)])
        self._usual = float(np.median(self._lengths[:size]))
        self.characters = int(self._lengths[:size].sum())
        self.sampled = bool(dataset.passage and dataset.lengths.sum() > MOST_CHARACTERS)
        chosen = plans(settings, size, self._usual, len(dataset.labels))
        fitted = fit_views(chosen, passages, pieces)
        self._views, self._rows = [view for view, _ in fitted], [rows for _, rows in fitted]
        if not self._views:
            raise InputError(TOO_SHORT)
        self._learner = LEARNERS[settings.method](settings, [v.plan for v in self._views], self._rows, size)

    def train(self, labels: Sequence[str], truth: Array, outsiders: bool = False) -> FitResult:
        """Train on `truth`, each unit's label number. With `outsiders`, also learn "none of these"."""
        truth, learner = truth[self._units], self._learner
        targets, folds = np.eye(len(labels), dtype=np.float32)[truth], self._folds(truth)
        shortness, novelty, right = 0.0, None, np.zeros(0, bool)
        if folds is None:
            parameter = learner.grid()[len(learner.grid()) // 2]
            own = learner.held_out(targets, np.arange(len(truth)) >= 0, np.arange(len(truth)), parameter)
            blend = fit_blend(own, truth, np.full(len(truth), len(labels) / len(truth)), False, False)
        else:
            tried = {value: self._held_out(targets, folds, value) for value in learner.grid()}
            parameter = max(tried, key=lambda value: self._weighted_accuracy(*tried[value], truth))
            rows, scores = tried[parameter]
            whole = rows < len(truth)
            blend = self._blend(scores[:, whole], rows[whole], truth, folds)
            logits = blend.logits(scores)
            right = correct_by_unit(logits[whole], truth[rows[whole]], folds.units[rows[whole]])
            shortness = self._shortness(logits[~whole], rows[~whole], truth)
            if outsiders and folds.grouping != PARTS:
                novelty = self._novelty(targets, folds, parameter, blend)
        scorer, sharpness = learner.final(targets, parameter, blend)
        parts = (labels, self._settings.preprocess, self._dataset.passage, self._views, scorer, sharpness)
        lineup = self._lineup(truth, len(labels)) if outsiders else None
        model = Model(*parts, usual=self._usual, shortness=shortness, novelty=novelty, lineup=lineup)
        return FitResult(model, parameter, folds and folds.grouping, right)

    def _folds(self, truth: Array) -> _Folds | None:
        groups, units, grouping = self._groups, self._units, self._dataset.grouping
        several = groups_per_label(truth, groups) > 1
        if several.sum() < max(2, len(several) / 2):
            groups = units = np.arange(len(truth))
            grouping, several = PARTS, np.bincount(truth) > 1
        if several.sum() < 2:
            return None
        seed = None if self._settings.grouped else 0
        of = np.where(several[truth], assign_folds(truth, groups, seed=seed), -1)
        most = 1 if len(of) > MANY_ROWS else 2 if len(of) > GRAM_ROWS else FOLDS
        return _Folds(of, np.unique(of[of >= 0]).tolist()[:most], units, grouping)

    def _weights(self, rows: Array, truth: Array) -> Array:
        return sample_weights(self._units[rows], truth[rows], self._settings.balance)

    def _sources(self) -> Array:
        """For each row, the passage that it is, or is cut from."""
        return np.concatenate([np.arange(len(self._units)), self._cropped])

    def _held_out(self, targets: Array, folds: _Folds, parameter: float) -> tuple[Array, Array]:
        rows = [np.flatnonzero(folds.of[self._sources()] == fold) for fold in folds.used]
        scores = [
            self._learner.held_out(targets, folds.of != fold, own, parameter)
            for fold, own in zip(folds.used, rows, strict=True)
        ]
        return np.concatenate(rows), np.concatenate(scores, axis=1).astype(float)

    def _weighted_accuracy(self, rows: Array, scores: Array, truth: Array) -> float:
        whole = rows < len(truth)
        right = scores[:, whole].sum(0).argmax(1) == truth[rows[whole]]
        return float(right @ self._weights(rows[whole], truth))

    def _blend(self, scores: Array, rows: Array, truth: Array, folds: _Folds) -> Blend:
        # Parts of one text share its subject, so they would speak for the views that see subjects best.
        weigh = self._settings.method == "default" and folds.grouping != PARTS
        shift = weigh and len(np.unique(truth[rows])) == scores.shape[2]
        return fit_blend(scores, truth[rows], self._weights(rows, truth), weigh, shift)

    def _shortness(self, logits: Array, rows: Array, truth: Array) -> float:
        """Fit `Model.shortness` to the held-out crops, by maximum likelihood."""
        if not len(rows):
            return 0.0
        shares, own = np.minimum(self._lengths[rows] / self._usual, 1), truth[self._sources()[rows]]

        def loss(power: float) -> float:
            return -log_softmax(logits * (shares**power)[:, None], axis=1)[np.arange(len(own)), own].sum()

        return float(minimize_scalar(loss, bounds=(0, 1), method="bounded").x)  # pyright: ignore[reportAttributeAccessIssue]

    def _lineup(self, truth: Array, labels: int) -> Lineup | None:
        works: list[dict[int, list[str]]] = [defaultdict(list) for _ in range(labels)]
        for passage, label, unit in zip(self._passages, truth.tolist(), self._units.tolist(), strict=True):
            works[label][unit].append(passage)
        return line_up([author_profiles(map(" ".join, own.values()), labels) for own in works])

    def _novelty(self, targets: Array, folds: _Folds, parameter: float, blend: Blend) -> Novelty | None:
        """Each trial holds out a fold, and hides a fifth of the labels altogether."""
        sources, truth, labels = self._sources(), targets.argmax(1), targets.shape[1]
        random, found, tried, outsiders = np.random.default_rng(0), [], [], []
        common = [rows[:, :COMPARED] for rows in self._rows]
        for trial, fold in enumerate(folds.used):
            hidden = np.arange(labels) % min(labels, FOLDS) == trial % min(labels, FOLDS)
            kept, outsider = (folds.of != fold) & ~hidden[truth], hidden[truth[sources]]
            sorts = (outsider, (folds.of[sources] == fold) & ~outsider)
            rows = np.concatenate([random.permutation(np.flatnonzero(sort))[:TRIAL_ROWS] for sort in sorts])
            if not kept.any():
                continue
            logits = blend.logits(self._learner.held_out(targets, kept, rows, parameter))[:, ~hidden]
            centroids = label_centroids(common, (targets * kept[:, None])[:, ~hidden])
            full = relative_length(self._lengths[rows], self._usual)
            found.append(
                novelty_features([view[rows] for view in common], centroids, logits, logits.argmax(1), full)
            )
            tried.append(rows)
            outsiders.append(outsider[rows])
        rows, outsider = np.concatenate(tried), np.concatenate(outsiders)
        if outsider.all() or not outsider.any():
            return None
        # A unit counts once for each role that it played: whole or cropped, and known or an outsider.
        roles = 4 * self._units[sources[rows]] + 2 * (rows < len(truth)) + outsider
        each = np.sqrt(sample_weights(roles, outsider, False))
        return fit_novelty(label_centroids(common, targets), np.vstack(found), outsider, each)


def sample_weights(units: Array, truth: Array, balance: bool) -> Array:
    """Row weights by which each unit counts once or, with `balance`, each label as much as any other."""
    each = 1 / np.bincount(units)[units]
    if not balance:
        return each
    totals = np.bincount(truth, each)
    return each * totals[totals > 0].mean() / totals[truth]


def correct_by_unit(logits: Array, truth: Array, units: Array) -> Array:
    _, first, members = np.unique(units, return_index=True, return_inverse=True)
    summed = np.zeros((len(first), logits.shape[1]))
    np.add.at(summed, members, logits)
    return summed.argmax(1) == truth[first]


def _passages(dataset: Dataset, texts: Iterable[str], settings: Settings) -> tuple[list[str], Array]:
    """The passages, and the unit of each. Past `MOST_CHARACTERS` they are an even sample."""
    most, chosen = _passage_limit(dataset)
    passages, units = [], []
    for unit, text in enumerate(texts):
        if chosen[unit]:
            own = split_passages(text, settings.preprocess, dataset.passage)
            passages += evenly_spaced(own, most)
            units += [unit] * min(len(own), most)
    return passages, np.array(units)


def _passage_limit(dataset: Dataset) -> tuple[int, Array]:
    """How many passages a unit may give, and which units give any. The longest units are cut first."""
    chosen = np.ones(len(dataset.truth), bool)
    most = int(dataset.lengths.max()) // max(dataset.passage, 1) + 2
    if not dataset.passage:
        return most, chosen
    while (size := np.minimum(dataset.lengths, most * dataset.passage).sum()) > MOST_CHARACTERS and most > 1:
        most = most * 9 // 10
    if size > MOST_CHARACTERS:
        chosen = np.random.default_rng(0).random(len(chosen)) < MOST_CHARACTERS / size
        chosen[np.unique(dataset.truth, return_index=True)[1]] = True
    return most, chosen


def _crops(passages: Sequence[str]) -> tuple[Array, list[str]]:
    """Cut random pieces of log-uniform length. Return the passage that each is from, and the pieces."""
    random, pieces = np.random.default_rng(0), []
    long = np.flatnonzero([len(passage) > 2 * SHORTEST_CROP for passage in passages])
    sources = random.choice(long, min(CROPS, 4 * len(long)))
    for text in (passages[source] for source in sources):
        length = int(SHORTEST_CROP * (min(len(text), 50_000) / SHORTEST_CROP) ** random.random())
        start = int(random.integers(len(text) - length + 1))
        pieces.append(text[start : start + length])
    return sources, pieces
