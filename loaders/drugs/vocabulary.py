"""Tables of names: the DrugBank vocabulary, the ATC classification, and a user's own."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ...graph.errors import InputError
from ...graph.records import Skipped
from ...graph.records.drugs import DrugEntry, DrugKind
from ...graph.typed_text import plain_text
from ...graph.understood import note
from ..files import InputFile
from ..table_formats import Cell
from ..tables import Row, column_key, read_table
from .annotation import KINDS
from .atc import atc_code, is_atc, read_atc

FIELDS = {
    "name": (
        "common name",
        "name",
        "drug",
        "drug name",
        "generic name",
        "generic",
        "preferred name",
        "substance",
        "medication",
        "medicine",
        "atc name",
        "atc level name",
        "preferred label",
    ),
    "synonyms": ("synonyms", "synonym", "aliases", "alias", "other names", "also known as"),
    "classes": (
        "classes",
        "class",
        "drug class",
        "drug classes",
        "groups",
        "group",
        "category",
        "categories",
        "therapeutic class",
    ),
    "brands": ("brands", "brand", "brand names", "brand name", "trade names", "trade name"),
    "ingredients": ("ingredients", "ingredient", "active ingredients", "active ingredient"),
    "kind": ("kind",),
    "drugbank_id": ("drugbank id",),
    "atc_code": ("atc code", "atc", "class id", "code"),
}
LISTS = ("synonyms", "classes", "brands", "ingredients")
TABLE_KINDS: dict[str, DrugKind] = {**KINDS, "class": "group", "generic": "drug"}
LONGEST_NAME = 1000
COMMA = r",(?!(?:\d+|[NOS])'?[-,])"  # but not those of 2,4-D or N,N-dimethyl
BLANKS = frozenset({"-", "–", "n/a", "none", "null", "nan", "#n/a", "?"})


def read_vocabulary(
    file: InputFile, columns: Mapping[str, str], encoding: str
) -> Iterator[DrugEntry | Skipped]:
    """One entry for each name, however many rows it has."""
    rows: dict[str, list[Row]] = defaultdict(list)
    for row in read_table(file, FIELDS, required=["name"], columns=columns, encoding=encoding):
        if not (name := _name(row["name"])):
            yield Skipped("row has no name", row.where)
        elif len(name) > LONGEST_NAME:
            yield Skipped(f"name has over {LONGEST_NAME} characters", row.where)
        else:
            rows[row["drugbank_id"] or name.casefold()].append(row)
    coded = [(atc_code(row["atc_code"]), row) for same in rows.values() for row in same]
    if is_atc([code for code, _ in coded]):
        yield from read_atc({code: _name(row["name"]) for code, row in coded if code}, file.where)
        return
    for key, same in rows.items():
        lists = {
            field: tuple(dict.fromkeys(name for row in same for name in _names(row, field)))
            for field in LISTS
        }
        kinds: list[DrugKind] = [_kind(row) for row in same if row["kind"]]
        yield DrugEntry(
            key=key,
            name=_name(same[0]["name"]),
            kind=kinds[0] if kinds else None,
            drugbank_id=same[0]["drugbank_id"] or None,
            origin="DrugBank" if _is_drugbank(same[0]) else "table",
            synonyms=lists["synonyms"],
            classes=lists["classes"],
            brands=lists["brands"],
            ingredients=lists["ingredients"],
        )


def _name(text: str) -> str:
    return " ".join(plain_text(text).split())


def _is_drugbank(row: Row) -> bool:
    return bool(row["drugbank_id"]) and column_key(row.columns["name"]) == "commonname"


def _kind(row: Row) -> DrugKind:
    if row["kind"].lower() not in TABLE_KINDS:
        raise InputError(f"{row.where}: the kind {row['kind']!r} is not drug, brand, group or drug_n.")
    return TABLE_KINDS[row["kind"].lower()]


def _names(row: Row, field: str) -> list[str]:
    """The names in the field's column, and in numbered ones such as "synonym 2"."""
    numbered = [column for column in row.cells if _numbered_field(column) == field]
    for column in numbered:
        note("numbered columns", f"{column} as {field}")
    cells = [row.value(field), *(row.cells[column] for column in numbered)]
    is_chemical = field == "synonyms" and _is_drugbank(row)
    names = (_name(name) for cell in cells for name in _split(cell, is_chemical))
    return [name for name in names if 0 < len(name) <= LONGEST_NAME and name.lower() not in BLANKS]


@lru_cache(maxsize=1024)
def _numbered_field(column: str) -> str | None:
    stem = column_key(column).strip("0123456789")
    fields = (field for field in LISTS if stem in map(column_key, FIELDS[field]))
    return None if stem == column_key(column) else next(fields, None)


def _split(cell: Cell, is_chemical: bool) -> Sequence[str]:
    """Split a cell into names. Commas count only without another separator, and never in chemical names."""
    if not isinstance(cell, str):
        return cell
    if "|" in cell or is_chemical:
        return cell.split("|")
    return re.split(r"[;\n]" if re.search(r"[;\n]", cell) else COMMA, cell)
