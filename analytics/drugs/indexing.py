"""The first step of linking: the keys, enumerations and relations of each record's names.

Each record stores a hash of its mentions and entries, which shows whether it was later edited in Cypher.
"""

import hashlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from pydantic_core import to_json

from ...graph import Store, Transaction, Writer
from ...graph.batches import batched
from ...graph.keeping.rewriting import rewriting
from ...graph.records.drugs import Sentence
from ...queries import cypher
from .name_relations import subject_brand, with_relations
from .names import keys_of
from .stored import as_entry, as_mention

VERSION = 3  # raise it when the same mentions and entries give another network
RECORDS_AT_ONCE = 500


def index_records(writer: Writer, ids: Iterable[str]) -> set[str]:
    """Index those of these records that have changed, and return the keys of their names."""
    keys: set[str] = set()
    for records in batched(_stamped(writer.store, ids), RECORDS_AT_ONCE):
        changed = [record for record in records if record["digest"] != record["linked"]]
        nodes: dict[str, dict[str, Any]] = {}
        relations = []
        for record in (record for record in changed if not record["hidden"]):
            for entry in map(as_entry, record["entries"]):
                names = (entry.name, *entry.synonyms, *entry.classes, *entry.brands, *entry.ingredients)
                nodes[entry.key] = {"loregraph_keys": sorted(keys_of(*names))}
            sentences = [_sentence(text, rows) for text, rows in record["sentences"]]
            brand = subject_brand(record["title"], sentences)
            for sentence, (_, rows) in zip(sentences, record["sentences"], strict=True):
                lists = {at: members[0] for members in sentence.lists for at in members}
                for at, mention in enumerate(sentence.mentions):
                    subject = [record["title"]] if mention is brand else []
                    nodes[rows[at][0]] = {
                        "loregraph_keys": sorted(keys_of(mention.name, *subject)),
                        "loregraph_subject": next(iter(subject), None),
                        "list": lists.get(at),
                    }
                relations += [(rows[r.first][0], r.relation, rows[r.second][0]) for r in sentence.ties]
        if changed:
            stamps = [(record["id"], record["digest"]) for record in changed]
            writer.transact(partial(_write_keys, list(nodes.items()), relations, stamps))
        keys.update(key for node in nodes.values() for key in node["loregraph_keys"])
    return keys


def _write_keys(nodes: list[Any], relations: list[Any], stamps: list[Any], transaction: Transaction) -> None:
    with rewriting(transaction, [id for id, _ in stamps], "drug-network"):
        transaction.run(cypher("drugs/_write_keys"), nodes=nodes, relations=relations, records=stamps)


def has_edits(store: Store) -> bool:
    """Whether any mention, statement or entry differs from what was linked. It reads them all."""
    (found,) = store.read(cypher("drugs/_linkable"))
    stamps = [(record["digest"], record["linked"]) for record in _stamped(store, found["ids"])]
    linked = sum(stored is not None for _, stored in stamps)
    return found["loose"] or linked != found["linked"] or any(digest != stored for digest, stored in stamps)


def _stamped(store: Store, ids: Iterable[str]) -> Iterator[dict[str, Any]]:
    """The records, each with the hash of its present content as `digest`, or None if it names no drug."""
    for batch in batched(ids, RECORDS_AT_ONCE):
        for record in store.read(cypher("drugs/_link_inputs"), ids=batch):
            given = [VERSION, record["hidden"], record["title"], record["entries"], record["sentences"]]
            digest = hashlib.sha256(to_json(given, fallback=str)).hexdigest()[:16]
            yield record | {"digest": digest if record["entries"] or record["sentences"] else None}


def _sentence(text: str, rows: list[list[Any]]) -> Sentence:
    return with_relations(Sentence(text, tuple(as_mention(text, *row[1:5]) for row in rows)))
