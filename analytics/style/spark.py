"""Training on Spark: executors count and weigh with the code that one machine uses, and MLlib learns.

Texts pass through the driver a few parts at a time. It keeps only their labels, the vocabulary and the model.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_matrix, hstack

from ...graph.batches import batched, sized
from ...graph.errors import InputError
from .blending import fit_blend
from .counting import Vocabulary, count, count_known
from .dataset import Dataset, split_passages
from .fitting import TOO_SHORT, FitResult, correct_by_unit, sample_weights
from .folds import assign_folds, groups_per_label
from .learners import FIXED, plans
from .model import Model
from .scorers import Linear
from .settings import Settings
from .views import STANDARDISED, Plan, Rows, View, occurrences

if TYPE_CHECKING:
    from pyspark import RDD, SparkContext

Array = np.ndarray

PART_CHARACTERS = 4_000_000
PARTS_PER_JOB = 4
SHARDS = 16  # of the vocabulary, at most
ITERATIONS = 30


@dataclass(frozen=True, slots=True)
class _Part:
    """Passages, and the unit of each."""

    passages: list[str]
    units: Array


@dataclass(frozen=True, slots=True)
class _NgramCounts:
    vocabulary: Vocabulary
    totals: Array
    texts: Array

    def take(self, columns: Array) -> _NgramCounts:
        return _NgramCounts(self.vocabulary.take(columns), self.totals[columns], self.texts[columns])

    @staticmethod
    def summed(*parts: _NgramCounts) -> _NgramCounts:
        vocabulary = Vocabulary.joined([part.vocabulary for part in parts])
        _, first, same = np.unique(vocabulary.keys, return_index=True, return_inverse=True)
        totals, texts = (np.concatenate([getattr(p, name) for p in parts]) for name in ("totals", "texts"))
        return _NgramCounts(vocabulary.take(first), np.bincount(same, totals), np.bincount(same, texts))


def check_for_spark(settings: Settings) -> None:
    if "delta" in settings.method or settings.classifier == "tree":
        raise InputError(
            "Spark trains an SVM or naive Bayes, as in the paper. Leave out --spark for this method."
        )


def train_on_spark(
    context: SparkContext, dataset: Dataset, texts: Iterable[str], settings: Settings
) -> FitResult:
    """Fit the model to all texts. A second fit, with one fold held out, gives accuracy and calibration."""
    parts, lengths, units = _distributed(context, dataset, texts, settings)
    usual, labels = float(np.median(lengths)), len(dataset.labels)
    views = [_view(parts, plan, len(units)) for plan in plans(settings, len(units), usual, labels)]
    if not (views := [view for view in views if len(view.vocabulary)]):
        raise InputError(TOO_SHORT)
    several = groups_per_label(dataset.truth, dataset.groups) > 1
    held = several[dataset.truth] & (assign_folds(dataset.truth, dataset.groups, seed=0) == 0)
    weights = np.ones(len(dataset.truth))
    weights[units] = sample_weights(np.arange(len(units)), dataset.truth[units], settings.balance)
    shared = context.broadcast((views, dataset.truth, weights, held))
    table = _table(parts, shared).persist()
    parameter = settings.parameter or FIXED[settings.classifier]
    model = Model(
        dataset.labels,
        settings.preprocess,
        dataset.passage,
        views,
        _fit(table, labels, settings, parameter),
        usual=usual,
    )
    right = np.zeros(0, bool)
    if held.any():
        scorer = context.broadcast(_fit(table.where("not held"), labels, settings, parameter))
        found = parts.map(partial(_held_out, shared, scorer)).collect()
        scored, scores = np.concatenate([own for own, _ in found]), np.vstack([own for _, own in found])
        truth = dataset.truth[scored]
        blend = fit_blend(scores[None], truth, sample_weights(scored, truth, settings.balance), False, False)
        model = replace(model, sharpness=float(blend.weights[0]))
        right = correct_by_unit(scores, truth, scored)
    table.unpersist()
    parts.unpersist()
    return FitResult(model, parameter, dataset.grouping if held.any() else None, right)


def _distributed(
    context: SparkContext, dataset: Dataset, texts: Iterable[str], settings: Settings
) -> tuple[RDD[_Part], Array, Array]:
    """Send the passages to the executors. Return their RDD, and each passage's length and unit."""
    from pyspark import RDD, StorageLevel

    size = min(PART_CHARACTERS, dataset.lengths.sum() / (2 * context.defaultParallelism))
    pieces, facts = [], []
    for wave in batched(sized(enumerate(texts), lambda pair: len(pair[1]), size), PARTS_PER_JOB):
        piece = context.parallelize(wave, len(wave)).map(partial(_part, settings.preprocess, dataset.passage))
        piece.persist(StorageLevel.DISK_ONLY)
        piece.localCheckpoint()  # or the driver would keep every text, to send it again
        facts += piece.map(lambda part: np.array([list(map(len, part.passages)), part.units])).collect()
        pieces.append(RDD(piece._jrdd, context, piece._jrdd_deserializer))  # without its link to those texts
    lengths, units = np.hstack(facts)
    return context.union(pieces), np.maximum(lengths, 1), units


