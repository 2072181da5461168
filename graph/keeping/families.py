"""Reading a record with its parts and links, and telling what of them is the user's.

A property or label is the user's if Loregraph never writes one of that name, or if its value is not under
the record's seal, which is a set of checksums of all the values that Loregraph wrote.
"""

import json
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..shape import Shape, is_mark
from ..store import Store
from ..transaction import FIXED_PLAN, Transaction

SEAL = "loregraph_seal"
YOURS = "loregraph_yours"  # lists the user's properties that have a name of ours, and labels as ":Name"
MOST_LEVELS = 4
FAMILIES = """
MATCH (store:Loregraph {id: 'loregraph:store'})
WITH [key IN keys(store) WHERE key STARTS WITH 'space_' | split(key, '.')[-1]] AS vectors
UNWIND $ids AS id
MATCH (root:Loregraph {id: id})
CALL (root) {
  RETURN root AS node, null AS parent, null AS mark
  UNION ALL
  WITH root WHERE $parts AND root:Record
  MATCH (root)(()<-[up:%(upward)s WHERE up.loregraph IS NOT NULL]-()){0,%(levels)d}(whole)
  CALL (whole) {
    MATCH (whole)<-[link:%(upward)s]-(node:Loregraph) RETURN node, link.loregraph AS mark
    UNION ALL
    MATCH (whole)-[link:%(downward)s]->(node:Loregraph) RETURN node, link.loregraph AS mark
  }
  WITH node, whole, mark WHERE mark IS NOT NULL
  RETURN node, whole.id AS parent, mark
}
RETURN id, root.loregraph_seal AS seal, root.loregraph_hash AS version,
  [key IN keys(root) WHERE key STARTS WITH 'loregraph_read_' | substring(key, 15)] AS enrichers,
  collect([
    node.id, parent, mark, labels(node), node.loregraph_yours,
    [key IN keys(node) WHERE NOT key STARTS WITH 'loregraph_'
      AND NOT CASE WHEN NOT key IN vectors THEN false
        WHEN $users_links AND ($marks IS NULL OR mark IS NULL OR mark IN $marks)
          THEN node[key] IS :: LIST<FLOAT NOT NULL>
        ELSE true END | [key, node[key]]],
    CASE WHEN $users_links THEN EXISTS { (node)-[link]-() WHERE link.loregraph IS NULL } ELSE false END,
    CASE WHEN root:Record THEN [(node)-[link]->(end) WHERE link.loregraph IS NOT NULL
      AND (size(keys(link)) > 1 OR $users_links AND type(link) IN $speaking)
      | [elementId(link), type(link), end.id, properties(link)]] ELSE [] END
  ]) AS nodes"""


@dataclass(slots=True)
class Link:
    """One of Loregraph's links. `yours` names the properties that a user has given it."""

    element: str
    start: str
    type: str
    end: str
    properties: dict[str, Any]
    yours: list[str] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return str(self.properties["loregraph"])

    def identity(self) -> str:
        """A key for the link, which stays the same when a merge moves one of its ends."""
        start, end = self.properties.get("loregraph_from", (self.start, self.end))
        return f"{start} {self.type} {end} {self.mark} {self.properties.get('relation')}"

    def facts(self) -> dict[str, Any]:
        return {key: value for key, value in self.properties.items() if not is_mark(key)}


@dataclass(slots=True)
class Node:
    """`mark` is that of the link to its `parent`. `linked` is whether a user's own link touches it."""

    id: str
    parent: str | None
    mark: str | None
    labels: list[str]
    properties: dict[str, Any]
    linked: bool
    links: list[Link]
    yours: list[str]

    def facts(self) -> dict[str, Any]:
        return self.properties | {f":{label}": True for label in self.labels}

    def our_labels(self) -> list[str]:
        return [label for label in self.labels if f":{label}" not in self.yours]

    def is_annotated(self) -> bool:
        return self.linked or bool(self.yours)


@dataclass(slots=True)
class Family:
    """A record and its parts, or a node that belongs to no record. `version` is a record's hash."""

    root: Node
    nodes: list[Node]
    version: str | None
    sealed: bool
    enrichers: list[str]

    def links(self) -> Iterator[Link]:
        return (link for node in self.nodes for link in node.links)

    def seal(self) -> bytes:
        """The packed checksums. Links that depend on other records too are left out, as those change them."""
        marks = {"given", *self.enrichers}
        described = [(node.id, node.facts()) for node in self.nodes]
        described += [(x.identity(), x.facts()) for x in self.links() if x.mark in marks and x.facts()]
        sums = {_checksum(identity, "", "") for identity, _ in described}
        sums.update(_checksum(identity, *fact) for identity, facts in described for fact in facts.items())
        return struct.pack(f"<{len(sums)}I", *sorted(sums))


