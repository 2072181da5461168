"""A reader's Goodreads shelf, matched to stored books. No match is better than a wrong one."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...graph.names import bare_title
from ...graph.records.books import ShelfRow, WorkMetadata
from .related import person

STARS = {1: -1.0, 2: -0.5, 3: 0.1, 4: 0.5, 5: 1.0}
# Only these subtitles may be dropped: "Dune: Messiah" is not "Dune".
EMPTY_SUBTITLE = re.compile(r"(?:: an? (?:novel|memoir|romance|story)|[:;,] or,? .*)$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Matches:
    """The rows of the library that a Goodreads shelf names.

    `read` also has works that match a read book by title alone. They are only hidden from the answers, so a
    wrong match there does little harm.
    """

    preferences: dict[int, float]
    read: set[int]
    rated: int
    unmatched: list[str]


def match_shelf(shelf: Sequence[ShelfRow], works: Sequence[WorkMetadata]) -> Matches:
    by_title: dict[str, list[int]] = defaultdict(list)
    by_isbn: dict[str, list[int]] = defaultdict(list)
    for row, work in enumerate(works):
        if work.kind == "books":
            by_title[_title(work.title)].append(row)
            for isbn in work.isbns:
                by_isbn[isbn].append(row)
    preferences: dict[int, float] = {}
    read: set[int] = set()
    unmatched = []
    for book in shelf:
        titled = by_title.get(_title(book.title), [])
        people = {person(name) for name in book.authors[:1]}  # the others are translators and editors
        sure = [row for isbn in book.isbns for row in by_isbn.get(isbn, ())]
        sure += [row for row in titled if people & {person(name) for name in works[row].authors}]
        if book.read or book.rating:
            read.update(sure, (row for row in titled if not (works[row].authors and people)))
        if book.rating and sure:
            preferences[sure[0]] = STARS[book.rating]
        elif book.rating:
            unmatched.append(book.title)
    return Matches(preferences, read, sum(bool(book.rating) for book in shelf), unmatched)


def _title(title: str) -> str:
    return bare_title(EMPTY_SUBTITLE.sub("", title))
