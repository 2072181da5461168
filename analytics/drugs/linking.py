"""Updates the graph's drugs and their links to match its mentions and entries.

Loads and the enricher queue the records that they change. Linking recomputes the part of the network that
those records' names can affect, and writes the differences, so the result does not depend on the order of
loading. After a killed run, or when a sample is hidden or shown, it recomputes the whole network.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

from ...graph import State, Store, Transaction, Writer
from ...graph.batches import batched
from ...graph.derived import from_json_array, json_array
from ...graph.keeping.rewriting import before_relinking, discard, rewriting
from ...graph.names import lookup_form
from ...graph.records.drugs import DrugKind
from ...graph.spaces import ensure_space
from ...queries import cypher
from .background import background_entries
from .indexing import VERSION, has_edits, index_records
from .names import name_key
from .network import Drug, Network, build_network, resolve_links
from .scope import KEY_INDEX, Scope, read_scope, stored_drugs
from .summary import summarize
from .vectors import SPACE, drug_vector, weighted_contexts

ROWS_AT_ONCE = 2000
MOST_KEYS = 3000  # for more, reading the whole network is quicker than searching it
ORIGIN_INDEX = "CREATE INDEX loregraph_drug_entries IF NOT EXISTS FOR (n:DrugEntry) ON (n.origin)"
RELATIONSHIPS = {"member": "MEMBER_OF", "contains": "CONTAINS"}

Links = dict[tuple[str, str, str], dict[str, Any]]


def link_drugs(writer: Writer, everything: bool = False) -> None:
    store = writer.store
    state, (pending,) = store.state(), store.read(cypher("drugs/_queue"))
    everything |= not _is_linked(state)
    if not (pending["queue"] or (everything and pending["used"])):
        return
    with writer.on("drugs"), writer.uncorrected("Drug"):
        writer.run(cypher("drugs/_set_linked"), state=None)
        if everything:
            for index in (KEY_INDEX, ORIGIN_INDEX):
                writer.change_index(index)
            index_records(writer, store.read(cypher("drugs/_linkable"))[0]["ids"])
            writer.run(cypher("drugs/_unlink_leftovers"))
            _link(writer, read_scope(store, None))
        else:
            keys = index_records(writer, sorted({id for ids, _ in pending["queue"] for id in ids}))
            if keys := keys.union(*(former for _, former in pending["queue"])):
                _link(writer, read_scope(store, keys if len(keys) <= MOST_KEYS else None))
        writer.run(cypher("drugs/_set_linked"), state=_wanted_state(state))


def is_behind(store: Store, state: State) -> bool:
    """Whether the network lacks a change: linking was cut short, or its inputs were edited in Cypher."""
    (pending,) = store.read(cypher("drugs/_queue"))
    if pending["queue"] or not pending["used"]:
        return bool(pending["queue"])

    def edited(name: str, revision: str) -> bool:
        return store.derived.on_disk(
            name,
            revision,
            lambda: {"edited": json_array(has_edits(store))},
            lambda a: from_json_array(a["edited"]),
        )

    # Only a write from outside Loregraph can make an edit, but any later write may have repaired it.
    return not _is_linked(state) or (
        edited("drug-edits-1", state.outside_writes) and edited("drug-edits-left-1", state.revision_of_all())
    )


def _wanted_state(state: State) -> str:
    samples = [
        c for c in state.corpora.values() if c.sample and (c.kind == "drugs" or "interactions" in c.enrichers)
    ]
    return f"{VERSION} {[(sample.name, sample.hidden) for sample in samples]}"


def _is_linked(state: State) -> bool:
    return state.properties.get("loregraph_drugs_linked") == _wanted_state(state)


def _link(writer: Writer, scope: Scope) -> None:
    background = background_entries() if scope.entries or scope.mentions else ()
    network = build_network(scope.entries.values(), scope.mention_counts(), scope.relations, background)
    drugs = {id: network.drugs[id] for key, id in network.ids.items() if key in scope}
    rows = ((id, _properties(drug)) for id, drug in sorted(drugs.items()))
    _write(
        writer,
        "_write_drugs",
        (row for row in rows if row[1]["loregraph_digest"] != scope.digests.get(row[0])),
    )
    moves = [(old, network.ids[name_key(name)], ids) for (name, _, old), ids in scope.mentions.items()]
    moves = [(old, new, ids) for old, new, ids in moves if old != new]
    _write(writer, "_write_names", ((id, new) for _, new, ids in moves for id in ids))
    # A change within the scope alters no interaction with a drug outside it, unless older mentions moved.
    renamed = {id for old, new, _ in moves if old for id in (old, new)}
    reach = {id: id in renamed for id in (*drugs, *scope.digests, *renamed)}
    wanted = _interactions(writer.store, reach) | _memberships(writer.store, scope, network)
    relinked = _write_links(writer, reach, wanted)
    for gone in batched(scope.digests.keys() - drugs.keys(), ROWS_AT_ONCE):
        writer.transact(partial(discard, ids=gone))
    _write_vectors(writer, relinked.union(drugs), renamed)


def _properties(drug: Drug) -> dict[str, Any]:
    synonyms = {
        spelling.lower(): spelling for spelling in drug.spellings if spelling.lower() != drug.name.lower()
    }
    properties = {
        "name": drug.name,
        "kind": drug.kind,
        "synonyms": sorted(synonyms.values()),
        "drugbank_id": drug.drugbank_id,
        "keys": drug.keys,
        "lookups": sorted({*map(lookup_form, drug.spellings), *(k for k in drug.keys if k[:1] != "~")}),
        "loregraph_listed": drug.listed,
    }
    return properties | {"loregraph_digest": _digest(properties)}


def _interactions(store: Store, reach: dict[str, bool]) -> Links:
    return {
        (min(row["a"], row["b"]), "INTERACTS_WITH", max(row["a"], row["b"])): asdict(summarize(row["stated"]))
        for row in store.read(cypher("drugs/_statements"), drugs=reach)
    }


def _memberships(store: Store, scope: Scope, network: Network) -> Links:
    """The links to classes and ingredients that have an end in the scope. The other end is as stored."""
    stated = [each for each in network.stated if each[1][0] in scope or each[1][2] in scope]
    drugs: dict[str, tuple[str, DrugKind]]
    drugs = {key: (id, network.drugs[id].kind) for key, id in network.ids.items() if key in scope}
    ends = {key for _, (a, _, b) in stated if a in drugs or b in drugs for key in (a, b) if key not in scope}
    links = resolve_links(stated, drugs | stored_drugs(store, ends))
    return {(a, RELATIONSHIPS[relation], b): {"method": method} for (a, relation, b), method in links.items()}


def _write_links(writer: Writer, reach: dict[str, bool], wanted: Links) -> set[str]:
    """Write the differences, and return the drugs that gained or lost a link."""
    (found,) = writer.store.read(cypher("drugs/_links"), drugs=reach)
    stored: Links = {(a, type, b): properties for a, type, b, properties in found["links"]}
    _write(writer, "_delete_links", stored.keys() - wanted.keys())
    changed = (link for link in sorted(wanted) if not wanted[link].items() <= stored.get(link, {}).items())
    _write(writer, "_write_links", ([*link, wanted[link]] for link in changed))
    return {id for a, _, b in stored.keys() ^ wanted.keys() for id in (a, b)}


def _write_vectors(writer: Writer, ids: set[str], renamed: set[str]) -> None:
    if ids:
        ensure_space(writer, SPACE, "loregraph_vector_digest")
    (found,) = writer.store.read(cypher("drugs/_contexts"), ids=list(ids), renamed=list(renamed))
    drugs = ((id, name, stored, weighted_contexts(*around)) for id, name, stored, *around in found["drugs"])
    rows = (
        (id, digest, drug_vector(name, contexts).tolist())
        for id, name, stored, contexts in drugs
        if (digest := _digest([name, contexts])) != stored
    )
    _write(writer, "_write_vectors", rows)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def _write(writer: Writer, query: str, rows: Iterable[Any]) -> None:
    for batch in batched(rows, ROWS_AT_ONCE):
        writer.transact(partial(_write_batch, query, batch))


def _write_batch(query: str, rows: list[Any], transaction: Transaction) -> None:
    """Each row starts with the id of the node that is written, or that the link starts at."""
    ids = [row[0] for row in rows]
    if query in ("_write_names", "_delete_links"):
        before_relinking(transaction, ids, ["drug-network"])
    with rewriting(transaction, ids if query in ("_write_drugs", "_write_vectors") else []):
        transaction.run(cypher(f"drugs/{query}"), rows=rows)
