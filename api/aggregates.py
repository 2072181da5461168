"""Data that is computed from many records at once and stored for Cypher, such as the learnt vectors."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from ..graph import State, Store, Writer
from ..graph.progress import log
from ..graph.writer import STORE


@dataclass(frozen=True, slots=True)
class Aggregate:
    """One kind of derived data, and when to refresh it.

    `run` refreshes it, once at the end of a command that has changed a corpus of these `kinds`. The store
    remembers the revision of those kinds, and of the further `topics`, at which it last ran.
    """

    name: str  # as a notice calls it
    run: Callable[[Writer], None]
    kinds: tuple[str, ...]
    topics: tuple[str, ...]
    property: str  # where it is stored; a named query that mentions this property depends on it
    prefixes: tuple[str, ...]  # of the ids of the shared nodes whose corrections concern it

    def stamp(self, state: State) -> dict[str, str]:
        return {f"aggregate_{self.property}": state.own_revision(*self.kinds, *self.topics)}

    def is_due(self, state: State) -> bool:
        return not self.stamp(state).items() <= state.properties.items()

    def concerns(self, state: State, ids: Iterable[str]) -> bool:
        corpora = tuple(f"{name}/" for name, each in state.corpora.items() if each.kind in self.kinds)
        return any(id.startswith((*corpora, *self.prefixes)) for id in ids)


def refresh(writer: Writer, aggregates: Iterable[Aggregate]) -> None:
    with writer.on("aggregates"):
        for aggregate in aggregates:
            aggregate.run(writer)
            if aggregate.is_due(state := writer.store.state()):
                writer.run(f"{STORE} SET store += $stamp", stamp=aggregate.stamp(state))


def refresh_after(store: Store, aggregates: Sequence[Aggregate], kind: str) -> None:
    """After a load or a removal of that kind."""
    if due := [each for each in aggregates if kind in each.kinds and each.is_due(store.state())]:
        with Writer(store, "aggregates") as writer:
            refresh(writer, due)


def behind(state: State, aggregates: Collection[Aggregate], query: str) -> str | None:
    """What the answer of a named query must say, if it rests on something that is out of date."""
    loaded = {corpus.kind for corpus in state.corpora.values()}
    for each in aggregates:
        if each.property in query and loaded.intersection(each.kinds) and each.is_due(state):
            log.warning("%s", notice := f"The {each.name} are out of date. Run `loregraph enrich`.")
            return notice
    return None
