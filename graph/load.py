"""How every source is loaded and removed, such that a kill at any point does no harm."""

import hashlib
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, TypeVar

from pydantic_core import PydanticSerializationError, to_json

from .batches import batched, worked_ahead
from .errors import InputError, LimitError, RefusedError
from .keeping.returning import return_records
from .keeping.rewriting import before_replacing, discard
from .progress import log, progress
from .records import Skipped
from .sources import Source, StoredSource, identify, mark, stored_sources
from .store import Store
from .transaction import FIXED_PLAN, Transaction
from .understood import listening
from .writer import Writer

KEY_LENGTH = 1000  # an indexed value may have about 8 kB
LOOKUP_BATCH = 10_000
HASHES = """
MATCH (record:Record {loregraph_source: $source}) WHERE record:Loregraph
RETURN record.id AS id, record.loregraph_hash AS hash, coalesce(record.loregraph_size, 1) AS size"""
TAKEN = """
UNWIND $ids AS id MATCH (record:Loregraph {id: id})
RETURN id, record.loregraph_hash AS hash, record.loregraph_source AS source"""
# `source` and `hash` are copies of the marks for users to read. A value that a user has put there stays.
STAMP = f"""{FIXED_PLAN}
UNWIND $rows AS row MERGE (record:Loregraph {{id: row[0]}})
SET record:Record,
    record.source = CASE WHEN record.source <> record.loregraph_source THEN record.source ELSE $source END,
    record.hash = CASE WHEN record.hash <> record.loregraph_hash THEN record.hash ELSE row[1] END
SET record.loregraph_source = $source, record.loregraph_hash = row[1], record.loregraph_seal = null"""
DELETE = FIXED_PLAN + "UNWIND $ids AS id MATCH (record:Loregraph {id: id}) DETACH DELETE record"


class Record(Protocol):
    """A frozen dataclass of JSON's types and tuples (no sets: their order would change its hash)."""

    @property
    def key(self) -> str: ...


R = TypeVar("R", bound=Record)
Reader = Callable[[], Iterable[R | Skipped]]


class Sink(ABC, Generic[R]):
    """How records of one kind become graph.

    The load itself makes and deletes one node a record, `(:Loregraph:Record {id})`.
    The sink gives that node its labels and properties, and writes and clears all that hangs on it.
    """

    batch_size = 500
    version = "1"  # part of each hash: change it, and the next load writes every record anew

    def size(self, record: R) -> int | None:
        """How many statements a record holds, if it is a bundle of them. A report then counts those."""

    def setup(self, writer: Writer) -> None:
        """Make indexes and vector spaces, before the first batch."""

    def batches(self, records: Iterable[R]) -> Iterator[list[R]]:
        """The records of each transaction."""
        return batched(records, self.batch_size)

    def prepare(self, records: Sequence[R]) -> Any:
        """The rows to write for a batch. It runs ahead on another thread, outside any transaction."""
        return records

    @abstractmethod
    def write(self, transaction: Transaction, source: Source, batch: Any) -> None:
        """Write what `prepare` gave. The records' nodes exist, and have been cleared."""

    @abstractmethod
    def clear(self, transaction: Transaction, ids: list[str]) -> None:
        """Delete what hangs on these records, which have changed or vanished."""


@dataclass(frozen=True, slots=True)
class FollowUp:
    """What keeps the inferred facts in step with a load or a removal.

    `forget` deletes what was inferred from records that have changed or vanished. `settle` enriches, sweeps
    and links once the records are in; it is told whether anything may have been deleted. `is_due` says
    whether there is something to settle even though no record has changed.
    """

    forget: Callable[[Transaction, list[str]], None]
    settle: Callable[[Writer, bool], None]
    is_due: Callable[[], bool]


@dataclass(frozen=True, slots=True)
class Mode:
    """A load may `replace` a source of the same name. A `dry_run` only reports what it would do."""

    replace: bool = False
    dry_run: bool = False


@dataclass(frozen=True, slots=True)
class LoadReport:
    """What a load did. `why` counts the skipped records by reason, and says where the first one is.

    `understood` says by topic what was found in the source, and `doubts` which readings may be wrong.
    `kept_aside` counts the nodes and links that are gone, and whose additions by the user were kept.
    """

    corpus: str
    source: str
    added: int
    changed: int
    unchanged: int
    removed: int
    skipped: int
    why: dict[str, int]
    understood: dict[str, str] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    kept_aside: int = 0


