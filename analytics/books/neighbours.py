"""Neighbours and arithmetic among places and among years.

Each has a vector of its own, for its name or its position in time, and a profile: the mean themes
of the plots that are set there or then.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ...graph.records.books import Place
from .arrays import unit
from .library import Library
from .settings import closeness
from .vectors import year_vector

# Set by hand, as there are no gold neighbours; not adjusted to the paper's examples.
PROFILE_WEIGHT = {"place": 0.3, "year": 0.5}
PROFILE_PRIOR = 1.0  # in works; it shrinks the profile of a place or year that few works are set in
POPULARITY_WEIGHT = 0.015  # for each doubling of the works set in a place, to favour well-known ones


def near_places(
    library: Library, vectors: Mapping[Place, np.ndarray], terms: Mapping[Place, float]
) -> dict[Place, float]:
    """A score for each place of the library. `vectors` has those, and each of the signed `terms`."""
    shares, columns = library.places.shares.by_row, library.places.columns
    places = [place for place in vectors if place.id in columns and place not in terms]
    if not places:
        return {}
    mass = shares.sum(axis=0)
    profiles = _profiles(shares.T @ library.plots.themes, mass)
    centre = np.sum(list(vectors.values()), axis=0) / (len(vectors) + 20)
    name = unit(np.sum([sign * unit(vectors[place] - centre) for place, sign in terms.items()], axis=0))
    known = {columns[place.id]: sign for place, sign in terms.items() if place.id in columns}
    profile = unit(np.array(list(known.values())) @ profiles[list(known)])
    at = [columns[place.id] for place in places]
    scores = (
        (1 - PROFILE_WEIGHT["place"]) * unit(np.stack([vectors[place] for place in places]) - centre) @ name
    )
    scores += PROFILE_WEIGHT["place"] * profiles[at] @ profile + POPULARITY_WEIGHT * np.log2(1 + mass[at])
    return dict(zip(places, scores.tolist(), strict=True))


def near_years(library: Library, plus: Sequence[int], minus: Sequence[int]) -> dict[int, float]:
    """A score for each year in which a work is set. 1918 - 1914 + 1939 aims at 1943."""
    times = library.times
    middles = ((times.first + times.last) // 2).astype(int)
    years, at = np.unique(np.where(middles == 0, 1, middles), return_inverse=True)
    sums = np.zeros((len(years), library.plots.themes.shape[1]), np.float32)
    np.add.at(sums, at, times.weight[:, None] * library.plots.themes[times.rows])
    profiles = _profiles(sums, np.bincount(at, times.weight, len(years)))
    signed = [(year, 1) for year in plus] + [(year, -1) for year in minus]
    profile = unit(
        np.sum([sign * unit(closeness(years, years, y, y) ** 8 @ profiles) for y, sign in signed], axis=0)
    )
    count = len(plus) - len(minus)
    aim = round((sum(plus) - sum(minus)) / count if count > 0 else sum(plus) / len(plus))
    position = np.array([year_vector(year) @ year_vector(aim) for year in years.tolist()])
    scores = (1 - PROFILE_WEIGHT["year"]) * position + PROFILE_WEIGHT["year"] * profiles @ profile
    return {y: s for y, s in zip(years.tolist(), scores.tolist(), strict=True) if y not in (*plus, *minus)}


def _profiles(sums: np.ndarray, mass: np.ndarray) -> np.ndarray:
    return unit(sums) * (mass / (mass + PROFILE_PRIOR))[:, None]
