"""A source's statements, sorted and bundled in a temporary database: read once, and in flat memory."""

import hashlib
import heapq
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from pydantic_core import from_json, to_json

from ...graph.batches import batched
from ...graph.errors import StoreError
from ...graph.records.concepts import REVERSED, Bundle
from ...graph.records.triples import LINK
from .names import SKOS

# A bundle ends before one subject in so many, picked by its hash: an edit then changes only its own bundle.
SUBJECTS_PER_BUNDLE = 1024
MAX_BUNDLE_ROWS = 10_000
MAX_BUNDLE_CHARS = 2**22
# Statements are sorted in runs, which are then merged. SQLite's own sorting of rows takes thrice as long.
RUN_ROWS = 100_000
RUN_CHARS = 2**24
PAGES_PER_RUN = 1000  # merging holds one page of each run

BROADER, NARROWER = SKOS + "broader", SKOS + "narrower"
NARROWER_LINKS = """
SELECT below, above, EXISTS (
    SELECT 1 FROM hierarchy WHERE below = stated.below AND above = stated.above AND NOT downward
) FROM hierarchy AS stated WHERE downward"""


class Spool:
    """A statement is a tuple whose first field is its subject. `name` keeps the keys of sources apart."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._run: list[tuple] = []
        self._chars = 0
        self._runs: list[range] = []  # the pages of each
        self.bundles: list[Bundle] = []
        # A database without a name moves to disk once it outgrows its cache, and is gone when closed.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode = OFF; CREATE TABLE pages (number INTEGER PRIMARY KEY, rows);"
            "CREATE TABLE hierarchy (below, above, downward, PRIMARY KEY (below, above, downward))"
            " WITHOUT ROWID;"
            "CREATE TABLE blanks (file, label, UNIQUE (file, label));"
            "CREATE TABLE bundles (key PRIMARY KEY, rows);"
        )

    def close(self) -> None:
        self._database.close()

    def blank_number(self, file: str, label: str) -> int:
        """Blank nodes are numbered as they appear, so that reading a file again gives the same statements."""
        self._database.execute("INSERT OR IGNORE INTO blanks VALUES (?, ?)", (file, label))
        found = self._database.execute("SELECT rowid FROM blanks WHERE file = ? AND label = ?", (file, label))
        return found.fetchone()[0]

    def add(self, statements: Iterable[tuple]) -> None:
        rows = list(map(tuple, statements))  # a plain tuple is quicker to sort, to write and to collect
        links = [row for row in rows if row[1] in (BROADER, NARROWER) and row[3] == LINK]
        with _disk():
            if links:
                pairs = ((a, b, False) if name == BROADER else (b, a, True) for a, name, b, _ in links)
                self._database.executemany("INSERT OR IGNORE INTO hierarchy VALUES (?, ?, ?)", pairs)
                rows = [row for row in rows if row[1] != NARROWER or row[3] != LINK]
            self._hold(rows)

    def seal(self) -> None:
        """Bundle what was added, without repeats. A subject's statements stay together if they fit.

        Each skos:narrower whose skos:broader is not stated is turned around, so that the hierarchy is whole.
        """
        held: list[tuple] = []
        subject, size = None, 0
        with _disk():
            for links in batched(self._database.execute(NARROWER_LINKS), MAX_BUNDLE_ROWS):
                self._hold(
                    [(b, NARROWER, a, LINK) if both else (a, NARROWER, b, REVERSED) for a, b, both in links]
                )
            last, self._run = sorted(self._run), []
            for row, _ in groupby(heapq.merge(last, *map(self._spilled, self._runs)) if self._runs else last):
                opens = (
                    row[0] != subject and zlib.crc32((subject := row[0]).encode()) % SUBJECTS_PER_BUNDLE == 0
                )
                if opens or len(held) == MAX_BUNDLE_ROWS or size > MAX_BUNDLE_CHARS:
                    self.keep(held)
                    held, size = [], 0
                held.append(row)
                size += len(row[2])
            self.keep(held)

    def keep(self, rows: Sequence[tuple]) -> None:
        """Make one bundle of these very rows."""
        if rows:
            key = hashlib.sha256(to_json([self.name, rows[0]])).hexdigest()[:14]
            data = to_json(rows)
            with _disk():
                self._database.execute("INSERT INTO bundles VALUES (?, ?)", (key, data))
            self.bundles.append(Bundle(key, len(rows), hashlib.sha256(data).hexdigest()))

    def rows(self, bundle: Bundle) -> list[list[Any]]:
        return from_json(
            self._database.execute("SELECT rows FROM bundles WHERE key = ?", (bundle.key,)).fetchone()[0]
        )

    def _hold(self, rows: list[tuple]) -> None:
        self._run += rows
        self._chars += sum(map(len, map(itemgetter(2), rows)))
        if len(self._run) >= RUN_ROWS or self._chars > RUN_CHARS:
            run, self._run, self._chars = sorted(self._run), [], 0
            size, first = -(-len(run) // PAGES_PER_RUN), self._runs[-1].stop if self._runs else 0
            starts = range(0, len(run), size)
            pages = enumerate((to_json(run[at : at + size]) for at in starts), first)
            self._database.executemany("INSERT INTO pages VALUES (?, ?)", pages)
            self._runs.append(range(first, first + len(starts)))

    def _spilled(self, pages: range) -> Iterator[tuple]:
        read = (self._database.execute("SELECT rows FROM pages WHERE number = ?", (at,)) for at in pages)
        return map(tuple, chain.from_iterable(from_json(page.fetchone()[0]) for page in read))


@contextmanager
def _disk() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise StoreError(
            f"The statements cannot be sorted on disk ({error}); free space in TMPDIR."
        ) from error
