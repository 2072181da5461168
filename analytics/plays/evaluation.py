"""Measures the rankers: in folds by play, across languages, and under the paper's own protocol."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ...graph.records import Measure
from ...graph.records.plays import Play
from ..intervals import bootstrap, mean_with_interval
from .analogies import Couples, couple_of, displacement_cosines
from .features import PAPER_FEATURES
from .model import LOVES_THRESHOLD, RelationType, Variant
from .rankers import fit_pegasos, rank_quality
from .training import Example, Pairs, all_features, fit_ranker, labelled_queries, queries_of, symmetric_pairs

FOLDS = 10
_CALIBRATION_BINS = 10
# Two plays that share this many long lines are versions of one, and stay in one fold.
_SHARED_LINES, _LONG_LINE = 10, 30


@dataclass(frozen=True, slots=True)
class ScoredPlay:
    """A play's scores, from a ranker that never saw its labels."""

    play: str
    scores: np.ndarray
    pairs: Pairs


def assign_folds(plays: Mapping[str, Play]) -> dict[str, int]:
    folds: dict[str, int] = {}
    first_in: dict[str, str] = {}
    for number, (id, play) in enumerate(sorted(plays.items())):
        lines = {
            line for speech in play.speeches() for line in speech.text.splitlines() if len(line) >= _LONG_LINE
        }
        shared = Counter(first_in.setdefault(line, id) for line in lines)
        versions = sorted(other for other, count in shared.items() if other != id and count >= _SHARED_LINES)
        folds[id] = folds[versions[0]] if versions else number % FOLDS
    return folds


def transfer(
    train: Sequence[Example], test: Sequence[Example], known: Sequence[Example], variants: Sequence[Variant]
) -> dict[Variant, list[ScoredPlay]]:
    """Fit on `train` and score `test`, whose analogies are to the couples of `known`.

    A variant is left out where the couples that it needs are lacking.
    """
    kind = variants[0].relation
    seen = list(
        zip(all_features(train, train, kind), (example.pairs[kind] for example in train), strict=True)
    )
    unseen = all_features(test, known, kind)
    scored = {}
    for variant in variants:
        if seen and (
            not variant.couples or all("word_analogy" in f for f in (*unseen, *(f for f, _ in seen)))
        ):
            ranker = fit_ranker(variant, seen)
            scored[variant] = [
                ScoredPlay(e.play, ranker.scores(f), e.pairs[kind]) for e, f in zip(test, unseen, strict=True)
            ]
    return scored


def cross_validate(
    examples: Sequence[Example], folds: Mapping[str, int], variants: Sequence[Variant]
) -> dict[Variant, list[ScoredPlay]]:
    scored: dict[Variant, list[ScoredPlay]] = {variant: [] for variant in variants}
    for fold in sorted({folds[example.play] for example in examples}):
        train = [example for example in examples if folds[example.play] != fold]
        test = [example for example in examples if folds[example.play] == fold]
        for variant, plays in transfer(train, test, train, variants).items():
            scored[variant] += plays
    return scored


def ranking_measures(name: str, method: str, plays: Iterable[ScoredPlay]) -> Iterator[Measure]:
    rows = [
        (play.play, rank_quality(play.scores[a, others], relevant))
        for play in plays
        for a, others, relevant in labelled_queries(play.pairs, len(play.scores))
    ]
    return _mrr_and_accuracy(name, method, np.array([quality for _, quality in rows]), [id for id, _ in rows])


def _mrr_and_accuracy(
    name: str, method: str, qualities: np.ndarray, plays: Sequence[str]
) -> Iterator[Measure]:
    if len(plays):
        yield mean_with_interval(f"{name} MRR", method, qualities[:, 0], plays)
        yield mean_with_interval(f"{name} accuracy@1", method, qualities[:, 1], plays)


