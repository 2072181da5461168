"""Rows as CSV or JSON Lines."""

import codecs
import csv
import json
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

from pydantic_core import to_jsonable_python

from ...graph.formulas import guarded


def csv_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe first."""
    if isinstance(value, str):
        return guarded(value)
    if value is None or isinstance(value, int | float):
        return value
    return json.dumps(to_jsonable_python(value), ensure_ascii=False)


def write_jsonl(rows: Iterable[Any], stream: IO[bytes]) -> int:
    return sum(bool(stream.write(f"{json.dumps(row, ensure_ascii=False)}\n".encode())) for row in rows)


@contextmanager
def spooled(rows: Iterable[Any]) -> Iterator[Iterator[Any]]:
    """Read `rows` to their end, and give them again from disk: for a header that depends on all of them."""
    with tempfile.TemporaryFile() as spool:
        write_jsonl(rows, spool)
        spool.seek(0)
        yield map(json.loads, spool)


def write_csv(rows: Iterable[Mapping[str, Any]], stream: IO[bytes], known: list[str], for_excel: bool) -> int:
    """`known` are the columns that even no rows have. Excel takes a file for UTF-8 only by its BOM."""
    names: dict[str, Any] = {}
    count = 0
    with spooled(names.update(row) or row for row in rows) as again:
        table = csv.writer(codecs.getwriter("utf-8-sig" if for_excel else "utf-8")(stream))
        table.writerow(map(csv_cell, names or known))
        for row in again:
            table.writerow(csv_cell(row.get(name)) for name in names)
            count += 1
    return count