@dataclass(slots=True)
class _Survey:
    hashes: dict[str, str] = field(default_factory=dict)  # by record id
    sizes: dict[str, int] = field(default_factory=dict)  # of those that are bundles
    skipped: Counter[str] = field(default_factory=Counter)
    first: dict[str, str] = field(default_factory=dict)

    def skip(self, reason: str, where: str) -> None:
        self.skipped[reason] += 1
        self.first.setdefault(reason, where)

    def why(self) -> dict[str, int]:
        return {f"{reason} (first: {self.first[reason]})": n for reason, n in self.skipped.most_common()}


@dataclass(frozen=True, slots=True)
class _Plan:
    """How a source differs from what the store has of it. Hashes and sizes are by record id."""

    source: Source
    before: StoredSource | None
    stored: dict[str, str]
    stored_sizes: dict[str, int]
    pending: dict[str, str]
    vanished: list[str]


def load(
    store: Store, source: Source, read: Reader[R], sink: Sink[R], follow_up: FollowUp, mode: Mode
) -> LoadReport:
    """Make the graph hold exactly what `read` yields for `source`.

    `read` is called twice: a bad file fails in the first pass, before anything is written.
    """
    survey = _survey(source, read, sink)
    if mode.dry_run:
        if store.exists():
            return _report(_plan(store, source, survey, mode), survey)
        return _report(_Plan(source, None, {}, {}, survey.hashes, []), survey)
    # The first pass has reported what the readers understood, so the second pass's notes are dropped.
    with Writer(store, source.kind, create=True) as writer, listening():
        plan = _plan(store, source, survey, mode)
        source, before = plan.source, plan.before
        resumed = bool(before and not before.complete)
        if plan.pending or plan.vanished or resumed or not before or follow_up.is_due():
            with _unfinished(writer, [source]):
                if plan.pending:
                    sink.setup(writer)
                    _write(writer, source, read, sink, follow_up, plan.pending, plan.stored)
                _delete(writer, sink, follow_up, plan.vanished)
                writer.transact(lambda transaction: return_records(transaction, source.corpus))
                mark(writer, source, "written")
                changed = any(id in plan.stored for id in plan.pending)
                follow_up.settle(writer, bool(changed or plan.vanished or resumed))
                mark(writer, source, "complete")
        elif before.source != source:
            mark(writer, source, "complete")
    return replace(_report(plan, survey), kept_aside=len(writer.kept_aside))


def _plan(store: Store, source: Source, survey: _Survey, mode: Mode) -> _Plan:
    siblings = stored_sources(store, source.corpus)
    source = identify(source, siblings, mode.replace)
    before = next((entry for entry in siblings if entry.source.id == source.id), None)
    rows = list(store.stream(HASHES, source=source.id))
    stored = {row["id"]: row["hash"] for row in rows}
    if len(siblings) > bool(before):
        stored |= _taken_over(store, survey, stored, mode.replace)
    pending = {id: digest for id, digest in survey.hashes.items() if stored.get(id) != digest}
    vanished = [id for id in stored if id not in survey.hashes]
    return _Plan(source, before, stored, {row["id"]: row["size"] for row in rows}, pending, vanished)


def _report(plan: _Plan, survey: _Survey) -> LoadReport:
    """In a bundle that has changed, the statements beside a changed one count as changed too."""
    replaced = [id for id in plan.pending if id in plan.stored]
    written = sum(survey.sizes.get(id, 1) for id in plan.pending)
    cleared = sum(plan.stored_sizes.get(id, 1) for id in (*replaced, *plan.vanished))
    changed = min(written, cleared) if survey.sizes else len(replaced)
    return LoadReport(
        corpus=plan.source.corpus,
        source=plan.source.name,
        added=written - changed,
        changed=changed,
        unchanged=sum(survey.sizes.get(id, 1) for id in survey.hashes) - written,
        removed=cleared - changed,
        skipped=survey.skipped.total(),
        why=survey.why(),
    )


def unload(writer: Writer, sources: list[Source], sink: Sink[Any], follow_up: FollowUp) -> None:
    """Remove a corpus, given all its sources. It is incomplete until it is gone."""
    with _unfinished(writer, sources):
        for source in sources:
            ids = [row["id"] for row in writer.store.stream(HASHES, source=source.id)]
            _delete(writer, sink, follow_up, ids, for_good=True)
        follow_up.settle(writer, True)
        ids = [sources[0].corpus_id, *(source.id for source in sources)]
        writer.transact(lambda transaction: discard(transaction, ids))
    writer.store.derived.clear()


