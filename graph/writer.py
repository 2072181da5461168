"""The store's one writer: every change is a transaction made while holding its lock."""

import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any, LiteralString, Self, TypeVar, cast

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from .batches import sized
from .errors import StoreError
from .keeping import settling
from .keeping.enforcing import enforce, retract
from .keeping.notes import return_notes
from .keeping.rewriting import before_relinking, discard, discard_links, seal
from .keeping.verdicts import stored_corrections
from .keeping.withheld import withheld_ends
from .progress import log
from .store import Store
from .transaction import FIXED_PLAN, Memory, Transaction

T = TypeVar("T")

STORE = FIXED_PLAN + "MATCH (store:Loregraph {id: 'loregraph:store'})"
# Loregraph counts its own commits, so that `State` can work out how many came from other clients.
COUNT = "SET store.commits = coalesce(store.commits, 0) + 1"
RENEW = f"{STORE} SET store += $new, store.commits = store.commits - $outside"
BEGIN = f"""{STORE} {COUNT}, store.writer = $token
RETURN EXISTS {{ (:Correction) }} AS corrected, EXISTS {{ (:KeptAside|Anchor) }} AS waiting"""
INDEX_SECONDS = 3600


class Writer:
    """Holds the writer lock inside a `with` block, waiting for it if need be.

    The lock is an open transaction on the lock node, so Neo4j frees it when its holder dies. A holder
    that loses its connection might live on, so each transaction also checks that it is still the writer.
    Changes renew the revision of `topic` (see `State.revision`); the empty topic stands for everything.

    Each transaction that changes something ends by applying the user's corrections. `kept_aside` names the
    nodes and links whose additions found no place, once the block has ended.
    """

    def __init__(self, store: Store, topic: str = "", create: bool = False) -> None:
        self.store = store
        self.topic = topic
        self._create = create
        self._token = uuid.uuid4().hex
        self._changed = self._waiting = False
        self.memory = Memory()
        self.kept_aside: list[str] = []

    def __enter__(self) -> Self:
        self.store.open(self._create)
        with ExitStack() as held:
            session = held.enter_context(self.store.session("WRITE"))
            lock = session.begin_transaction(timeout=0)
            held.callback(self._release, lock)
            self.store.writers.add(self)
            held.callback(self.store.writers.discard, self)
            notice = threading.Timer(3, log.info, ["Waiting for another command to finish writing"])
            notice.start()
            try:
                lock.run("MATCH (lock:Loregraph {id: 'loregraph:lock'}) SET lock.held = true").consume()
            finally:
                notice.cancel()
            with self.store.session("WRITE") as other:
                self.memory.corrected, self._waiting = other.run(BEGIN, token=self._token).single(strict=True)
            self._held = held.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._held:
            if kind is None and self._changed and (self._waiting or self.memory.put_aside):
                self.transact(settling.settle)
                self.kept_aside = self.transact(settling.still_aside)
                settling.tell_aside(self.kept_aside)
            if kind is None:  # the server may be gone by now; the next writer replaces the token
                with suppress(StoreError), self.store.session("WRITE") as session:
                    query = f"{STORE} WHERE store.writer = $token {COUNT} REMOVE store.writer"
                    session.run(query, token=self._token).consume()

    def transact(self, work: Callable[[Transaction], T], topic: str | None = None) -> T:
        """Run `work` in one transaction. `topic` overrides the writer's."""
        revision = f"revision_{self.topic if topic is None else topic}"

        def fenced(raw: neo4j.ManagedTransaction) -> T:
            # Writing to the node first locks it, so the token cannot change before this commits.
            check = f"{STORE} {COUNT} RETURN store.writer"
            if raw.run(check).value() != [self._token]:
                raise StoreError("This command lost the writer lock to another. Run it again.")
            transaction = Transaction(raw, self.store.shape, self.memory)
            result = work(transaction)
            if transaction.changed and self.memory.corrected:
                enforce(transaction)
            if transaction.holds_notes:
                return_notes(transaction)
            if transaction.changed:
                self._changed = True
                raw.run(
                    RENEW, new={revision: uuid.uuid4().hex[:16]}, outside=int(transaction.changed_for_user)
                ).consume()
            return result

        with self.store.session("WRITE") as session:
            return session.execute_write(fenced)

    def run(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """One statement as one transaction."""
        return self.transact(lambda transaction: transaction.run(cypher, **parameters))

    def repeat(self, cypher: str, /, **parameters: Any) -> None:
        """Run a statement that does a LIMITed share of some work, until it changes nothing."""

        def changes(transaction: Transaction) -> bool:
            transaction.run(cypher, **parameters)
            return transaction.changed

        while self.transact(changes):
            pass

    def relink(self, ids: Sequence[str], mark: str, cypher: str, /, **parameters: Any) -> None:
        """Run a statement that replaces links of `mark` from these nodes. Users' notes stay on them."""

        def work(transaction: Transaction) -> None:
            before_relinking(transaction, ids, [mark])
            transaction.run(cypher, **parameters)

        self.transact(work)

    def trial(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in a transaction that is then rolled back."""
        with self.store.session("WRITE") as session, closing(session.begin_transaction(timeout=0)) as raw:
            return work(Transaction(raw, self.store.shape, Memory(corrected=self.memory.corrected)))

    def sweep(self, cypher: str, /, **parameters: Any) -> None:
        """Delete what a query finds, until it finds nothing. What a user added to it is kept aside.

        The query returns a LIMITed list of the ids of `nodes`, none of them in `$spared`, or a list of the
        element ids of `links`.
        """

        def delete(transaction: Transaction) -> bool:
            (found,) = transaction.run(cypher, spared=withheld_ends(transaction), **parameters)
            discard(transaction, found.get("nodes", ()))
            discard_links(transaction, found.get("links", ()))
            return any(found.values())

        while self.transact(delete):
            pass

    def seal(self, corpus: str | None) -> None:
        """Seal the shared nodes, and the records of a corpus or of all, that have no seal yet."""
        rows = self.transact(lambda transaction: settling.unsealed(transaction, corpus))
        for batch in sized(rows, lambda row: row["size"], settling.SEALED_AT_ONCE):
            ids = [row["id"] for row in batch]
            self.transact(lambda transaction, ids=ids: seal(transaction, ids), "seals")
            self.memory.fresh.difference_update(ids)

    @contextmanager
    def uncorrected(self, label: str) -> Iterator[None]:
        """Take back the corrections of nodes with this label, while the block works those nodes out anew."""

        def suspend(transaction: Transaction) -> None:
            self.memory.suspended = {
                each.id for each in stored_corrections(transaction) if label in each.labels
            }
            retract(transaction, self.memory.suspended)

        if self.memory.corrected:
            self.transact(suspend)
        yield
        if self.memory.suspended:
            self.memory.suspended = set()
            self.transact(lambda transaction: (settling.settle(transaction), enforce(transaction)))

    @contextmanager
    def on(self, topic: str) -> Iterator[None]:
        """Let the changes made inside the block renew another topic's revision."""
        before, self.topic = self.topic, topic
        try:
            yield
        finally:
            self.topic = before

    def change_index(self, statement: str) -> None:
        """Run `CREATE … INDEX` or `DROP INDEX`. Not for the label `Loregraph`, which the lock holds."""
        with self.store.session("WRITE") as session:
            if session.run(cast(LiteralString, statement)).consume().counters.indexes_added:
                session.run("CALL db.awaitIndexes($seconds)", seconds=INDEX_SECONDS).consume()

    @staticmethod
    def _release(lock: neo4j.Transaction) -> None:
        with suppress(DriverError, Neo4jError):  # a lost connection has freed it already
            lock.close()
