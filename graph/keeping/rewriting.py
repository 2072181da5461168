"""What loaders, enrichers and sweeps call before they change anything that a user may have touched."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ..transaction import FIXED_PLAN, Transaction
from .describing import likeness_of_root
from .enforcing import retract_at, unset_at
from .families import SEAL, YOURS, Family, Link, read_families, seal_families
from .holders import named_ids, put_aside
from .notes import take_notes, take_notes_at, take_notes_on
from .returning import return_parts
from .withheld import release_at

NODES = f"{FIXED_PLAN}UNWIND $ids AS id MATCH (node:Loregraph {{id: id}})"
# Filters in Neo4j for nodes that may have additions, so that a million concepts are not sent to Python.
TOUCHED = f"""{NODES}
WHERE node.{SEAL} IS NOT NULL OR node.{YOURS} IS NOT NULL OR id IN $named
  OR any(label IN labels(node) WHERE $known[label] IS NULL)
  OR any(key IN keys(node) WHERE NOT key STARTS WITH 'loregraph_'
    AND NOT any(label IN labels(node) WHERE key IN coalesce($known[label], [])))
  OR EXISTS {{ (node)-[link]-() WHERE link.loregraph IS NULL }}
RETURN collect(id) AS ids"""
NAMES = f"""{NODES}
UNWIND [label IN labels(node) WHERE label IN $labels] AS label
WITH id, label, CASE WHEN 'name' IN node.loregraph_set THEN node.loregraph_was_name ELSE node.name END AS name
RETURN collect([id, label, name]) AS nodes"""
SET = f"{FIXED_PLAN}UNWIND $rows AS row MATCH (node:Loregraph {{id: row[0]}}) SET node += row[1]"
DELETE_LINKS = "UNWIND $elements AS element MATCH ()-[link]->() WHERE elementId(link) = element DELETE link"


def before_replacing(transaction: Transaction, ids: Sequence[str], for_good: bool = False) -> None:
    """Take all that is the user's off these records and their parts. `return_records` brings it back.

    The command also remembers each record's likeness, to match it with its new version. It does not if the
    records go `for_good`, because their corpus is being removed.
    """
    retract_at(transaction, ids)
    release_at(transaction, ids, None)
    families = read_families(transaction, ids)
    if not for_good:
        transaction.memory.replaced |= {x.root.id: likeness_of_root(transaction.shape, x) for x in families}
    take_notes(transaction, (link for family in families for link in family.links()))
    put_aside(transaction, [(family, family.nodes) for family in families])


@contextmanager
def rewriting(transaction: Transaction, ids: Sequence[str], mark: str | None = None) -> Iterator[None]:
    """Let the block set properties of these nodes and their parts, and replace the parts and links of `mark`.

    Afterwards, the user's values stand again in place of any that the block wrote.
    """
    ids = [id for id in ids if id not in transaction.memory.fresh]
    if not ids:
        yield
        return
    unset_at(transaction, ids)
    if mark:
        release_at(transaction, ids, [mark])
    marks = ["given", mark or "given"]
    families, rows, going = read_families(transaction, ids, marks=marks), [], []
    if retract_at(transaction, ids, among={id for family in families for id in _parts_of(family, mark)}):
        families = read_families(transaction, ids, marks=marks)  # now with the parts that were merged away
    for family in families:
        parts = _parts_of(family, mark)
        going.append((family, [node for node in family.nodes if node.id in parts]))
        rows += _overwritten(transaction, family, parts)
    gone = {node.id for _, parts in going for node in parts}
    links = (link for family in families for link in family.links())
    # The new seal would count a user's value on any other link as Loregraph's. So those values are taken off
    # too, because putting them back lists them as the user's.
    take_notes(
        transaction,
        (x for x in links if x.mark == mark or {x.start, x.end} & gone or _overwrites(transaction, x)),
    )
    if gone:
        put_aside(transaction, going)
    yield
    if rows:
        transaction.run(SET, rows=rows)
    return_parts(transaction, {family.root.id for family in families if family.version})
    unsealed = {family.root.id for family in families if family.version and not family.sealed}
    seal(transaction, [id for id in ids if id not in unsealed])


def seal(transaction: Transaction, ids: Sequence[str]) -> None:
    """Seal these records or shared nodes as they are without any correction."""
    unset_at(transaction, ids)
    release_at(transaction, ids, None)
    seal_families(transaction, ids)


def update(transaction: Transaction, properties: Mapping[str, Mapping[str, Any]]) -> None:
    """Set properties of these nodes, by id, but none that a user has set."""
    if properties:
        with rewriting(transaction, list(properties)):
            transaction.run(SET, rows=list(properties.items()))


def before_relinking(transaction: Transaction, ids: Sequence[str], marks: Sequence[str]) -> None:
    """Call it before deleting links of these marks that start at these nodes, even for good."""
    release_at(transaction, ids, marks)
    take_notes_at(transaction, ids, marks)


def before_deleting(transaction: Transaction, ids: Sequence[str]) -> None:
    """Take all that is the user's off these nodes, which belong to no record, and off their links."""
    take_notes_at(transaction, ids, incoming=True)
    _declare_renamed(transaction, ids)
    named = list(named_ids(transaction).intersection(ids))
    retract_at(transaction, named)
    touched = transaction.run(TOUCHED, ids=ids, named=named, known=transaction.shape.node_keys)[0]["ids"]
    if families := read_families(transaction, touched, parts=False):
        put_aside(transaction, [(family, family.nodes) for family in families])


def discard(transaction: Transaction, ids: Sequence[str]) -> None:
    """Delete these nodes, which belong to no record. What a user has added to them is kept aside."""
    if ids:
        before_deleting(transaction, ids)
        transaction.run(f"{NODES} DETACH DELETE node", ids=ids)


def discard_links(transaction: Transaction, elements: Sequence[str]) -> None:
    """Delete the links of these element ids. A user's notes on them are kept aside."""
    if elements:
        take_notes_on(transaction, elements)
        transaction.run(DELETE_LINKS, elements=elements)


def _declare_renamed(transaction: Transaction, ids: Sequence[str]) -> None:
    """Nodes that are too many to seal are named after their ids, so any other name is the user's."""
    naming = {name: label.name_of for name, label in transaction.shape.labels.items() if label.name_of}
    (found,) = transaction.run(NAMES, ids=ids, labels=list(naming))
    if renamed := [id for id, label, name in found["nodes"] if name != naming[label](id)]:
        transaction.run(f"{NODES} SET node.{YOURS} = coalesce(node.{YOURS}, []) + 'name'", ids=renamed)


def _parts_of(family: Family, mark: str | None) -> set[str]:
    """The parts that were written under `mark`, with their own parts."""
    parts = {node.id for node in family.nodes if mark and node.mark == mark}
    while inner := {node.id for node in family.nodes if node.parent in parts} - parts:
        parts |= inner
    return parts


def _overwritten(
    transaction: Transaction, family: Family, but: set[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """The values that users have put under names of ours, with the list that declares them theirs."""
    shape = transaction.shape
    for node in (node for node in family.nodes if node.yours and node.id not in but):
        known = shape.keys_of(node.labels)
        values = {key: node.properties[key] for key in node.yours if key in node.properties}
        declared = [
            key for key in node.yours if key in known or (key[0] == ":" and key[1:] in shape.node_keys)
        ]
        yield node.id, values | {YOURS: sorted(declared) or None}


def _overwrites(transaction: Transaction, link: Link) -> bool:
    return not transaction.shape.keys_of_link(link.type, link.mark).isdisjoint(link.yours)
