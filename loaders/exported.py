"""Reading back a table of works that `loregraph export` wrote."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from ..graph.formulas import without_guard
from .table_formats import Cell

OWN_COLUMNS = ("text", "year", "BY", "HAS_GENRE")  # these go before a user's property of a like name

_LINKS = re.compile(r"([A-Z_]+)(?: \((own|inferred)\))?")
_LABELS = "LABELLED "
_DERIVED = {"key", "corpus", "source", "byline", "sample", "plot", "style", "language", "LABELLED"}


def is_exported(cells: Mapping[str, Cell]) -> bool:
    if "corpus" not in cells or "key" not in cells:
        return False
    return unguarded(cells.get("id", "")) == f"{unguarded(cells['corpus'])}/{unguarded(cells['key'])}"


def as_given(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """An exported row as its source would give it.

    The work keeps its old key. A user's authors and genres join the given ones, and inferred facts are
    dropped.
    """
    given: dict[str, Cell] = {}
    for column, cell in cells.items():
        links = _LINKS.fullmatch(column)
        if column in _DERIVED or (links and links[2] == "inferred"):
            continue
        if links and links[1] in ("BY", "HAS_GENRE"):
            given[links[1]] = (*_names(given.get(links[1], "")), *_names(cell))
        elif column.startswith(_LABELS) and not links:
            given[column.removeprefix(_LABELS)] = _names(cell)
        else:
            given[column] = unguarded(cell)
    byline = str(unguarded(cells.get("byline", ""))).split("; ")
    if "BY" in given:  # only the byline keeps the authors' order
        given["BY"] = tuple(sorted(given["BY"], key=lambda name: [*byline, name].index(name)))
    return given | {"id": unguarded(cells["key"])}


def unguarded(cell: Cell) -> Cell:
    """A cell without the apostrophe that an export puts before text that looks like a formula."""
    return without_guard(cell) if isinstance(cell, str) else cell


def _names(cell: Cell) -> tuple[str, ...]:
    """The export writes a JSON list. Someone who has edited it may have typed names instead."""
    if not isinstance(cell, str):
        return cell
    with suppress(ValueError, RecursionError):
        if isinstance(names := json.loads(cell), list):
            return tuple(name for name in names if isinstance(name, str))
    return tuple(name.strip() for name in cell.split(";") if name.strip())
