"""Corrections as users see them, and as they are stored."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from ...graph import Store, Transaction, Writer
from ...graph.errors import AmbiguousError, InputError, LimitError, NotFoundError
from ...graph.keeping.enforcing import retract
from ...graph.keeping.families import owners
from ...graph.keeping.rewriting import rewriting
from ...graph.keeping.verdicts import READ, Stored, Verdict
from ...graph.shape import Shape
from ...queries import cypher
from .ends import Claim, End, checked_claim, find_ends

Status = Literal["applied", "waiting", "superseded"]
NAMED = "name:"  # the id prefix of an end that was given by a name that no node has yet
LONGEST_TEXT = 10_000
LARGEST_NUMBER = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Correction:
    """It is `waiting` while one of its ends is not in the store, or `superseded` by a later one.

    For `set`, `type` is the property. For `merge`, the subject is the node that stays.
    """

    id: str
    verdict: Verdict
    subject: str
    subject_name: str
    type: str | None
    object: str | None
    object_name: str | None
    value: Any
    note: str | None
    by: str | None
    at: str
    status: Status


@dataclass(frozen=True, slots=True)
class Record:
    """Who made a correction, when and why. `value` is what `set` sets."""

    id: str
    by: str | None
    at: datetime
    note: str | None = None
    value: Any = None

    def __post_init__(self) -> None:
        items = self.value if isinstance(self.value, list) else [] if self.value is None else [self.value]
        if len({type(item) for item in items}) > 1 or not all(
            type(x) in (str, int, float, bool) for x in items
        ):
            raise InputError(
                "A value is a text, a number, true, false, null, or a list of one of those kinds."
            )
        if any(isinstance(x, int | float) and not abs(x) <= LARGEST_NUMBER for x in items):
            raise InputError("That number is too large to store. Give it as a text.")
        texts = [self.id, self.by or "", self.note or "", "".join(map(str, items))]
        if max(map(len, texts)) > LONGEST_TEXT:
            raise LimitError(f"A correction's note, name or value may have {LONGEST_TEXT:,} characters.")
        if any(text != text.encode(errors="replace").decode() for text in texts):
            raise InputError("A correction's note, name or value must be valid Unicode. Type it again.")


def correction_row(claim: Claim, ends: Sequence[End], record: Record) -> dict[str, Any]:
    at = record.at.astimezone(UTC)
    words = (claim.verdict, ends[0].name, claim.type, *(end.name for end in ends[1:]))
    return {
        "id": record.id,
        "name": " ".join(filter(None, words))[:200],
        "verdict": claim.verdict,
        "subject": ends[0].id,
        "type": claim.type,
        "relation": claim.relation,
        "object": ends[1].id if ends[1:] else None,
        "value": record.value,
        "note": record.note,
        "by": record.by,
        "at": at.isoformat(timespec="seconds"),
        "loregraph_order": at.isoformat(timespec="microseconds"),
        "loregraph_applied": False,
        **_ends(ends),
    }


def write_corrections(transaction: Transaction, rows: Sequence[Mapping[str, Any]]) -> None:
    """They are applied as the transaction ends. One of the same id is replaced."""
    transaction.memory.corrected = True
    records = list(set(owners(transaction, [id for row in rows for id in row["loregraph_ends"]]).values()))
    transaction.memory.fresh.difference_update(records)
    # An empty rewrite lists the user's own values as theirs, before a merge takes their node out of its seal.
    with rewriting(transaction, records):
        pass
    with transaction.for_user():
        retract(transaction, {row["id"] for row in rows})
        transaction.run(cypher("corrections/_write"), rows=rows)


def touched_records(writer: Writer, corrections: Sequence[Stored]) -> set[str]:
    """The records that these corrections are about, and the ends that belong to none."""
    ids = [id for each in corrections for id in each.ends]
    return set(writer.transact(lambda transaction: owners(transaction, ids)).values())


def find_named_ends(writer: Writer) -> set[str]:
    """Look again for the ends that a table gave only by name. Return the records that this has changed."""
    rows, changed = [], set()
    for each in read_corrections(writer.store) if writer.memory.corrected else ():
        if each.ends[0].startswith(NAMED):
            claim = checked_claim(writer.store.shape, each.verdict, type_with_relation(each) or "")
            with suppress(NotFoundError, AmbiguousError, InputError):
                ends = find_ends(writer.store, claim, each.names)
                rows.append({"id": each.id, **_ends(ends)})
                changed.update(end.owner for end in ends)
    if rows:
        writer.transact(lambda transaction: write_corrections(transaction, rows))
    return changed


def read_corrections(store: Store) -> list[Stored]:
    return [Stored(**row) for row in store.read(READ)]


def listed_corrections(store: Store) -> list[Correction]:
    return [shown(store.shape, each) for each in read_corrections(store)]


def shown(shape: Shape, stored: Stored) -> Correction:
    label = shape.labels.get(stored.labels[-1])
    # A denied place or genre need not be in the store for the denial to hold.
    holds = stored.verdict == "deny" and stored.present == [True, False] and label and label.maker
    return Correction(
        id=stored.id,
        verdict=stored.verdict,
        subject=stored.subject,
        subject_name=stored.names[0],
        type=type_with_relation(stored),
        object=stored.object,
        object_name=stored.names[1] if stored.names[1:] else None,
        value=stored.value,
        note=stored.note,
        by=stored.by,
        at=stored.at,
        status="applied" if stored.acts_on or holds else "superseded" if all(stored.present) else "waiting",
    )


def type_with_relation(stored: Stored) -> str | None:
    return f"{stored.type}:{stored.relation}" if stored.relation else stored.type


def _ends(ends: Sequence[End]) -> dict[str, list[str]]:
    return {
        "loregraph_ends": [end.id for end in ends],
        "loregraph_labels": [end.label for end in ends],
        "loregraph_names": [end.name for end in ends],
    }