def _part(preprocess: str, passage: int, texts: list[tuple[int, str]]) -> _Part:
    own = [split_passages(text, preprocess, passage) for _, text in texts]
    units = np.repeat([unit for unit, _ in texts], list(map(len, own)))
    return _Part([passage for passages in own for passage in passages], units)


def _view(parts: RDD[_Part], plan: Plan, rows: int) -> View:
    """Each shard of the n-grams is summed and cut down on an executor."""
    shards = min(SHARDS, parts.getNumPartitions())

    def tallies(part: _Part) -> Iterator[tuple[int, _NgramCounts]]:
        counts, vocabulary = count(part.passages, plan.grams)
        whole = _NgramCounts(vocabulary, *occurrences(counts))
        shard = (vocabulary.keys >> np.uint64(32)) % np.uint64(shards)
        return ((number, whole.take(np.flatnonzero(shard == number))) for number in range(shards))

    def kept(tally: _NgramCounts) -> _NgramCounts:
        return tally.take(plan.choose(tally.vocabulary.keys, tally.totals, tally.texts))

    summed = parts.flatMap(tallies).reduceByKey(
        _NgramCounts.summed, min(shards, parts.context.defaultParallelism), int
    )
    tally = kept(_NgramCounts.summed(*summed.values().map(kept).collect()))
    moments = tally.texts[None]
    if plan.weighting in STANDARDISED:
        moments = parts.map(
            lambda part: plan.moments(count_known(part.passages, plan.grams, tally.vocabulary))
        ).reduce(np.add)
    return View.of(plan, tally.vocabulary, moments, rows)


def _rows(views: Sequence[View], passages: Sequence[str]) -> Rows:
    rows = csr_matrix(hstack([csr_matrix(view.weigh(view.counts(passages))) for view in views]))
    rows.sort_indices()
    return rows


def _table(parts: RDD[_Part], shared: Any) -> Any:
    """MLlib's input: a row for each passage."""
    from pyspark.ml.linalg import SparseVector, VectorUDT
    from pyspark.sql import SparkSession
    from pyspark.sql.types import StructType

    def records(part: _Part) -> Iterator[tuple]:
        views, truth, weights, held = shared.value
        rows = _rows(views, part.passages)
        for at, unit in enumerate(part.units):
            own = slice(rows.indptr[at], rows.indptr[at + 1])
            vector = SparseVector(rows.shape[1], rows.indices[own], rows.data[own])
            yield vector, float(truth[unit]), float(weights[unit]), bool(held[unit])

    schema = (
        StructType()
        .add("features", VectorUDT())
        .add("label", "double")
        .add("weight", "double")
        .add("held", "boolean")
    )
    return SparkSession(parts.context).createDataFrame(parts.flatMap(records), schema, verifySchema=False)


def _fit(table: Any, labels: int, settings: Settings, parameter: float) -> Linear:
    from pyspark.ml.classification import LinearSVC, NaiveBayes

    if settings.classifier != "svm":
        kind = settings.classifier.removesuffix("-nb")
        bayes = NaiveBayes(smoothing=parameter, modelType=kind, weightCol="weight").fit(table)
        logs = bayes.theta.toArray().T
        prior = bayes.pi.toArray() if kind == "multinomial" else np.zeros(labels)
        return Linear((logs - logs.mean(1, keepdims=True)).astype(np.float32), prior)
    # MLlib takes the mean of the losses where LIBLINEAR takes C times their sum.
    penalty = 1 / (parameter * table.count())
    svm = LinearSVC(maxIter=ITERATIONS, regParam=penalty, standardization=False, weightCol="weight")
    fits = [
        svm.fit(table.withColumn("label", (table.label == label).cast("double")))
        for label in range(labels == 2, labels)
    ]
    weights = np.array([fit.coefficients.toArray() for fit in fits], np.float32).T
    bias = np.array([fit.intercept for fit in fits])
    if labels == 2:  # one SVM tells both
        weights, bias = np.hstack([-weights, weights]), np.r_[-bias, bias]
    return Linear(weights, bias)


def _held_out(shared: Any, scorer: Any, part: _Part) -> tuple[Array, Array]:
    views, _, _, held = shared.value
    chosen = np.flatnonzero(held[part.units])
    return part.units[chosen], scorer.value.scores([_rows(views, [part.passages[at] for at in chosen])])
