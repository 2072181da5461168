"""Corrections as a table, which loads into another store before or after the corpora that they are about."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, get_args

from ...graph import Store, Transaction, Writer
from ...graph.errors import InputError, LimitError, LoregraphError, NotFoundError
from ...graph.formulas import without_guard
from ...graph.keeping.describing import likeness_of_root, likenesses_of_parts
from ...graph.keeping.enforcing import retract
from ...graph.keeping.families import owners, read_families
from ...graph.keeping.holders import anchor_row, make_anchors, waiting
from ...graph.keeping.likeness import Kind, Likeness
from ...graph.keeping.returning import drop_unused_anchors, return_records, return_shared
from ...graph.keeping.verdicts import Stored, stored_corrections
from ...graph.load import LoadReport
from ...graph.progress import log
from ...graph.saving import checked_target, written_whole
from ...graph.shape import Shape
from ...graph.sources import corpus_name
from ..export import Exported
from ..export.tables import write_csv, write_jsonl
from ..pipeline import Pipeline
from .ends import Claim, End, checked_claim, find_ends
from .questions import PREFIX, TOPIC, login
from .storing import (
    NAMED,
    Correction,
    Record,
    correction_row,
    listed_corrections,
    read_corrections,
    shown,
    touched_records,
    write_corrections,
)

COLUMNS = [*Correction.__annotations__, "known_by"]
MOST_ROWS = 20_000


@dataclass(frozen=True, slots=True)
class KnownBy:
    """How another store finds an end. A part has two likenesses, and the first is its work's."""

    label: str
    likenesses: list[Likeness] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Entry:
    """A row of a table. One that a user typed has no `known_by`, and its `ends` may be names."""

    where: str
    claim: Claim
    record: Record
    ends: list[str]
    names: list[str]
    known_by: list[KnownBy]


def export_corrections(store: Store, file: str | Path, replace: bool) -> Exported:
    path = checked_target(file, replace)
    syntax = "jsonl" if path.suffix.lower() in (".jsonl", ".ndjson") else "csv"
    with Writer(store) as writer:
        rows = writer.trial(_rows)
    with written_whole(path) as stream:
        count = write_jsonl(rows, stream) if syntax == "jsonl" else write_csv(rows, stream, COLUMNS, True)
    return Exported(None, str(path), syntax, None, rows=count)


def load_corrections(
    pipeline: Pipeline,
    paths: Sequence[Path],
    corpus: str | None,
    columns: Mapping[str, str] | None,
    encoding: str,
    dry_run: bool,
) -> list[LoadReport]:
    """`corpus` is this store's name for the corpus that the corrections are about."""
    if not paths:
        raise InputError("Name a table of corrections to load.")
    store, reports = pipeline.store, []
    corpus = None if corpus is None else corpus_name(corpus, "")
    for path, entries in [(path, list(_entries(store.shape, path, columns, encoding))) for path in paths]:
        stored = {each.id: each for each in read_corrections(store)} if store.exists() else {}
        # A correction that is stored has found its ends here, unless it waits for a corpus of another name.
        kept = {id for id, each in stored.items() if all(each.present) or corpus is None}
        new = [
            each for each in entries if each.record.id not in kept or _differs(each, stored[each.record.id])
        ]
        if not dry_run:
            _write(pipeline, new, corpus, {each.record.id for each in entries})
        changed = sum(each.record.id in stored for each in new)
        reports.append(
            LoadReport(
                "corrections", path.name, len(new) - changed, changed, len(entries) - len(new), 0, 0, {}
            )
        )
    if not dry_run and (count := sum(each.status == "waiting" for each in listed_corrections(store))):
        log.warning(
            "%d of the corrections wait for what is not loaded. `loregraph correct list` shows them.", count
        )
    return reports


def _rows(transaction: Transaction) -> list[dict[str, Any]]:
    """The ends are described as the files have them, so the corrections are first taken back."""
    shape, corrections = transaction.shape, stored_corrections(transaction)
    retract(transaction, {each.id for each in corrections})
    ends = owners(transaction, [id for each in corrections for id in each.ends])
    holders = waiting(transaction, get_args(Kind))
    known = {holder.key: holder.likeness for holder in holders}
    parents = {holder.key: holder.owner for holder in holders}
    for family in read_families(
        transaction, list({*ends.values(), *filter(None, parents.values())} - known.keys())
    ):
        known[family.root.id] = likeness_of_root(shape, family)
        for part in (x for x in likenesses_of_parts(shape, family, ends) if x.id in ends):
            known[part.id], parents[part.id] = part, family.root.id

    def known_by(id: str, label: str) -> dict[str, Any]:
        return asdict(KnownBy(label, [known[each] for each in (parents.get(id), id) if each in known]))

    return [
        asdict(shown(shape, each))
        | {
            "value": json.dumps(each.value, ensure_ascii=False) if each.verdict == "set" else None,
            "at": each.order,
            "known_by": None
            if each.ends[0].startswith(NAMED)
            else json.dumps(list(map(known_by, each.ends, each.labels))),
        }
        for each in corrections
    ]


def _entries(shape: Shape, path: Path, columns: Mapping[str, str] | None, encoding: str) -> Iterator[Entry]:
    from ...loaders.files import walk
    from ...loaders.tables import read_table

    fields, now = dict.fromkeys(COLUMNS, ()), datetime.now(UTC)
    rows = (
        row
        for file in walk(path)
        for row in read_table(
            file, fields, required=("verdict", "subject"), columns=columns, encoding=encoding
        )
    )
    for number, row in enumerate(rows):
        if number == MOST_ROWS:
            raise LimitError(f"{path.name} has over {MOST_ROWS:,} corrections. Split it.")
        cells = {name: without_guard(row[name]) for name in COLUMNS}
        try:
            yield _entry(shape, row.where, cells, now + timedelta(microseconds=number))
        except LoregraphError as error:
            raise InputError(f"{row.where}: {error}") from error


