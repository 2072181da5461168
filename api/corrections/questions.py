"""`Loregraph.correct`: adding, denying, merging and setting facts, for good."""

import getpass
import uuid
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from ...graph import Transaction, Writer
from ...graph.errors import NotFoundError
from ...graph.frames import tabular
from ...graph.keeping.enforcing import retract
from ...graph.keeping.returning import drop_unused_anchors
from ...graph.keeping.rewriting import discard
from ...graph.progress import log
from ..pipeline import Pipeline
from .ends import checked_claim, find_ends, linked
from .storing import (
    Correction,
    Record,
    correction_row,
    listed_corrections,
    read_corrections,
    shown,
    touched_records,
    write_corrections,
)

TOPIC = "corrections"
PREFIX = "correction:"


class Corrections:
    """Each end is an id or a name. `work` says where to look for characters and speeches.

    `by` is the user's login unless it is given. `note` says why.
    """

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._store = pipeline.store

    def add(
        self,
        subject: str,
        type: str,
        object: str | int,
        *,
        note: str | None = None,
        by: str | None = None,
        work: str | None = None,
    ) -> Correction:
        """State a link, which then has the method `curated`."""
        return self._correct("add", type, [subject, str(object)], work, note, by)

    def deny(
        self,
        subject: str,
        type: str,
        object: str | int,
        *,
        note: str | None = None,
        by: str | None = None,
        work: str | None = None,
    ) -> Correction:
        """Take a link out of the graph, and keep it out."""
        return self._correct("deny", type, [subject, str(object)], work, note, by)

    def merge(
        self,
        keep: str,
        other: str,
        *,
        note: str | None = None,
        by: str | None = None,
        work: str | None = None,
    ) -> Correction:
        """Make one of two characters, authors, genres or drugs."""
        return self._correct("merge", "", [keep, other], work, note, by)

    def set(
        self,
        subject: str,
        property: str,
        value: Any,
        *,
        note: str | None = None,
        by: str | None = None,
        work: str | None = None,
    ) -> Correction:
        """Give a property a value, or with None keep it empty."""
        return self._correct("set", property, [subject], work, note, by, value)

    def undo(self, id: str) -> Correction:
        """Delete a correction, and bring back what it replaced. The result is the correction as it stood."""
        id = PREFIX + id.strip().removeprefix(PREFIX)

        def delete(transaction: Transaction) -> None:
            with transaction.for_user():
                retract(transaction, [id])
                discard(transaction, [id])
                drop_unused_anchors(transaction)

        with Writer(self._store, TOPIC) as writer:
            found = [each for each in read_corrections(self._store) if each.id == id]
            if not found:
                raise NotFoundError(f"There is no {id[:200]}. `loregraph correct list` lists them.")
            writer.transact(delete)
            self._pipeline.follow(writer, touched_records(writer, found))
        return shown(self._store.shape, found[0])

    @tabular
    def list(self) -> list[Correction]:
        """All corrections, the oldest first."""
        return listed_corrections(self._store)

    def _correct(
        self,
        verdict: str,
        type: str,
        names: Sequence[str],
        work: str | None,
        note: str | None,
        by: str | None,
        value: Any = None,
    ) -> Correction:
        claim = checked_claim(self._store.shape, verdict, type)
        with Writer(self._store, TOPIC) as writer:
            record = Record(new_id(), by or login(), datetime.now(UTC), note, value)
            ends = find_ends(self._store, claim, names, work)
            if verdict == "deny" and not linked(self._store, claim, [ends]):
                log.warning(
                    "%s has no link %s to %s now. The correction keeps out one that would come later.",
                    *(ends[0].name, claim.type, ends[1].name),
                )
            writer.transact(
                lambda transaction: write_corrections(transaction, [correction_row(claim, ends, record)])
            )
            self._pipeline.follow(writer, {end.owner for end in ends})
        return next(each for each in self.list() if each.id == record.id)


def new_id() -> str:
    return PREFIX + uuid.uuid4().hex[:10]


def login() -> str | None:
    with suppress(KeyError, OSError):  # a container's user may have no name
        return getpass.getuser()
    return None
