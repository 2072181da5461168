"""Texts from a table. Each column of short values beside the text is a label."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from ...graph.records.style import LabelledText
from ..fields import parse_id, parse_year
from ..files import InputFile
from ..people import NAME_PART_FIELDS, parse_people, people_of
from ..table_formats import Cell
from ..tables import MissingColumnsError, Row, noting_columns, read_table
from .naming import known_author, split_of

FIELDS = {
    "text": "text content body review sentence tweet message comment post document phrase essay".split(),
    "id": ("id", "key", "text id", "document id", "doc id"),
    "title": ("title",),
    "author": (
        "author",
        "authors",
        "writer",
        "author id",
        "author name",
        "user",
        "user id",
        "username",
        "by",
    ),
    **NAME_PART_FIELDS,
    "label": (),
    "split": ("split", "partition", "subset"),
    "group": ("group", "group id"),
}
LABEL_LENGTH = 200  # a longer cell is prose
TITLE_LENGTH = 60
# How R, pandas and spreadsheets write a missing value.
_MISSING = re.compile(r"NA|NaN|nan|NULL|null|#?[Nn]/[Aa]|#[A-Z/0]+[!?]")


def stated_ids(file: InputFile, columns: Mapping[str, str], encoding: str) -> Iterator[str]:
    with suppress(MissingColumnsError):
        yield from map(_id, read_table(file, FIELDS, required=["text"], columns=columns, encoding=encoding))


def read_rows(
    file: InputFile,
    prefix: str,
    clashing: Collection[str],
    split: str | None,
    columns: Mapping[str, str],
    encoding: str,
) -> Iterator[LabelledText]:
    """`prefix` keeps the keys of several tables apart: those that are made here, and the `clashing` ids."""
    seen = Counter[str]()
    rows = read_table(file, FIELDS, required=["text"], columns=columns, encoding=encoding)
    for row in noting_columns(rows, "columns read as labels"):
        text, title = row["text"], " ".join(row["title"].split())
        typed = tuple(name for name in _values(row.value("author")) if known_author(name))
        key = stated = _id(row)
        if not key:
            key = hashlib.sha256("\0".join([title or text, *typed]).encode()).hexdigest()[:12]
            seen[key] += 1
            key += f"-{seen[key]}" * (seen[key] > 1)
        yield LabelledText(
            key=key if stated and stated not in clashing else prefix + key,
            title=title or " ".join(text[: 2 * TITLE_LENGTH].split())[:TITLE_LENGTH],
            text=text,
            authors=typed if row.exported else _authors(row, typed),
            labels=tuple(_labels(row)),
            split=split_of(row["split"]) or split,
            group=parse_id(row["group"]) or None,
            year=parse_year(str(row.cells.get("year", "")), row.where) if row.exported else None,
            origin=str((row.exported and row.cells.get("origin")) or "table"),
        )


def _authors(row: Row, typed: tuple[str, ...]) -> tuple[str, ...]:
    """An author here may be any label, such as a user's name, so only a cataloguer's form is changed."""
    if not typed:
        return () if row["author"] else people_of(row)
    return tuple(name for each in typed for name in (parse_people(each) if "," in each else [each]))


def _id(row: Row) -> str:
    taken = [row.columns.get(field) for field in ("author", "group")]
    return "" if row.columns.get("id") in taken else parse_id(row["id"])


def _labels(row: Row) -> Iterator[tuple[str, str]]:
    used = {
        column for field, column in row.columns.items() if field not in ("group", "label", *NAME_PART_FIELDS)
    }
    if row.exported:
        used |= {"year", "origin", "group"}
    for column, cell in row.cells.items():
        field = "_".join(re.findall(r"\w+", column.casefold()))[:LABEL_LENGTH]
        if field and column not in used:
            names = {field, "label"} if column == row.columns.get("label") else {field}
            yield from ((name, value) for name in sorted(names) for value in _values(cell))


def _values(cell: Cell) -> list[str]:
    values = [cell] if isinstance(cell, str) else cell
    given = (value for value in values if 0 < len(value) <= LABEL_LENGTH and not _MISSING.fullmatch(value))
    return list(dict.fromkeys(unicodedata.normalize("NFC", parse_id(value)) for value in given))
