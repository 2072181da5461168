"""Fitting the models of casts and speakers to labelled novels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...graph.records.characters import GoldQuotation
from .aliases import SIGNS, Aliases
from .cast import Person, is_surely_personal
from .choosing import Chooser, Columns, Examples
from .clues import Clues
from .conversation import count_habits
from .labels import Labelled
from .mentions import find_mentions
from .model import CastModel, SpeakerModel
from .speakers import with_context
from .usage import person_features

ROUNDS = 3


@dataclass(frozen=True)
class Lesson:
    """The speaker models' training data from one labelled novel, with a found cast or the gold one.

    `identities` has the gold name of each character of that cast.
    """

    labelled: Labelled
    clues: Clues
    local: Columns
    identities: list[str | None]

    @classmethod
    def of(cls, labelled: Labelled, cast: Sequence[Person]) -> "Lesson":
        clues = Clues(labelled.reading, find_mentions(labelled.reading, cast))
        local = {name: values.astype(np.float32) for name, values in clues.features().items()}
        return cls(labelled, clues, local, labelled.identities(clues.mentions))

    def examples(self, columns: Columns, people: Callable[[GoldQuotation], Sequence[str]]) -> Examples:
        """A row is right if its candidate is one of the `people` of its turn."""
        gold, turn = self.labelled.gold_turns, self.clues.turn
        rows = zip(turn.tolist(), self.clues.who.tolist(), strict=True)
        right = np.array([bool(own := gold[at]) and self.identities[who] in people(own) for at, who in rows])
        target = right / np.maximum(np.bincount(turn, right), 1)[turn]
        return Examples(columns, turn, target).where(np.array([each is not None for each in gold])[turn])


def cast_examples(labelled: Labelled) -> tuple[Examples, Examples]:
    """The training examples for the model of persons, and those for the model of aliases.

    The gold cast omits many people who are seldom named, so the absence of a rare name from it is not used as
    evidence.
    """
    usages = labelled.reading.usages
    known = np.array([labelled.identity(usage) is not None for usage in usages])
    sure = np.array([is_surely_personal(usage) for usage in usages])
    persons = Examples(person_features(labelled.reading), np.arange(len(usages)), (known | sure) * 1.0)
    aliases = Aliases(
        labelled.reading, [each for each, kept in zip(usages, known | sure, strict=True) if kept]
    )
    names = [labelled.identity(usage) or (usage.form.described and usage.form) for usage in aliases.usages]
    same = np.array([names[a] == names[b] for a, b in aliases.pairs], float)
    weight = np.log1p([aliases.usages[b].count for _, b in aliases.pairs]) ** 2 / 2
    pairs = Examples(aliases.features(), np.arange(len(same)), same, weight)
    return (
        persons.where(np.array([usage.count > 1 and not usage.form.described for usage in usages])),
        pairs.where(np.array([bool(names[a] and names[b]) for a, b in aliases.pairs])),
    )


def fit_cast(examples: Sequence[tuple[Examples, Examples]]) -> CastModel:
    persons, pairs = zip(*examples, strict=True)
    return CastModel(
        Chooser.fit(persons, trees=100, leaves=8, least=20),
        Chooser.fit(pairs, trees=300, leaves=6, least=10, signs=SIGNS),
    )


def fit_speakers(lessons: Sequence[Lesson]) -> SpeakerModel:
    habits = 1 + sum(
        count_habits(each.clues, [gold and gold.speaker for gold in each.labelled.gold_turns])
        for each in lessons
    )
    # The probability that a third person speaks is shared among about three people.
    habits = habits / np.sum(habits, axis=1, keepdims=True) / (1, 1, 3)
    columns, rounds = [each.local for each in lessons], []
    for _ in range(ROUNDS):
        speakers = [
            each.examples(own, lambda gold: [gold.speaker])
            for each, own in zip(lessons, columns, strict=True)
        ]
        rounds.append(Chooser.fit(speakers, trees=100, leaves=24, least=200))
        columns = [
            with_context(each.clues, each.local, rounds[-1].chances(own, each.clues.turn), habits)
            for each, own in zip(lessons, columns, strict=True)
        ]
    addressees = [
        each.examples(own, lambda gold: gold.addressees) for each, own in zip(lessons, columns, strict=True)
    ]
    return SpeakerModel(tuple(rounds), Chooser.fit(addressees, trees=60, leaves=16, least=200), habits)