def read_families(
    transaction: Transaction,
    ids: Sequence[str],
    *,
    parts: bool = True,
    users_links: bool = True,
    marks: Sequence[str] | None = None,
) -> list[Family]:
    """Read these records or shared nodes, with their parts and links.

    With `users_links=False` the result is enough to compute a seal. That is quicker, because it reads no
    vectors, which take 3 ms each.

    A user may have overwritten a vector with a value of their own. If `marks` is given, only parts with those
    marks are checked for that.
    """
    shape = transaction.shape
    query = FAMILIES % {"upward": shape.upward, "downward": shape.downward, "levels": MOST_LEVELS - 1}
    speaking = [label.speaks for label in shape.labels.values() if label.speaks]
    options = {"parts": parts, "users_links": users_links, "speaking": speaking, "marks": marks}
    rows = transaction.run(FIXED_PLAN + query, ids=list(dict.fromkeys(ids)), **options) if ids else []
    return [_family(shape, row) for row in rows]


def seal_families(transaction: Transaction, ids: Sequence[str]) -> None:
    """Seal these records, so that their present values under Loregraph's names count as Loregraph's."""
    if families := read_families(transaction, ids, users_links=False):
        transaction.run(
            f"{FIXED_PLAN}UNWIND $rows AS row MATCH (root:Loregraph {{id: row[0]}}) SET root.{SEAL} = row[1]",
            rows=[(family.root.id, family.seal()) for family in families],
        )


def owner_of(shape: Shape, node: str) -> str:
    """A Cypher expression for the id of the record that the variable `node` is a part of, or else its own."""
    return f"""coalesce(head(COLLECT {{
      MATCH ({node})(()<-[down:{shape.downward} WHERE down.loregraph IS NOT NULL]-()){{0,1}}()
        (()-[up:{shape.upward}|MERGED_INTO WHERE up.loregraph IS NOT NULL]->()){{0,{MOST_LEVELS}}}
        (record:Record)
      RETURN record.id
    }}), {node}.id)"""


def owners(transaction: Transaction, ids: Sequence[str]) -> dict[str, str]:
    """The record of each of these nodes. One that belongs to none stands for itself."""
    owner = owner_of(transaction.shape, "node")
    query = f"{FIXED_PLAN}UNWIND $ids AS id MATCH (node:Loregraph {{id: id}}) RETURN id, {owner} AS owner"
    rows = transaction.run(query, ids=list(set(ids))) if ids else []
    return {row["id"]: row["owner"] for row in rows}


def users_keys(facts: dict[str, Any], known: set[str], declared: Sequence[str] | None) -> list[str]:
    """The keys that are the user's whatever the seal says: unknown ones, and those declared so before."""
    return [key for key in facts if key not in known or key in (declared or ())]


def users_properties(store: Store, id: str, properties: Mapping[str, Any]) -> dict[str, str]:
    """Of these properties of one node, those that are the user's: `curated` by a correction, or `own`."""
    query = f"""MATCH (node:Loregraph {{id: $id}}) WITH node, {owner_of(store.shape, "node")} AS owner
    MATCH (root:Loregraph {{id: owner}})
    RETURN labels(node) AS labels, node.{YOURS} AS declared, node.loregraph_set AS corrected,
      root.{SEAL} AS seal"""
    for row in store.read(query, id=id):
        known = store.shape.keys_of(row["labels"])
        own = _yours(_sums(row["seal"]), id, dict(properties), known, row["declared"])
        return dict.fromkeys(own, "own") | dict.fromkeys(row["corrected"] or (), "curated")
    return {}


def _sums(seal: bytes | None) -> set[int]:
    return set(struct.unpack(f"<{len(seal) // 4}I", seal)) if seal else set()


def _yours(
    sums: set[int], identity: str, facts: dict[str, Any], known: set[str], declared: list[str] | None
) -> list[str]:
    keys = users_keys(facts, known, declared)
    if sums and _checksum(identity, "", "") in sums:
        keys += [k for k, v in facts.items() if k not in keys and _checksum(identity, k, v) not in sums]
    return [key for key in keys if key != "id" or key not in known]


def _family(shape: Shape, row: dict[str, Any]) -> Family:
    yours, labels = partial(_yours, _sums(row["seal"])), {f":{name}" for name in shape.node_keys}
    nodes = []
    for id, parent, mark, own_labels, declared, properties, linked, links in row["nodes"]:
        node = Node(id, parent, mark, own_labels, dict(properties), linked, [], [])
        node.yours = yours(id, node.facts(), shape.keys_of(own_labels) | labels, declared)
        for element, type, end, own in links:
            link = Link(element, id, type, end, own)
            known = shape.keys_of_link(type, link.mark)
            link.yours = yours(link.identity(), link.facts(), known, own.get(YOURS))
            node.links.append(link)
        nodes.append(node)
    root = next(node for node in nodes if node.parent is None)
    return Family(root, nodes, row["version"], row["seal"] is not None, row["enrichers"])


def _checksum(identity: str, key: str, value: Any) -> int:
    text = f"'{value}" if isinstance(value, str) else json.dumps(value, default=str)
    return zlib.crc32(f"{identity}\0{key}\0{text}".encode(errors="replace"))
