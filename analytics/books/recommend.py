"""Ranks works for a reader. Plot, place and time are scored separately.

In one summed vector, as the paper has it, place and time would drown out the plot.
"""

from collections.abc import Collection as Group
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...graph.records.books import Place
from .arrays import best_rows
from .collection import Collection
from .gazetteer import load_gazetteer
from .library import Library
from .periods import Period
from .query import RecommendationQuery, Scores
from .results import Why
from .settings import MIN_PLACE_SHARE
from .times import span_name
from .vectors import plot_vector

METHODS = ("default", "paper", "tfidf", "combined")
# Chosen on even book ids. The liked works' own place and time weigh little.
# A place or time that the reader asks for weighs much more.
DEFAULT_WEIGHTS = {"plot": 1.0, "place": 0.08, "time": 0.08}
ASKED_WEIGHTS = {"place": 0.5, "time": 0.6}
# The combined method replaces a tf-idf answer whose cosine is below this. The paper says only
# "few words in common".
FEW_WORDS = 0.15
# A work keeps this share of its time score if it has only its years in common with a named period.
SAME_YEARS = 0.25
SHOWN_SETTINGS = 3


@dataclass(frozen=True, slots=True, eq=False)
class RankedWork:
    row: int
    score: float
    scores: Scores


def eligible_rows(library: Library, query: RecommendationQuery, allowed: Group[str] = ()) -> np.ndarray:
    """A mask of the works that may be recommended.

    It leaves out the query's own works, and those of the same author, series or work unless `allowed` names
    that relation.
    """
    liked, related = query.liked(), library.related
    copies = related.same_work(query.preferences)
    barred = np.zeros_like(copies)
    if "series" not in allowed:
        barred |= related.same_series(liked)
    if "author" not in allowed:
        barred |= related.same_author(liked)
    barred[copies] = "work" not in allowed
    barred[list(query.preferences)] = True
    return ~barred


def rank(
    collection: Collection, query: RecommendationQuery, method: str, candidates: np.ndarray, k: int
) -> list[RankedWork]:
    """The best `k` of `candidates`. All filters run before the top `k` are taken, so none loses recall."""
    library = collection.library
    if method == "combined":
        by_words = rank(collection, query, "tfidf", candidates, k)
        kept = [pick for pick in by_words if pick.score >= FEW_WORDS]
        others = candidates & ~library.related.same_work([pick.row for pick in kept])
        return kept + (rank(collection, query, "paper", others, k - len(kept)) if len(kept) < k else [])
    if method == "paper":
        scores = collection.paper.scores(query, library)
    else:
        scores = _by_aspect(collection, query, method)
        if query.places:
            candidates = candidates & (library.places.share_in(query.places) >= MIN_PLACE_SHARE)
        if query.without_places:
            candidates = candidates & (library.places.share_in(query.without_places) < MIN_PLACE_SHARE)
    total = np.where(candidates, scores.total, -np.inf)
    return [
        RankedWork(row, float(total[row]), scores)
        for row in _best_distinct_works(total, library.related.editions, k)
    ]


def explain(library: Library, query: RecommendationQuery, picks: Iterable[RankedWork]) -> list[Why]:
    liked = query.liked()
    profile = library.places.marked(query.places) if query.places else library.places.shares.mix(liked)
    spans = query.years or list(library.times.main_spans(liked))
    whys = []
    for pick in picks:
        plot, place, time = (round(score, 4) for score in pick.scores.aspects(pick.row))
        places = library.places.shared(profile, pick.row, SHOWN_SETTINGS)
        years = [span_name(*span) for span in library.times.shared(spans, pick.row, SHOWN_SETTINGS)]
        whys.append(Why(plot, place, time, places, years, pick.scores.words(pick.row)))
    return whys


def _by_aspect(collection: Collection, query: RecommendationQuery, method: str) -> Scores:
    library, liked = collection.library, query.liked()
    weights = dict(DEFAULT_WEIGHTS) if method == "default" else {"plot": 1.0, "place": 0.0, "time": 0.0}
    if method == "default":
        target = library.plots.query(query.mixture(), _encoded(collection, query.text))
        plot, words = library.plots.scores(target), lambda row: library.plots.shared_words(target, row)
    else:
        plot, words = collection.tfidf.scores(query)
    if query.places:
        place = library.places.share_in(query.places)
        weights["place"] = ASKED_WEIGHTS["place"] * (method == "default")
    else:
        place = library.places.similarity(
            _profile_without(library, library.places.shares.mix(liked), query.without_places)
        )
    if query.years or query.without_years:
        time = library.times.fit(dict.fromkeys(query.years, 1.0) | dict.fromkeys(query.without_years, -1.0))
        for period in query.periods:
            time -= (
                (1 - SAME_YEARS)
                * library.times.fit({period.span: 1})
                * (1 - _share_in_period(library, period))
            )
        weights["time"] = ASKED_WEIGHTS["time"]
    else:
        time = library.times.fit(library.times.main_spans(liked))
    aspects = {"plot": plot, "place": place, "time": np.clip(time, -1, 1)}
    weights |= query.weights
    total = np.sum([weights[name] * scores for name, scores in aspects.items()], axis=0)
    return Scores(total, lambda row: [float(scores[row]) for scores in aspects.values()], words)


def _share_in_period(library: Library, period: Period) -> np.ndarray:
    """How far each work names the period, or is set where it took place. A worldwide period fits all."""
    places = [
        part for name in period.places for part in load_gazetteer().spanned(load_gazetteer().find(name))
    ]
    there = library.places.share_in(places) if places else 1
    return np.minimum(1, library.times.share_of(period.span) + there)


def _profile_without(library: Library, profile: np.ndarray, places: Iterable[Place]) -> np.ndarray:
    """The liked works' place profile, or zeros if it includes a place that the reader has excluded."""
    return profile * 0 if (library.places.marked(places) * profile).any() else profile


def _encoded(collection: Collection, text: str | None) -> tuple[str, np.ndarray] | None:
    if text is None:
        return None
    return text, plot_vector(collection.encoder, text)


def _best_distinct_works(total: np.ndarray, editions: np.ndarray, k: int) -> list[int]:
    """The best rows, with only the best copy of each work."""
    depth = k
    while True:
        rows = best_rows(total, depth)
        firsts = np.sort(np.unique(editions[rows], return_index=True)[1])
        if len(firsts) >= k or len(rows) < depth:
            return rows[firsts][:k].tolist()
        depth *= 2