def _entry(shape: Shape, where: str, cells: Mapping[str, str], now: datetime) -> Entry:
    from pydantic import TypeAdapter, ValidationError

    claim = checked_claim(shape, cells["verdict"], cells["type"])
    sides = ("subject", "object")[: len(claim.labels)]
    ends, value = [cells[side] for side in sides], cells["value"]
    if not all(ends):
        raise InputError(f"A correction that says {claim.verdict} needs its {' and its '.join(sides)}.")
    with suppress(ValueError, RecursionError):
        value = json.loads(value or "null", parse_constant=str)
    try:
        at = datetime.fromisoformat(cells["at"]) if cells["at"] else now
    except ValueError as error:
        raise InputError(
            f"{cells['at'][:100]!r} is no date. Write it as 2026-03-31, or leave it out."
        ) from error
    try:
        known_by = TypeAdapter(list[KnownBy]).validate_json(cells["known_by"] or "[]")
    except ValidationError:
        known_by = None
    if known_by is None or (known_by and not _is_sound(shape, claim, known_by)):
        raise InputError("The column known_by is damaged. Export it again, or empty that cell.")
    content = repr([claim.verdict, claim.type, claim.relation, ends, value])
    id = cells["id"].removeprefix(PREFIX)[:100] or hashlib.sha256(content.encode()).hexdigest()[:10]
    record = Record(
        PREFIX + id,
        cells["by"] or login(),
        at,
        cells["note"] or None,
        value if claim.verdict == "set" else None,
    )
    return Entry(
        where, claim, record, ends, [cells[f"{side}_name"] or cells[side] for side in sides], known_by
    )


def _is_sound(shape: Shape, claim: Claim, known_by: Sequence[KnownBy]) -> bool:
    """Whether each end has a label that the correction can take, and likenesses that agree with it."""
    works = {x.label for each in known_by for x in each.likenesses if x.kind == "record"}
    return len(known_by) == len(claim.labels) and all(
        each.label in shape.labels
        and not shape.labels[each.label].internal
        and (claim.verdict == "set" or each.label in (*labels, *works) or "Concept" in labels)
        and (claim.verdict != "merge" or each.label == known_by[0].label in labels)
        and len(each.likenesses) <= 2
        and all(0 <= x.rank < x.twins for x in each.likenesses)
        and all(x.label == each.label for x in each.likenesses[-1:])
        for each, labels in zip(known_by, claim.labels, strict=True)
    )


def _differs(entry: Entry, stored: Stored) -> bool:
    claim, record = entry.claim, entry.record
    said = (claim.verdict, claim.type, claim.relation, record.value, record.note)
    return said != (stored.verdict, stored.type, stored.relation, stored.value, stored.note)


def _write(pipeline: Pipeline, entries: Sequence[Entry], corpus: str | None, ids: set[str]) -> None:
    """All of `ids` are followed up, so that loading a table again finishes an interrupted load."""
    store, anchors = pipeline.store, {}

    def anchored(likenesses: Sequence[Likeness]) -> str | None:
        """The id of the anchor that stands for the last of these, which is a part of the one before."""
        if not likenesses:
            return None
        likeness, key = likenesses[-1], tuple(likenesses)
        if corpus and likeness.kind == "record":
            likeness = replace(likeness, id=f"{corpus}/{likeness.key}")
        if key not in anchors:
            anchors[key] = likeness, anchor_row(likeness, anchored(likenesses[:-1]))
        return anchors[key][1]["id"]

    def ends_of(entry: Entry) -> list[End]:
        ends = []
        for id, name, known in zip(entry.ends, entry.names, entry.known_by, strict=False):
            by_likeness = [each for each in known.likenesses if each.kind != "shared" or each.aliases]
            ends.append(End(anchored(by_likeness) or id, known.label, name, id))
        try:
            return ends or find_ends(store, entry.claim, entry.ends)
        except NotFoundError:
            return [
                End(NAMED + name, labels[0], name, "")
                for name, labels in zip(entry.ends, entry.claim.labels, strict=True)
            ]
        except LoregraphError as error:
            raise InputError(f"{entry.where}: {error}") from error

    def write(rows: list[dict[str, Any]], transaction: Transaction) -> None:
        # The ends are looked for as the files have them, which is how they were described.
        retract(transaction, {each.id for each in stored_corrections(transaction)})
        make_anchors(transaction, [row for _, row in anchors.values()])
        write_corrections(transaction, rows)
        keys = {row["id"] for _, row in anchors.values()}
        for name in {x.id.partition("/")[0] for x, _ in anchors.values() if x.kind == "record"}:
            return_records(transaction, name, only=keys)
        return_shared(transaction)
        drop_unused_anchors(transaction)

    with Writer(store, TOPIC, create=True) as writer:
        rows = [
            correction_row(each.claim, ends_of(each), each.record)
            | dict(zip(("subject", "object"), each.ends, strict=False))
            for each in entries
        ]
        if rows:
            writer.transact(partial(write, rows))
        pipeline.follow(
            writer, touched_records(writer, [each for each in read_corrections(store) if each.id in ids])
        )
