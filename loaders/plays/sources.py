"""The plays in a file, a folder or an archive."""

from collections.abc import Iterator
from pathlib import Path

from ...graph.errors import LimitError
from ...graph.records import Skipped
from ...graph.records.plays import Play
from ..files import InputFile, file_keys, walk
from ..xmlfiles import parse_xml
from .fountain import read_fountain
from .script import read_script
from .summary import summarise
from .tei import read_tei_file

TEI_SUFFIXES = (".xml", ".tei")
FOUNTAIN_SUFFIXES = (".fountain", ".spmd")
SUFFIXES = (*TEI_SUFFIXES, *FOUNTAIN_SUFFIXES, ".txt", ".text", ".md")


def read_plays(path: Path, encoding: str = "utf-8") -> Iterator[Play | Skipped]:
    keys = file_keys(file.name for file in walk(path, SUFFIXES))
    for file in walk(path, SUFFIXES):
        if not file.is_note:
            yield from _read_file(file, keys[file.name], encoding)


def _read_file(file: InputFile, key: str, encoding: str) -> Iterator[Play | Skipped]:
    text = None if file.suffix in TEI_SUFFIXES else file.text(encoding)
    if text is not None and not text.lstrip().startswith(("<?xml", "<TEI")):
        records = (read_fountain if file.suffix in FOUNTAIN_SUFFIXES else read_script)(text, key, file.name)
    else:
        records = read_tei_file(parse_xml(file), key, file.name)
    try:
        for record in records:
            if isinstance(record, Play):
                summarise(record, file.name)
            yield record
    except LimitError as error:
        raise LimitError(f"{file.where} cannot be loaded: {error}.") from None
