"""The part of the drug network that a change to some names can reach."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ...graph import Store
from ...graph.batches import batched
from ...graph.records.drugs import DrugEntry, DrugKind
from ...queries import cypher
from .background import background_entries
from .names import keys_of
from .network import Link
from .stored import as_entry

KEY_INDEX = """CREATE FULLTEXT INDEX loregraph_drug_keys IF NOT EXISTS FOR (n:Mention|DrugEntry|Drug)
    ON EACH [n.loregraph_keys, n.keys] OPTIONS {indexConfig: {`fulltext.analyzer`: 'keyword'}}"""
KEYS_AT_ONCE = 400  # Lucene takes 1,024 clauses, and each key makes two


@dataclass(slots=True)
class Scope:
    """Some keys of names, or None for all, with everything that the store says of them.

    `mentions` has the ids for each name, kind and present drug, and `digests` the state of each stored drug.
    """

    keys: set[str] | None
    entries: dict[str, DrugEntry] = field(default_factory=dict)
    mentions: dict[tuple[str, DrugKind, str | None], list[str]] = field(default_factory=dict)
    relations: dict[Link, int] = field(default_factory=dict)
    digests: dict[str, str | None] = field(default_factory=dict)

    def __contains__(self, key: str) -> bool:
        return self.keys is None or key in self.keys

    def mention_counts(self) -> Counter[tuple[str, DrugKind]]:
        counts: Counter[tuple[str, DrugKind]] = Counter()
        for (name, kind, _), ids in self.mentions.items():
            counts[name, kind] += len(ids)
        return counts


def read_scope(store: Store, keys: set[str] | None) -> Scope:
    """Read what the store has for these keys, and for every name that can affect which drugs they are."""
    scope, new = Scope(keys), keys
    while True:
        found = _search(store, new)
        entries = [as_entry(values) for values in found["entries"]]
        scope.entries |= {entry.key: entry for entry in entries}
        # A search for a document's subject finds one mention of its brand, and another search all of them.
        for name, kind, drug, ids in found["mentions"]:
            scope.mentions[name, kind, drug] = sorted({*ids, *scope.mentions.get((name, kind, drug), ())})
        for a, relation, b, count in found["relations"]:
            scope.relations[a, relation, b] = max(count, scope.relations.get((a, relation, b), 0))
        scope.digests |= {id: digest for id, _, _, digest in found["drugs"]}
        if scope.keys is None:
            return scope
        groups = (*_key_groups(found, entries), *_background_groups())
        new = {key for group in groups if not group.isdisjoint(scope.keys) for key in group} - scope.keys
        if not new:
            return scope
        scope.keys |= new


def stored_drugs(store: Store, keys: Collection[str]) -> dict[str, tuple[str, DrugKind]]:
    """The id and kind of the drug of each of these keys that has one."""
    drugs = _search(store, keys, "keys:")["drugs"] if keys else ()
    return {key: (id, kind) for id, kind, own, _ in drugs for key in own if key in keys}


def _search(store: Store, keys: Collection[str] | None, prefix: str = "") -> dict[str, Any]:
    quoted = ('"' + key.replace("\\", "\\\\").replace('"', '\\"') + '"' for key in sorted(keys or ()) if key)
    searches = [f"{prefix}({' '.join(batch)})" for batch in batched(quoted, KEYS_AT_ONCE)]
    return store.read(cypher("drugs/_by_keys"), searches=None if keys is None else searches)[0]


def _key_groups(found: dict[str, Any], entries: list[DrugEntry]) -> Iterator[set[str]]:
    """Sets of keys that can only be settled together."""
    for entry in entries:
        yield keys_of(entry.name, *entry.synonyms)
        yield from map(keys_of, (*entry.classes, *entry.brands, *entry.ingredients))
    yield from (keys_of(name) for name, *_ in found["mentions"])
    yield from (keys_of(a, b) for a, relation, b, _ in found["relations"] if relation != "member")
    yield from (set(keys) for _, _, keys, _ in found["drugs"])


@cache
def _background_groups() -> list[set[str]]:
    return [keys_of(entry.name, *entry.synonyms, *entry.brands) for entry in background_entries()]
