"""Reads whatever drug files a path holds, telling the formats apart by suffix and root element."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from ...graph.errors import InputError, LimitError
from ...graph.records import Skipped
from ...graph.records.drugs import DrugDocument, DrugEntry, split_sentences
from ...graph.understood import doubt, note
from ..files import InputFile, file_keys, walk
from ..tables import TABLE_SUFFIXES, MissingColumnsError
from ..xmlfiles import Element, stream_xml
from .annotation import placement
from .brat import Standoff, read_brat
from .ddi import read_ddi
from .orange_book import ORANGE_BOOK_START, read_orange_book
from .pubmed import PUBMED_ROOTS, PUBMED_TAGS, TAGGED_START, Citations
from .rxnorm import RxNorm
from .spl import SPL_ROOT, Label, read_label
from .vocabulary import read_vocabulary

TEXT_SUFFIXES = (".txt", ".text", ".md", ".nbib")
SUFFIXES = (".xml", ".ann", ".rrf", *TEXT_SUFFIXES, *TABLE_SUFFIXES)
MAX_TEXT_CHARS = 10_000_000  # a document is written in one transaction
RXNORM_NOTE = re.compile(r"(?:^|/)(?:readme[^/]*$|scripts/)", re.I)  # what its archive holds beside the data
ENTRY_WORDS = {"brand": "brands", "group": "classes", "drug": "drugs", "drug_n": "drugs", None: "entries"}
ANNOTATION_WORDS = {"none": "not annotated", "names": "names annotated", "pairs": "pairs annotated"}

DrugRecord = DrugDocument | DrugEntry


def read_drugs(
    path: Path, columns: Mapping[str, str] | None = None, encoding: str = "utf-8"
) -> Iterator[DrugRecord | Skipped]:
    for record in _read_files(path.expanduser(), columns, encoding):
        if isinstance(record, DrugEntry):
            note("names", f"{ENTRY_WORDS[record.kind]} from {record.origin.replace('table', 'a table')}", 1)
        elif isinstance(record, DrugDocument):
            split = f" for {record.split}ing" if record.split else ""
            note("documents", f"{record.origin}, {ANNOTATION_WORDS[record.annotation]}{split}", 1)
            for product in record.products:
                if product.ingredients:
                    note("brands of labels", f"{product.name} is {' with '.join(product.ingredients)}")
        yield record


def _read_files(
    path: Path, columns: Mapping[str, str] | None, encoding: str
) -> Iterator[DrugRecord | Skipped]:
    standoffs, keys = _annotations_and_keys(path, encoding)
    has_rxnorm = any(name.lower().endswith(".rrf") for name in keys)
    if path.suffix.lower() == ".ann" and path.is_file():
        path = path.with_suffix(".txt")
    labels: dict[str, Label] = {}
    citations, rxnorm = Citations(), RxNorm()
    for file in walk(path, SUFFIXES):
        key = keys.get(file.name, file.stem)
        if file.suffix == ".ann":
            continue
        if file.suffix == ".xml":
            for record in _read_xml(path, file, key, citations):
                if not isinstance(record, Label):
                    yield record
                elif record.version >= labels.get(record.document.key, record).version:
                    labels[record.document.key] = record
        elif file.suffix == ".rrf":
            yield from rxnorm.add(file, encoding)
        elif standoff := file.suffix == ".txt" and standoffs.pop(_path_without_suffix(file), None):
            yield from read_brat(
                file.text(encoding, keep_newlines=True), standoff, key, placement(path, file)
            )
        elif file.is_note or (has_rxnorm and RXNORM_NOTE.search(file.name)):
            yield Skipped("file is about the data", file.where)
        elif file.suffix in TEXT_SUFFIXES and not columns:
            yield from _read_text(file, key, encoding, citations)
        else:
            yield from _read_table(file, key, columns or {}, encoding)
    for standoff in standoffs.values():
        raise InputError(f"{standoff.where} has no .txt file beside it; Brat's offsets point into that text.")
    yield from citations.documents()
    yield from rxnorm.entries()
    for label in labels.values():
        yield from _label_records(label.document)


def _annotations_and_keys(path: Path, encoding: str) -> tuple[dict[str, Standoff], dict[str, str]]:
    """Brat's annotations, which an archive may hold before or after their texts, and a key for each file."""
    beside = path.with_suffix(".ann") if path.suffix.lower() == ".txt" else path
    standoffs, names = {}, []
    for file in walk(beside if beside.is_file() else path, SUFFIXES):
        if file.suffix == ".ann":
            standoffs[_path_without_suffix(file)] = Standoff(file.where, file.text(encoding))
        else:
            names.append(file.name)
    return standoffs, file_keys(names)