@contextmanager
def _unfinished(writer: Writer, sources: list[Source]) -> Iterator[None]:
    for source in sources:
        mark(writer, source, "changing")
    try:
        yield
    except BaseException:
        log.info("Corpus %s is left incomplete. Run the same command again to finish.", sources[0].corpus)
        raise


def _hash(record: Record, sink: Sink[Any]) -> str:
    try:
        return hashlib.sha256(sink.version.encode() + to_json(record, bytes_mode="base64")).hexdigest()[:32]
    except PydanticSerializationError as error:
        raise InputError(f"Record {record.key!r} cannot be stored ({error}). Mend it in the file.") from error


def _survey(source: Source, read: Reader[R], sink: Sink[R]) -> _Survey:
    survey = _Survey()
    with progress(f"Checking {source.name}") as bar:
        for record in read():
            bar.update()
            if isinstance(record, Skipped):
                survey.skip(record.reason, record.where)
                continue
            if len(record.key) > KEY_LENGTH:
                raise LimitError(f"{source.name} has an id of over {KEY_LENGTH} characters. Shorten it.")
            id, digest = source.record_id(record.key), _hash(record, sink)
            if id not in survey.hashes:
                survey.hashes[id] = digest
                if (size := sink.size(record)) is not None:
                    survey.sizes[id] = size
            elif survey.hashes[id] == digest:
                survey.skip("repeats an earlier record", record.key)
            else:
                raise InputError(
                    f"{source.name} gives the id {record.key} to two records. Change one of them."
                )
    if not survey.hashes:
        reasons = "; ".join(f"{count} skipped: {reason}" for reason, count in survey.why().items())
        raise InputError(
            f"{source.name} holds no {source.kind} ({reasons or 'it is empty'}). Check the path."
        )
    return survey


def _taken_over(store: Store, survey: _Survey, stored: dict[str, str], may_replace: bool) -> dict[str, str]:
    """The records whose ids another source of the corpus holds, with a hash that has them written anew."""
    taken: dict[str, str] = {}
    for ids in batched([id for id in survey.hashes if id not in stored], LOOKUP_BATCH):
        for row in store.read(TAKEN, ids=ids):
            other = row["source"].partition("/")[2]
            if may_replace:
                taken[row["id"]] = ""
            elif survey.hashes.pop(row["id"]) == row["hash"]:
                survey.skip(f"already loaded from {other}", row["id"])
            else:
                raise RefusedError(
                    f"{row['id']} was loaded from {other}, and differs there. "
                    "Add --replace to overwrite such records, or name another corpus with --corpus."
                )
    return taken


def _write(
    writer: Writer,
    source: Source,
    read: Reader[R],
    sink: Sink[R],
    follow_up: FollowUp,
    pending: dict[str, str],
    stored: dict[str, str],
) -> None:
    def wanted() -> Iterator[R]:
        left = dict(pending)
        for record in read():
            if not isinstance(record, Skipped) and (id := source.record_id(record.key)) in left:
                if left[id] != _hash(record, sink):
                    break
                del left[id]
                yield record
        if left:
            raise InputError(f"{source.name} changed while it was being loaded. Load it again.")

    with progress(f"Loading {source.name}", len(pending)) as bar:
        for records, batch in worked_ahead(sink.prepare, sink.batches(wanted()), 1):
            ids = [source.record_id(record.key) for record in records]

            def replace_records(transaction: Transaction, ids: list[str] = ids, batch: Any = batch) -> None:
                if old := [id for id in ids if id in stored]:
                    before_replacing(transaction, old)
                    follow_up.forget(transaction, old)
                    sink.clear(transaction, old)
                transaction.run(STAMP, source=source.id, rows=[(id, pending[id]) for id in ids])
                sink.write(transaction, source, batch)

            writer.transact(replace_records)
            writer.memory.fresh.update(ids)
            bar.update(len(ids))


def _delete(
    writer: Writer, sink: Sink[Any], follow_up: FollowUp, ids: list[str], for_good: bool = False
) -> None:
    with progress("Removing", len(ids)) as bar:
        for batch in batched(ids, sink.batch_size):

            def delete_records(transaction: Transaction, batch: list[str] = batch) -> None:
                before_replacing(transaction, batch, for_good)
                follow_up.forget(transaction, batch)
                sink.clear(transaction, batch)
                transaction.run(DELETE, ids=batch)

            writer.transact(delete_records)
            bar.update(len(batch))
