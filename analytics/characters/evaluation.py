"""How well casts, quotations and speakers are found, in folds by author."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from ...graph.batches import cores, worked_ahead
from ...graph.progress import progress
from ...graph.records import Measure
from ...graph.records.characters import LabelledNovel, Span
from ..intervals import bootstrap
from .cast import Person, find_cast
from .labels import Labelled
from .mentions import Mentions
from .speakers import LEAST_SCORE, Attribution, attribute
from .tokens import read_tokens
from .training import Lesson, cast_examples, fit_cast, fit_speakers
from .usage import read_usage

FOLDS = 4
WHOLE_CHARACTER = 0.8  # of the occurrences of its names, which one found character must hold
_LETTERS = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


@dataclass(frozen=True)
class Trial:
    """A novel as it is read by models that know nothing of its author.

    `names` has the gold character that each found one is paired with.
    """

    labelled: Labelled
    fold: int
    mentions: Mentions
    attribution: Attribution
    names: dict[int, str]


def labelled_novels(novels: Sequence[LabelledNovel]) -> list[Labelled]:
    found = []
    with progress("Parsing novels", len(novels), "works") as bar:
        for novel, tokens in worked_ahead(lambda x: read_tokens(x.text, x.chapters), novels, cores()):
            found.append(Labelled(novel, read_usage(tokens)))
            bar.update()
    return found


def author_folds(novels: Sequence[Labelled]) -> list[int]:
    """The authors, with the most quotations first, each go to the fold that has fewest."""
    sizes: Counter[str] = Counter()
    for each in novels:
        sizes[each.novel.author] += len(each.novel.quotations)
    totals, fold_of = [0] * FOLDS, {}
    for author, size in sizes.most_common():
        fold_of[author] = totals.index(min(totals))
        totals[fold_of[author]] += size
    return [fold_of[each.novel.author] for each in novels]


def unseen_casts(novels: Sequence[Labelled]) -> list[list[Person]]:
    """Each novel's cast, by a model that was fitted to the other folds."""
    folds, examples = author_folds(novels), [cast_examples(each) for each in novels]
    models = {
        fold: fit_cast([own for own, other in zip(examples, folds, strict=True) if other != fold])
        for fold in set(folds)
    }
    return [find_cast(each.reading, models[fold]) for each, fold in zip(novels, folds, strict=True)]


def run_trials(novels: Sequence[Labelled]) -> tuple[list[Trial], list[Trial]]:
    """From the raw text, and with the gold cast."""
    folds, raw, with_gold = author_folds(novels), [], []
    lessons = [Lesson.of(*pair) for pair in zip(novels, unseen_casts(novels), strict=True)]
    with progress("Fitting speakers", len(set(folds)), "folds") as bar:
        for fold in sorted(set(folds)):
            model = fit_speakers([own for own, other in zip(lessons, folds, strict=True) if other != fold])
            for lesson in (own for own, other in zip(lessons, folds, strict=True) if other == fold):
                gold = Lesson.of(lesson.labelled, lesson.labelled.gold_cast())
                for own, trials in ((lesson, raw), (gold, with_gold)):
                    found, mentions = attribute(own.clues, model, own.local), own.clues.mentions
                    trials.append(
                        Trial(own.labelled, fold, mentions, found, _paired(own.labelled, mentions, found))
                    )
            bar.update()
    return raw, with_gold


