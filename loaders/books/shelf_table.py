"""The table of titles, authors, years and genres that may lie beside a folder's novels."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from ...graph.errors import InputError
from ...graph.names import lookup_form
from ...graph.understood import doubt
from ..fields import parse_genres, parse_year
from ..files import walk
from ..markup import clean_name
from ..people import NAME_PART_FIELDS, people_of
from ..tables import TABLE_SUFFIXES, MissingColumnsError, Row, noting_columns, read_table
from .sources import FIELDS

_FIELDS = {
    "file": ["filename", "file name", "path", "file path", "document", "doc id", "xmlid", *FIELDS["id"]],
    "title": [*FIELDS["title"], "novel"],
    "author": FIELDS["author"],
    **NAME_PART_FIELDS,
    "year": ["first edition", "reference year", *FIELDS["year"]],
    "genres": FIELDS["genres"],
}


@dataclass(frozen=True, slots=True)
class Entry:
    where: str
    title: str
    authors: tuple[str, ...]
    year: int | None
    genres: tuple[str, ...]


class ShelfTable:
    """Matches the table's rows to novels: by the name of the file first, and otherwise by title."""

    def __init__(self, path: str | Path, columns: Mapping[str, str] | None, encoding: str) -> None:
        self._entries: dict[str, list[Entry]] = {}
        self._unused: dict[Entry, None] = {}
        for row in _rows(path, columns, encoding):
            genres, year = parse_genres(row.value("genres")), parse_year(row["year"], row.where)
            entry = Entry(row.where, clean_name(row["title"]), people_of(row), year, genres)
            self._unused[entry] = None
            file = PureWindowsPath(row["file"])  # which takes either kind of slash
            for form in {lookup_form(name) for name in (file.as_posix(), file.name, entry.title)} - {""}:
                self._entries.setdefault(form, []).append(entry)

    def entry(self, *names: str) -> Entry | None:
        """The row for the first of these names of a file or of its novel that has one."""
        found = [own for name in names if (own := self._entries.get(lookup_form(name)))]
        if entry := next((own[0] for own in found if len(own) == 1), None):
            self._unused.pop(entry, None)
        elif found:
            first, second, *_ = found[0]
            raise InputError(f"{first.where} and {second.where} both fit {names[0]}. Add a column `file`.")
        return entry

    def doubt_unused(self) -> None:
        if self._unused:
            doubt(
                f"{len(self._unused):,} of the table's rows fit no file "
                f"(first: {next(iter(self._unused)).where}). "
                "Give each file's name in a column `file`."
            )


def _rows(path: str | Path, columns: Mapping[str, str] | None, encoding: str) -> Iterator[Row]:
    """Those of each table that names files or titles, and says something more of them."""
    for file in (file for file in walk(path, TABLE_SUFFIXES) if not file.named):
        for needed in ("file", "title"):
            with suppress(MissingColumnsError):
                rows = list(read_table(file, _FIELDS, required=[needed], columns=columns, encoding=encoding))
                if rows and len(rows[0].columns) > 1:
                    yield from noting_columns(rows)
                break
