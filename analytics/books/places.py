"""Finds where a work is set.

Each country that the text names gets a probability, which is then divided among its named places.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ...graph.records.books import Place, PlaceLink
from .evidence import (
    Evidence,
    Story,
    as_weights,
    context_features,
    fitted,
    probability,
    quote,
    rate,
    setting_model,
    story_features,
)
from .gazetteer import load_gazetteer, name_words
from .periods import period_mentions
from .place_names import place_mentions

LEAST_CERTAINTY = 0.5  # a name counts if it is more likely the place than not
LEAST_SHARE = 0.03  # of a country's evidence; a place with less is only mentioned in passing


@dataclass(frozen=True, slots=True)
class NamedPlace:
    """A mention that does mean `place`, with the probability `certainty`. Its first cue is its kind."""

    start: int
    end: int
    place: Place
    certainty: float
    cues: tuple[str, ...]


def named_places(text: str, cast: Collection[str] = ()) -> list[NamedPlace]:
    """The places that a text names, also through a period such as the Harlem Renaissance."""
    gazetteer, weights = load_gazetteer(), fitted()["place names"]
    periods = [found for found in period_mentions(text) if found.named and len(found.periods) == 1]
    named = [
        NamedPlace(found.start, found.end, gazetteer.find(place), 1, ("period", f"period: {found.before}"))
        for found in periods
        for place in found.periods[0].places[:1]
    ]
    taken = {at for found in periods for at in range(found.start, found.end)}
    for mention in place_mentions(text, gazetteer, cast):
        certainty, place = probability(weights, mention.features), mention.sense.place
        if certainty < LEAST_CERTAINTY or mention.start in taken:
            continue
        if mention.sense.adjective:
            cues = ("adjective", *(f"adjective: {cue}" for cue in ("site", "name") if cue == mention.after))
        else:
            cues = (place.kind, f"before: {mention.before}", f"after: {mention.after}")
        named.append(NamedPlace(mention.start, mention.end, place, certainty, cues))
    return sorted(named, key=lambda each: each.start)


def countries_of(named: Sequence[NamedPlace]) -> list[Place]:
    """The countries that a text names, the most often named first."""
    return [country for country, _ in Counter(each.place.country for each in named).most_common()]


def place_evidence(story: Story, named: Sequence[NamedPlace]) -> tuple[list[Place], Evidence]:
    """The countries of `named`, and what speaks for each. A place in no one country stands for itself."""
    repeats = Counter((each.place, each.cues[0]) for each in named)
    mentions = context_features(story, [(each.start, each.end) for each in named])
    by_country: dict[Place, list[NamedPlace]] = defaultdict(list)
    for each, features in zip(named, mentions, strict=True):
        features |= dict.fromkeys(each.cues, 1)
        features["repeats"] = math.log1p((repeats[each.place, each.cues[0]] - 1) * rate(story))
        by_country[each.place.country].append(each)
    title = set(name_words(story.title))
    candidates = [
        {
            "no country": country.kind != "country",
            "in the title": any(title.issuperset(name_words(story.text[m.start : m.end])) for m in own),
            **story_features(story),
        }
        for country, own in by_country.items()
    ]
    ids = np.array([each.place.country.id for each in named])
    certainties = np.array([each.certainty for each in named]) * rate(story)
    support = np.array([ids == country.id for country in by_country]) * certainties
    return list(by_country), Evidence(mentions, candidates, support)


def find_places(story: Story, named: Sequence[NamedPlace]) -> tuple[PlaceLink, ...]:
    """The places that are probably settings, weightiest first.

    The weights sum to the probability of the likeliest country, and the first place lies in that country.
    """
    if not named:
        return ()
    model = setting_model("places", story.whole)
    _, evidence = place_evidence(story, named)
    worths = model.worths(evidence)
    chances = model.probabilities(evidence, worths)
    if story.whole:  # the model learnt from long works, and would trust a single mention in a short one
        chances = (chances * (np.count_nonzero(evidence.support, axis=1) > 1)).tolist()
    masses: dict[Place, float] = {}
    best: dict[Place, NamedPlace] = {}
    for row in sorted(range(len(chances)), key=lambda row: -chances[row]):
        if chances[row] < model.threshold:
            break
        support, totals = evidence.support[row] * worths, defaultdict(float)
        for at in sorted(np.flatnonzero(support).tolist(), key=lambda at: -support[at]):
            totals[named[at].place] += support[at]
            best.setdefault(named[at].place, named[at])
        least = min(LEAST_SHARE * support.sum(), max(totals.values()))
        kept = {place: total for place, total in totals.items() if total >= least}
        own = {place: chances[row] ** 2 * total / sum(kept.values()) for place, total in kept.items()}
        ceiling = 0.99 * max(masses.values(), default=2)
        masses |= {place: min(mass, ceiling) for place, mass in own.items()}
    weights = zip(masses, as_weights(list(masses.values()), max(chances)), strict=True)
    links = [PlaceLink(at, w, quote(story.text, best[at].start, best[at].end)) for at, w in weights if w]
    return tuple(sorted(links, key=lambda link: -link.weight))


def top_country(links: Sequence[PlaceLink]) -> Place | None:
    """The country of the weightiest place that lies in one."""
    countries = (link.place.country for link in sorted(links, key=lambda link: -link.weight))
    return next((country for country in countries if country.kind == "country"), None)
