"""The named periods of `data/periods.tsv`, and where a text mentions them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ...graph.names import lookup_form
from .dates import Span, preposition
from .gazetteer import load_gazetteer, name_words
from .tables import bundled_table, listed

WORD_BEFORE = re.compile(r"(?P<inner>[\w,] )?\b(?P<word>[A-Z]\w+)[ -]$")
WORD_AFTER = re.compile(r" ((?:[A-Z]\w+ ?){1,3})")
QUALIFIERS = {"Early", "Mid", "Late", "High", "Pre", "Post", "The", "Era", "Age", "Period", "Dynasty", "War"}


@dataclass(frozen=True, slots=True)
class Period:
    """`places` are where it took place, the main one first. A period of the whole world has none."""

    name: str
    span: Span
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PeriodMention:
    """A mention of a historical period in a text.

    It has several `periods` if, like "the Civil War", it means a different one in each country. `named` is
    false if the word only hints at its period, as "Gestapo" does.
    """

    start: int
    end: int
    periods: tuple[Period, ...]
    named: bool
    before: str


def period_mentions(text: str) -> Iterator[PeriodMention]:
    pattern, meanings = _periods()
    for match in pattern.finditer(text):
        periods, named = meanings[_key(match[1])]
        left = text[max(0, match.start() - 60) : match.start()]
        if not (named and _in_longer_name(match, left)):
            yield PeriodMention(match.start(), match.end(), periods, named, preposition(left))


def find_period(typed: str) -> Period | None:
    """The period that a user means by "Victorian" or "the second world war"."""
    forms = {_form(name): periods[0] for name, (periods, _) in _periods()[1].items()}
    return forms.get(_form(typed))


def _in_longer_name(match: re.Match[str], left: str) -> bool:
    """Whether the name of a period is only part of the name of something else.

    "The Liberian Civil War" does not mean the Civil War, and "the Regency Hotel" does not mean the Regency.
    "Regency Bath" does, because Bath is a place.
    """
    gazetteer = load_gazetteer()
    if (found := WORD_BEFORE.search(left)) and found["word"] not in QUALIFIERS and " War I" not in match[1]:
        return bool(found["inner"] or gazetteer.senses(name_words(found["word"])))
    words = name_words(found[1]) if (found := WORD_AFTER.match(match.string, match.end())) else ()
    is_place = any(gazetteer.senses(words[: count + 1]) for count in range(len(words)))
    return (
        bool(words)
        and match[1].istitle()
        and " " not in match[1]
        and not (is_place or words[0] in QUALIFIERS)
    )


def _key(name: str) -> str:
    return name[0].lower() + name[1:].replace("’", "'")


def _form(name: str) -> str:
    return re.sub(r"^the | (?:era|period|age|times)$", "", lookup_form(name))


@cache
def _periods() -> tuple[re.Pattern[str], dict[str, tuple[tuple[Period, ...], bool]]]:
    """One pattern for all names and hints; and for each its periods, and whether it is a name."""
    meanings: dict[str, tuple[tuple[Period, ...], bool]] = {}
    branches: dict[str, list[str]] = defaultdict(list)
    for row in bundled_table("periods.tsv"):
        period = Period(row["name"], (int(row["first"]), int(row["last"])), tuple(listed(row["places"])))
        names = (row["name"], *listed(row["aliases"]))
        for name in (*names, *listed(row["cues"])):
            others, _ = meanings.get(_key(name), ((), False))
            meanings[_key(name)] = ((*others, period), name in names)
            for initial in {name[0], name[0].upper()}:
                branches[initial].append(re.escape(name[1:]).replace("'", "['’]"))
    # Branching on the first letter makes the search several times as fast as one flat alternation.
    choices = "|".join(
        f"{initial}(?:{'|'.join(sorted(rests, key=len, reverse=True))})"
        for initial, rests in sorted(branches.items())
    )
    return re.compile(rf"\b({choices})s?\b"), meanings