def _path_without_suffix(file: InputFile) -> str:
    return f"{file.name.rpartition('/')[0]}/{file.stem}"


def _read_text(
    file: InputFile, key: str, encoding: str, citations: Citations
) -> Iterator[DrugRecord | Skipped]:
    text = file.text(encoding)
    if TAGGED_START.match(text):
        yield from citations.add_tagged(text.split("\n"), file.where)
    elif ORANGE_BOOK_START.match(text):
        yield from read_orange_book(text.split("\n"), file.where)
    elif len(text) > MAX_TEXT_CHARS:
        raise LimitError(f"{file.where} has over {MAX_TEXT_CHARS:,} characters; give one document a file.")
    elif sentences := tuple(split_sentences(text)):
        if _looks_like_table(text):
            doubt(
                f"{file.where} was read as prose, but looks like a table; end its name in .csv if it is one."
            )
        yield DrugDocument(key, file.stem, sentences)
    else:
        yield Skipped("file is empty", file.where)


def _looks_like_table(text: str) -> bool:
    """Whether its first lines all have as many of one separator."""
    lines = [line for line in text[:10_000].split("\n")[:-1] if line.strip()][:10]
    counts = ({line.count(separator) for line in lines} for separator in "\t|~;,")
    return len(lines) > 2 and any(len(found) == 1 and found != {0} for found in counts)


def _read_xml(
    path: Path, file: InputFile, key: str, citations: Citations
) -> Iterator[DrugDocument | Label | Skipped]:
    for element in stream_xml(file, PUBMED_TAGS):
        if element.tag in (*PUBMED_TAGS, *PUBMED_ROOTS):
            yield from citations.add_xml(element, file.where)
        else:
            yield from _read_root(element, path, file, key)


def _read_root(
    root: Element, path: Path, file: InputFile, key: str
) -> Iterator[DrugDocument | Label | Skipped]:
    if root.tag == SPL_ROOT:
        yield read_label(root, key)
    elif any(document.find("{*}sentence") is not None for document in root.iter("{*}document")):
        yield from read_ddi(root, file, key, placement(path, file))
    elif file.named:
        raise InputError(
            f"{file.where} is XML, but not DDI-2013, an FDA label (SPL) or PubMed; check the file."
        )
    else:
        yield Skipped("XML is not DDI-2013, an FDA label or PubMed", file.where)


def _read_table(
    file: InputFile, key: str, columns: Mapping[str, str], encoding: str
) -> Iterator[DrugEntry | Skipped]:
    """Two tables of a folder may both have a row for a drug, so there the file is part of the key."""
    try:
        for record in read_vocabulary(file, columns, encoding):
            if isinstance(record, Skipped) or file.named or record.origin == "DrugBank":
                yield record
            else:
                yield replace(record, key=f"{key}/{record.key}")
    except MissingColumnsError:
        if file.named:
            raise
        yield Skipped("table has no column of drug names", file.where)


def _label_records(document: DrugDocument) -> Iterator[DrugRecord | Skipped]:
    """A label that says nothing of interactions still tells what its brand contains."""
    if document.sentences:
        yield document
        return
    yield Skipped("label has no drug interactions section", document.title)
    yield from (replace(p, key=f"{document.key}/{p.key}") for p in document.products if p.kind == "brand")