def calibration_measures(
    name: str, method: str, plays: Sequence[ScoredPlay], kind: RelationType
) -> Iterator[Measure]:
    """The calibration error of each speaker's best candidate, and the precision and recall of LOVES."""
    rows, groups = [], []
    for play in plays:
        truth = symmetric_pairs(play.pairs, kind)
        asked = {a for a, _ in play.pairs}
        for a, b in enumerate(play.scores.argmax(axis=1).tolist()):
            rows.append((play.scores[a, b], (a, b) in truth, a in asked))
            groups.append(play.play)
    if not rows:
        return
    score, right, has_one = np.array(rows, float).T
    gaps = np.eye(_CALIBRATION_BINS)[np.minimum(score * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)]
    table = np.column_stack([gaps * (score - right)[:, None], np.ones(len(score))])
    yield bootstrap(
        f"{name} calibration error", method, table, lambda s: np.abs(s[:-1]).sum() / s[-1], groups
    )
    written = score >= LOVES_THRESHOLD
    for measure, values, among in (("precision", right, written), ("recall", right * written, has_one > 0)):
        if among.any():
            yield mean_with_interval(
                f"{name} LOVES {measure}", method, values[among], np.array(groups)[among].tolist()
            )


def leave_one_lover_out(name: str, examples: Sequence[Example], pairs: Sequence[Pairs]) -> Iterator[Measure]:
    """The paper's protocol and its Table 1: all features, each alone, and each left out.

    Every relation of the speaker who is asked about is kept out of the training pairs, and out of the
    couples behind the analogy features of all queries. The other couples of the same play stay in.
    """
    names = [feature.name for feature in PAPER_FEATURES]
    plays = [(example, own) for example, own in zip(examples, pairs, strict=True) if own]
    ends = np.array([(n, a, b) for n, (_, own) in enumerate(plays) for a, b in sorted(own)]).reshape(-1, 3)
    if len(plays) < 2:
        return
    couples = Couples(couple_of("", "", plays[n][0].vectors, a, b) for n, a, b in ends)
    labelled = [example for example, _ in plays]
    queries = queries_of(
        zip(all_features(labelled, labelled, "lover"), (own for _, own in plays), strict=True), names
    )
    asked = [
        (n, a, others)
        for n, (e, own) in enumerate(plays)
        for a, others, _ in labelled_queries(own, len(e.vectors.word))
    ]
    rows = np.array([(n, a, b) for n, a, others in asked for b in others])

    def involving(table: np.ndarray, play: int, speaker: int) -> np.ndarray:
        return (table[:, 0] == play) & (table[:, 1:] == speaker).any(axis=1)

    cosines = {
        names.index(feature): np.vstack(
            [
                np.where(
                    involving(ends, n, a),
                    -1,
                    displacement_cosines(getattr(plays[n][0].vectors, space), a, getattr(couples, space))[
                        others
                    ],
                )
                for n, a, others in asked
            ]
        )
        for feature, space in (("analogous_lovers", "speaker"), ("word_analogy", "word"))
    }
    masks = np.vstack([np.ones(len(names)), np.eye(len(names)), 1 - np.eye(len(names))])
    (better, worse), query, values = queries.pairs(), queries.query, queries.values.copy()
    qualities = []
    for held, (n, a, _) in enumerate(asked):
        for column, table in cosines.items():
            best = table.max(axis=1, where=~involving(ends, n, a), initial=-1)
            low, high = (
                extreme.reduceat(best, queries.starts)[query] for extreme in (np.minimum, np.maximum)
            )
            values[:, column] = (best - low) / np.maximum(high - low, 1e-9)
        hidden = involving(rows, n, a)
        kept = ~(hidden[better] | hidden[worse])
        runs = (
            fit_pegasos(values[better[kept]] - values[worse[kept]], masks, seed=held)
            @ values[query == held].T
        )
        relevant = queries.relevant[query == held]
        qualities.append(
            np.mean([[rank_quality(scores, relevant) for scores in run] for run in runs], axis=0)
        )
    methods = [
        "paper",
        *(f"paper, only {each}" for each in names),
        *(f"paper, without {each}" for each in names),
    ]
    for method, table in zip(methods, np.transpose(qualities, (1, 0, 2)), strict=True):
        yield from _mrr_and_accuracy(name, method, table, [plays[n][0].play for n, _, _ in asked])
