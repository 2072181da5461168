"""Rows from all the tables behind a path, for readers that share a folder with other files."""

from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TypeVar

from ...graph.errors import InputError
from ...graph.records import Skipped
from ..files import InputFile, walk
from ..tables import MissingColumnsError

Read = TypeVar("Read")


def rows_under(
    path: str | Path, suffixes: Collection[str], read: Callable[[InputFile], Iterator[Read]], what: str
) -> Iterator[Read | Skipped]:
    """Read the rows of every file under `path`, ignoring notes such as a README.

    A file without the needed columns is reported as Skipped. If no file has rows, that is an error.
    """
    unfit: list[tuple[InputFile, MissingColumnsError]] = []
    found = False
    for file in walk(path, suffixes):
        if file.is_note:
            continue
        try:
            for row in read(file):
                found = True
                yield row
        except MissingColumnsError as error:
            unfit.append((file, error))
    if not found:
        raise (
            unfit[0][1]
            if unfit
            else InputError(f"{path} holds no {what}; give a CSV, TSV, xlsx or JSON table with rows.")
        )
    for file, _ in unfit:
        yield Skipped(f"file is not a table of {what}", file.where)
