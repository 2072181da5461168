"""From the names that a reader types to a query that the scorers understand."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from ...analytics.books.gazetteer import load_gazetteer
from ...analytics.books.goodreads import Matches, match_shelf
from ...analytics.books.periods import Period, find_period
from ...analytics.books.query import RecommendationQuery
from ...analytics.books.times import Span, parse_time
from ...graph.errors import InputError, LimitError, NotFoundError
from ...graph.progress import log
from ...graph.records.books import Place, WordVectors, WorkMetadata
from ...loaders.books.goodreads import read_shelf
from ...loaders.books.vectors import read_word_vectors
from ..arguments import as_list, checked_text

MOST_NAMES = 200
MAX_WEIGHT = 1000
MOST_WORD_VECTORS = 500_000

Finder = Callable[[str], int]  # from the name of a work to its row
Names = str | Iterable[str]
Times = int | str | Iterable[int | str]


def names(given: Names | None) -> list[str]:
    listed = as_list(given or ())
    if len(listed) > MOST_NAMES:
        raise LimitError(f"An option may be given {MOST_NAMES} times. For a whole shelf, use --goodreads.")
    return [checked_text(name, "name").strip() for name in listed]


def places(given: Names | None) -> list[Place]:
    return [part for name in names(given) for part in load_gazetteer().spanned(load_gazetteer().find(name))]


def spans(given: Times | None) -> list[Span]:
    return [parse_time(name) for name in times(given)]


def periods(given: Times | None) -> list[Period]:
    return list(dict.fromkeys(filter(None, map(find_period, times(given)))))


def times(given: Times | None) -> list[str]:
    return names(map(str, [given] if isinstance(given, int | str) else given or ()))


def preferences(find: Finder, like: Iterable[str], unlike: Iterable[str]) -> dict[int, float]:
    liked, unliked = ({find(name): name for name in given} for given in (like, unlike))
    if both := liked.keys() & unliked:
        raise InputError(f"{liked[min(both)]} is both liked and unliked. Leave one out.")
    return dict.fromkeys(sorted(liked), 1.0) | dict.fromkeys(sorted(unliked), -1.0)


def weights(chosen: Mapping[str, float | None]) -> dict[str, float]:
    given = {aspect: weight for aspect, weight in chosen.items() if weight is not None}
    for aspect, weight in given.items():
        if not (math.isfinite(weight) and 0 <= weight <= MAX_WEIGHT):
            raise InputError(f"The {aspect} weight must be between 0 and {MAX_WEIGHT}, not {weight}.")
    return given


def word_vectors(path: str | Path) -> WordVectors:
    return read_word_vectors(path, limit=MOST_WORD_VECTORS)


def shelf(works: Sequence[WorkMetadata], path: str | Path, encoding: str) -> Matches:
    matches = match_shelf(read_shelf(path, encoding), works)
    found = matches.rated - len(matches.unmatched)
    missing = f" Not stored, for example: {'; '.join(matches.unmatched[:3])}." if matches.unmatched else ""
    log.info(
        "Matched %d of the %d rated books by ISBN, or by title and author.%s", found, matches.rated, missing
    )
    if not any(weight > 0 for weight in matches.preferences.values()):
        raise InputError(f"No book rated 3 or more in {path} is in the store. Load a corpus that has them.")
    return matches


def arithmetic(find: Finder, name: str, plus: Iterable[str], minus: Iterable[str]) -> RecommendationQuery:
    """A work, plus and minus other works, places and times."""
    rows = {find(name): 1.0}
    moves: dict[str, list] = {"places": [], "without_places": [], "years": [], "without_years": []}
    named: list[str] = []
    for sign, prefix, terms in ((1, "", plus), (-1, "without_", minus)):
        for term in names(terms):
            match _operand(find, term):
                case int(row):
                    rows[row] = rows.get(row, 0) + sign
                case Place() as place:
                    moves[f"{prefix}places"] += load_gazetteer().spanned(place)
                case span:
                    moves[f"{prefix}years"].append(span)
                    named += [term] * (sign > 0)
    if not any(weight > 0 for weight in rows.values()):
        raise InputError(f"Nothing is left of {name} after the subtraction. Add a book with --plus.")
    return RecommendationQuery(rows, periods=periods(named), **moves)  # pyright: ignore[reportArgumentType]


def _operand(find: Finder, term: str) -> int | Place | Span:
    """Read a term as a work, a place or a time.

    A number is always a year and a country always a place, even if a book has that title. Such a book can be
    named by its id.
    """
    place = None if re.search(r"[\d/]", term) else load_gazetteer().lookup(term)
    if place and place.kind != "city":
        return place
    if not re.fullmatch(r"-?\d+", term):
        try:
            return find(term)
        except NotFoundError as unknown:
            try:
                return place or parse_time(term)
            except InputError:
                raise unknown from None
    return parse_time(term)
