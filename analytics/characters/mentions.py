"""Where each character is mentioned: by name, as the narrator's "I", or as "he" and "she"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from .cast import Person
from .english import FIRST_PERSON, PRONOUNS
from .tokens import NARRATION
from .turns import NONE, is_called
from .usage import Reading

_LEAST_FIRST_PERSON = 0.1  # of the turns with a tag, for the narrator to be a character
_NARRATOR_REACH = 3000  # tokens, within which a narrator is not named in the narration
_LEAST_CALLS = 2
_MEMORY = 60  # tokens, in which a mention's salience falls to a third
_REMEMBERED = 12  # characters


@dataclass(frozen=True)
class Mentions:
    """Characters are numbered as in `cast`. The arrays have an entry a mention, in order.

    A mention runs from the token `first` to `last`. It is `named` unless it is a pronoun.
    """

    cast: list[Person]
    narrators: frozenset[int]
    first: np.ndarray
    last: np.ndarray
    who: np.ndarray
    named: np.ndarray
    called: np.ndarray


def find_mentions(reading: Reading, cast: Sequence[Person]) -> Mentions:
    tokens, cast = reading.tokens, list(cast)
    rows = [
        (each.first, each.last, who, True, is_called(tokens, each))
        for who, person in enumerate(cast)
        for usage in person.usages
        for each in usage.occurrences
    ]
    narrators = _narrators(reading, cast)
    if len(cast) in narrators.values():
        cast.append(Person(()))
    rows += [(at, at, who, False, False) for at, who in narrators.items()]
    rows += [(at, at, who, False, False) for at, who in _pronouns(reading, cast, rows).items()]
    first, last, who, named, called = np.array(sorted(rows), int).reshape(-1, 5).T
    return Mentions(cast, frozenset(narrators.values()), first, last, who, named == 1, called == 1)


def _narrators(reading: Reading, cast: Sequence[Person]) -> dict[int, int]:
    """Who each "I" of the narration is. A narrator whom nobody calls by name gets the next free number.

    A narrator is called by name beside the turns that "I said", and is not named by the narration there.
    Where several tell the story in turn, the nearest such calls decide.
    """
    tokens, turns = reading.tokens, reading.turns
    tags = {number: tokens.lower[turn.tag] for number, turn in enumerate(turns) if turn.tag != NONE}
    own = {number for number, word in tags.items() if word == "i"}
    if len(own) < min(max(_LEAST_FIRST_PERSON * len(tags), 1), 30):
        return {}
    calls: dict[int, list[int]] = {}
    for who, person in enumerate(cast):
        places = [x.first for usage in person.usages for x in usage.occurrences]
        narrated = np.sort([at for at in places if tokens.is_subject(at) or tokens.role[at] == "compound"])
        called = {turn for usage in person.usages for turn in usage.calls} - own
        beside = [turns[turn].first for turn in called if {turn - 1, turn + 1} & own]
        calls[who] = [
            at
            for at in beside
            if np.ptp(np.searchsorted(narrated, [at - _NARRATOR_REACH, at + _NARRATOR_REACH])) < 2
        ]
    least = max(_LEAST_CALLS, max(map(len, calls.values()), default=0) / 5)
    calls = {who: places for who, places in calls.items() if len(places) >= least}
    selves = [
        at
        for at in np.flatnonzero(tokens.quotation == NARRATION).tolist()
        if tokens.lower[at] in FIRST_PERSON
    ]
    if not calls:
        return dict.fromkeys(selves, len(cast))
    chapters = tokens.chapter[selves]
    teller = {}
    for chapter in np.unique(chapters).tolist():
        start, end = np.searchsorted(tokens.chapter, [chapter, chapter + 1])
        away = {
            who: np.maximum(start - np.array(own), np.array(own) - end).clip(0) for who, own in calls.items()
        }
        teller[chapter] = max(away, key=lambda who: (1 / (away[who] + _NARRATOR_REACH) ** 2).sum())
    return {at: teller[chapter] for at, chapter in zip(selves, chapters.tolist(), strict=True)}


def _pronouns(
    reading: Reading, cast: Sequence[Person], names: list[tuple[int, int, int, bool, bool]]
) -> dict[int, int]:
    """Each "he" and "she" of the narration is the most salient character of that gender.

    A mention adds to salience, most of all as a subject, and salience fades. "She saw her" is two people.
    """
    tokens, genders = reading.tokens, [person.gender for person in cast]
    tags = {turn.tag for turn in reading.turns}
    events = {last: (who, called) for _, last, who, named, called in names if named}
    narration = np.flatnonzero(tokens.quotation == NARRATION).tolist()
    salience: dict[int, float] = {}
    found, subject_of, then = {}, {}, 0
    for at in sorted({*events, *(at for at in narration if tokens.lower[at] in PRONOUNS)}):
        fading = math.exp(max((then - at) / _MEMORY, -20))
        salience = {
            who: salience[who] * fading for who in nlargest(_REMEMBERED, salience, salience.__getitem__)
        }
        is_subject, then = tokens.is_subject(at) or at in tags, at
        if at in events:
            who, called = events[at]
            weight = (
                1 if is_subject else 0.4 if tokens.quotation[at] == NARRATION else 0.3 if called else 0.01
            )
        else:
            gender, is_object = PRONOUNS[tokens.lower[at]], tokens.role[at] in ("dobj", "pobj", "dative")
            excluded = (
                subject_of.get(tokens.sentence[at]) if is_object and "self" not in tokens.lower[at] else None
            )
            fitting = {
                who: value * (1 if genders[who] else 0.2)
                for who, value in salience.items()
                if genders[who] * gender >= 0 and who != excluded
            }
            if not fitting:
                continue
            who = found[at] = max(fitting, key=fitting.__getitem__)
            weight = 0.5 if is_subject else 0.2
        salience[who] = salience.get(who, 0) + weight
        if is_subject:
            subject_of[tokens.sentence[at]] = who
    return found
