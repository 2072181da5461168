"""One write transaction, and what the transactions of one command share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, LiteralString, cast

import neo4j

from .keeping.likeness import Likeness
from .shape import Shape

# For a statement that only looks up ids. Its plan never changes, and planning it again, as Neo4j does
# whenever a load has moved the statistics, costs more than running it.
FIXED_PLAN = "CYPHER replan=skip "


@dataclass(slots=True)
class Memory:
    """What a command remembers while it holds the writer lock. A rerun after a kill must not need it."""

    corrected: bool = False  # whether the store has any correction
    suspended: set[str] = field(default_factory=set)  # the corrections that are not to be applied just now
    fresh: set[str] = field(default_factory=set)  # the records that it wrote, with nothing of the user's
    replaced: dict[str, Likeness] = field(default_factory=dict)  # what the records that it changed were
    put_aside: set[str] = field(default_factory=set)  # the keys of the holders and anchors that it made


class Transaction:
    """One write transaction. It may be run again after a transient failure, so it must be repeatable."""

    def __init__(
        self, transaction: neo4j.ManagedTransaction | neo4j.Transaction, shape: Shape, memory: Memory
    ) -> None:
        self._transaction = transaction
        self.shape = shape
        self.memory = memory
        self.changed = False
        self.changed_for_user = False
        self.holds_notes = False  # whether it took a user's notes off a link, to put them back at its end

    def run(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        result = self._transaction.run(cast(LiteralString, cypher), parameters)
        rows = [dict(row.items()) for row in result]
        self.changed |= result.consume().counters.contains_updates
        return rows

    @contextmanager
    def for_user(self) -> Iterator[None]:
        """What changes inside the block is the user's doing, so caches treat it as a write from outside."""
        before, self.changed = self.changed, False
        try:
            yield
        finally:
            self.changed_for_user |= self.changed
            self.changed |= before
