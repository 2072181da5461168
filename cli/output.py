"""Results as a table, JSON or CSV."""

import csv
import dataclasses
import io
import json
import os
import re
import stat
import sys
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from pydantic_core import to_jsonable_python
from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from ..api import Table, cut_short, fields_of, readable
from ..api.export.tables import csv_cell

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
PIPE_WIDTH = 200
# A table does not show these as they are: `sample` becomes "invented", and `behind` was printed as a notice.
MARKS = ("sample", "behind")


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


def printable(text: str) -> str:
    """Replace control characters, so that stored text cannot send commands to the terminal."""
    return CONTROL.sub("\ufffd", text)


def tell(message: str) -> None:
    """A notice, on stderr."""
    print(printable(message), file=sys.stderr)


def keep_private() -> bool:
    """Whether a secret may be printed. If stdout is a file, such as a log, it is first made private."""
    try:
        mode = os.fstat(sys.stdout.fileno()).st_mode
        if os.name == "posix" and stat.S_ISREG(mode) and mode & 0o077:
            os.fchmod(sys.stdout.fileno(), mode & 0o700)
            tell("The output goes to a file and has the token, so now only you can read that file.")
    except PermissionError:
        tell("The output goes to another user's file, so the token is left out.")
        return False
    except io.UnsupportedOperation:  # stdout is in memory
        pass
    return True


def show(result: Any, format: Format = Format.table, columns: Sequence[str] = ()) -> None:
    """Print a list of dataclasses or mappings, a single one, or a `Table`. A table shows only `columns`."""
    names: Sequence[str] = ()
    if isinstance(result, Table):
        if result.truncated:
            tell(f"The result was cut after {len(result.rows):,} rows. Raise --limit, or use `export`.")
        names, result = result.columns, result.objects()
    if format is Format.json:
        print(json.dumps(to_jsonable_python(result, inf_nan_mode="null"), indent=2, ensure_ascii=False))
        return
    single = not isinstance(result, list | tuple)
    rows = [fields_of(row) for row in ([result] if single else result)]
    names = names or list(dict.fromkeys(name for row in rows for name in row)) or columns
    if format is Format.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(csv_cell, names))
        writer.writerows([csv_cell(row.get(name)) for name in names] for row in rows)
    elif single:
        shown = [name for name in columns or names if name not in MARKS and rows[0][name] is not None]
        invented = [("sample", "invented")] if rows[0].get("sample") else []
        _print_table((), [*((name, rows[0][name]) for name in shown), *invented])
    elif rows:
        marks = MARKS if dataclasses.is_dataclass(result[0]) else ()  # a query's columns stay as they are
        shown = [name for name in columns or names if name not in marks]
        if marks and any(row.get("sample") is True for row in rows):
            shown.append("sample")
            rows = [{**row, "sample": "invented" if row.get("sample") else None} for row in rows]
        _print_table(shown, [[row.get(name) for name in shown] for row in rows])
    else:
        tell("No results.")


def _print_table(header: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    table = RichTable(box=box.SIMPLE_HEAD, show_header=bool(header), show_edge=False, pad_edge=False)
    for name in header or ("", ""):
        table.add_column(Text(printable(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(cut_short(printable(readable(value)))) for value in row))
    Console(width=None if sys.stdout.isatty() else PIPE_WIDTH).print(table)