def character_measures(raw: Sequence[Trial], with_gold: Sequence[Trial]) -> Iterator[Measure]:
    def share(measure: str, counts: Sequence[Sequence[float]], method: str = "default") -> Measure:
        """Each novel gives its hits and its total, and the interval comes from resampling novels."""
        found = bootstrap(measure, method, counts, lambda sums: sums[0] / max(sums[1], 1))
        return Measure(measure, method, found.value, found.low, found.high, int(sum(n for _, n in counts)))

    for name, least in (("the same to the letter", 1.0), ("overlapping by half", 0.5)):
        yield share(f"quotations found, F1, {name}", [quotations_found(x.labelled, least) for x in raw])
    wholes = [list(whole_characters(x.labelled, x.mentions.cast).values()) for x in raw]
    yield share("major and intermediate characters found as one", [(sum(own), len(own)) for own in wholes])
    for method, trials in (("default", raw), ("with the gold cast", with_gold)):
        judged = [judge_speakers(trial) for trial in trials]
        written = [own[own[:, 0] >= LEAST_SCORE, 1] for own in judged]
        rows = list(zip(written, judged, strict=True))
        yield share("right speaker, of all quotations", [(own.sum(), len(all)) for own, all in rows], method)
        yield share("right speaker, of those written", [(own.sum(), len(own)) for own in written], method)
    judged = [judge_speakers(trial) for trial in raw]
    for low, high in ((0.5, 0.7), (0.7, 0.9), (0.9, 1)):
        band = [own[(low <= own[:, 0]) & (own[:, 0] < high), 1] for own in judged]
        yield share(f"right speaker, at a score of {low} to {high}", [(own.sum(), len(own)) for own in band])
    named = [own[own[:, 2] >= LEAST_SCORE, 3] for own in judged]
    yield share("right addressee, of those written", [(own.sum(), len(own)) for own in named])
    yield share(
        "quotations with an addressee", [(len(a), len(b)) for a, b in zip(named, judged, strict=True)]
    )


def quotations_found(labelled: Labelled, least_overlap: float) -> tuple[int, int]:
    """Twice the parts that match, and the number of found and of gold parts. Their ratio is F1."""
    text = labelled.novel.text
    spans = (_LETTERS.search(text, each.start, each.end) for each in labelled.reading.tokens.quotations)
    found = [each.span() for each in spans if each]
    gold = [span for each in labelled.novel.quotations for span in each.spans or [(-2, -1)]]
    nearest = np.searchsorted([start for start, _ in found], [sum(span) // 2 for span in gold], "right") - 1
    matched = {
        at for at, span in zip(nearest, gold, strict=True) if _overlap(found[at], span) >= least_overlap
    }
    return 2 * len(matched), len(found) + len(gold)


def whole_characters(labelled: Labelled, cast: Sequence[Person]) -> dict[str, bool]:
    """Whether one found character holds nearly all uses of each leading one's names, and of no other's."""
    holder = {usage.form: who for who, person in enumerate(cast) for usage in person.usages}
    held: dict[str, Counter[int | None]] = defaultdict(Counter)
    for usage in labelled.reading.usages:
        if len(bearers := labelled.bearers(usage)) == 1:
            held[min(bearers)][holder.get(usage.form)] += usage.count
    leading = [each.name for each in labelled.novel.cast if each.leading and not each.name.startswith("_")]
    chief = {name: max(held[name], key=held[name].__getitem__, default=None) for name in leading}
    claims = Counter(chief.values())
    return {
        name: who is not None and claims[who] == 1 and held[name][who] >= WHOLE_CHARACTER * held[name].total()
        for name, who in chief.items()
    }


def judge_speakers(trial: Trial) -> np.ndarray:
    """For each gold quotation: the speaker's score and whether it is right, and the same of the addressee."""
    found, names = trial.attribution, trial.names
    return np.array(
        [
            (0, 0, 0, 0)
            if turn is None
            else (
                found.speaker_score[turn],
                names.get(found.speaker[turn]) == gold.speaker,
                found.addressee_score[turn],
                names.get(found.addressee[turn]) in gold.addressees,
            )
            for turn, gold in zip(trial.labelled.turn_of, trial.labelled.novel.quotations, strict=True)
        ],
        float,
    )


def _paired(labelled: Labelled, mentions: Mentions, found: Attribution) -> dict[int, str]:
    """Found and gold characters, one to one. A pair must share a name, unless the narrator has none."""
    names = [each.name for each in labelled.novel.cast]
    agreed = Counter(
        (found.speaker[turn], gold.speaker)
        for turn, gold in zip(labelled.turn_of, labelled.novel.quotations, strict=True)
        if turn is not None
    )
    gains = np.zeros((len(mentions.cast), len(names)))
    for who, person in enumerate(mentions.cast):
        shared = {name for usage in person.usages for name in labelled.bearers(usage)}
        gains[who] = [(name in shared or not person.usages) * (agreed[who, name] + 0.1) for name in names]
    pairs = zip(*linear_sum_assignment(gains, maximize=True), strict=True)
    return {int(who): names[at] for who, at in pairs if gains[who, at]}


def _overlap(a: Span, b: Span) -> float:
    return (min(a[1], b[1]) - max(a[0], b[0])) / (max(a[1], b[1]) - min(a[0], b[0]))
