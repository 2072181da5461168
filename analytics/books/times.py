"""Finds when a work is set.

Each date or named period in the text is scored by its own mentions and by those of nearby years.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...graph.errors import InputError
from ...graph.records.books import Place, TimeLink
from .dates import Date, Span, find_dates
from .evidence import (
    Evidence,
    Story,
    as_weights,
    context_features,
    quote,
    rate,
    setting_model,
    story_features,
)
from .gazetteer import load_gazetteer
from .periods import Period, find_period, period_mentions

NEAR_YEARS = 10  # a mention this far from a time speaks half for it
MOST_CANDIDATES = 200  # the times that are mentioned most, so that a chronicle takes linear time
DATELINE = re.compile(r"(?:^|[.!?\n] ?)(?:[A-Z][\w ]{2,25}[,:.] ){0,2}(?:[A-Z]\w+ )?$")


def named_times(text: str, countries: Sequence[Place] = (), whole: bool = False) -> list[Date]:
    """The dates and periods of a text. The `countries` that it names tell one civil war from another.

    In a whole work "the sixties" may be of any century, so it is left out.
    """
    dates = [date for date in find_dates(text) if not (whole and date.kind == "short decade")]
    for found in period_mentions(text):
        local = [each for country in countries for each in found.periods if _took_place_in(each, country)]
        elsewhere = bool(countries) and not local
        if not elsewhere or len(found.periods) == 1:
            kind = ("period" if found.named else "hint") + " of elsewhere" * elsewhere
            dates.append(Date(found.start, found.end, (local or found.periods)[0].span, kind, found.before))
    return dates


def time_evidence(story: Story, named: Sequence[Date]) -> tuple[list[Span], Evidence]:
    """The spans of `named`, and what speaks for each."""
    text = story.text
    repeats = Counter(date.span for date in named)
    mentions = context_features(story, [(date.start, date.end) for date in named])
    for date, features in zip(named, mentions, strict=True):
        left, after = text[max(0, date.start - 60) : date.start], text[date.end : date.end + 1]
        features |= {
            date.kind: 1,
            f"before: {date.before}": 1,
            "repeats": math.log1p((repeats[date.span] - 1) * rate(story)),
            "dateline": after in ".:,\n" and bool(DATELINE.search(left)),
            "possessive": after in ("'", "’"),
        }
    spans = [span for span, _ in repeats.most_common(MOST_CANDIDATES)]
    candidates = [
        {"width": math.log1p((last - first) / NEAR_YEARS), **story_features(story)} for first, last in spans
    ]
    (first, last), (start, end) = np.array(spans).T[:, :, None], np.array([date.span for date in named]).T
    gaps = np.maximum(0, np.maximum(start - last, first - end))
    return spans, Evidence(mentions, candidates, rate(story) * 0.5 ** ((gaps / NEAR_YEARS) ** 2))


def find_times(story: Story, named: Sequence[Date]) -> tuple[TimeLink, ...]:
    """The times that are probably settings, weightiest first. The weights sum to the best probability.

    A narrow span weighs more than a wide one that is as probable, and there is one link a middle year.
    """
    if not named:
        return ()
    model = setting_model("times", story.whole)
    spans, evidence = time_evidence(story, named)
    worths = model.worths(evidence)
    chances = model.probabilities(evidence, worths)
    by_year: dict[int, tuple[float, Span, int]] = {}
    for span, chance in zip(spans, chances, strict=True):
        if chance >= model.threshold:
            own = worths * [date.span == span for date in named]
            mass = chance / (1.001 - chance) * math.sqrt(own.sum()) / (1 + (span[1] - span[0]) / NEAR_YEARS)
            year = sum(span) // 2 or 1
            by_year[year] = max(by_year.get(year, (0, span, 0)), (mass, span, int(own.argmax())))
    kept = sorted(by_year.values(), reverse=True)
    return tuple(
        TimeLink(*span, weight, quote(story.text, named[at].start, named[at].end))
        for (_, span, at), weight in zip(
            kept, as_weights([each[0] for each in kept], max(chances)), strict=True
        )
        if weight
    )


def parse_time(typed: str | int) -> Span:
    """What a user means by 1944, -44, "44 BC", "1940s", "19th century", "1914-1918" or "Victorian"."""
    text = " ".join(str(typed).split())
    if years := re.fullmatch(r"(-?\d{1,4})(?: ?(?:-|–|\.\.|to) ?(-?\d{3,4}))?", text):
        first, last = sorted((int(years[1]), int(years[2] or years[1])))
        if first or last:
            return first, last
    if period := find_period(text):
        return period.span
    spelt = re.sub(r"\b(?:bce?|ad|ce)\b|\b[ab]\.[cd]\.", lambda era: era[0].upper(), text.lower())
    dates = [date.span for date in find_dates(f"in the {spelt.removeprefix('the ')}")]
    if not dates:
        raise InputError(f"{text[:100]!r} is not a time. Try 1944, 44 BC, 1940s, 19th century or Victorian.")
    return min(first for first, _ in dates), max(last for _, last in dates)


def span_name(first: int, last: int) -> str:
    names = [f"{-year} BC" if year < 0 else str(year) for year in dict.fromkeys((first, last))]
    return "–".join(names)


def top_year(links: Sequence[TimeLink]) -> int | None:
    return max(links, key=lambda link: link.weight).year if links else None


def _took_place_in(period: Period, country: Place) -> bool:
    places = [load_gazetteer().find(name).country for name in period.places]
    return not places or any(holder in places for holder in country.lineage())
