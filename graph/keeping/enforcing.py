"""Applying corrections as each write transaction ends, and taking them back where they are in the way."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..shape import CORRECTION, Shape
from ..transaction import Transaction
from .families import owners
from .merging import merge_nodes, unmerge_nodes
from .notes import take_notes_at
from .overriding import set_values, unset_values
from .verdicts import Stored, in_force, stored_corrections
from .withheld import release, withhold

CONTRADICTED = f"""
UNWIND $links AS row
MATCH (a:Loregraph {{id: row.ends[0]}}), (b:Loregraph {{id: row.ends[1]}})
MATCH (a)-[link]-(b)
WHERE type(link) = row.type AND link.loregraph <> '{CORRECTION}'
  AND (startNode(link) = a OR row.type IN $mutual)
  AND (row.relation IS NULL OR link.relation = row.relation)
RETURN elementId(link) AS element, row.correction AS correction"""
ADD = """
UNWIND $links AS row
MATCH (a:Loregraph {id: row.ends[0]}), (b:Loregraph {id: row.ends[1]})
WHERE NOT EXISTS { (a)-[link]->(b) WHERE link.loregraph_correction = row.correction }
CREATE (a)-[link:$(row.type)]->(b)
SET link = row.properties
RETURN count(*) AS added"""
TAKE_BACK = """
UNWIND $rows AS row
MATCH (:Loregraph {id: row[1]})-[link {loregraph_correction: row[0]}]->()
DELETE link"""
RECORD = """
UNWIND $rows AS row
MATCH (correction:Loregraph {id: row[0]})
SET correction.loregraph_acts_on = row[1], correction.loregraph_applied = row[1] IS NOT NULL
FOREACH (_ IN CASE WHEN row[1] IS NULL THEN [] ELSE [1] END |
  SET correction.subject = correction.loregraph_ends[0], correction.object = correction.loregraph_ends[1])"""


def enforce(transaction: Transaction) -> None:
    """Bring the graph into line with the corrections. Where it is already, this changes nothing."""
    shape = transaction.shape
    with transaction.for_user():
        corrections = list(_with_objects_made(transaction, stored_corrections(transaction)))
        wanted = in_force(shape, corrections, transaction.memory.suspended)
        stale = [each for each in corrections if each.acts_on and each.acts_on != wanted.get(each.id)]
        retracted = _retract(transaction, stale, corrections)
        acting = [(each, wanted[each.id]) for each in corrections if each.id in wanted]
        new = [(each.id, ends) for each, ends in acting if not each.acts_on or each.id in retracted]
        unset_values(transaction, [ends[0] for _, ends in new])
        merge_nodes(transaction, [_merge(each, ends) for each, ends in acting if each.verdict == "merge"])
        if links := [_link(shape, each, ends) for each, ends in acting if each.verdict in ("add", "deny")]:
            withhold(transaction, transaction.run(CONTRADICTED, links=links, mutual=shape.mutual_types()))
            added = transaction.run(ADD, links=[link for link in links if link["properties"]])[0]["added"]
            transaction.holds_notes |= added > 0
        set_values(transaction, acting)
        if new:
            transaction.run(RECORD, rows=new)


def retract(transaction: Transaction, ids: Collection[str]) -> None:
    """Take back these corrections. The transaction's end applies those again that are still in force."""
    corrections = stored_corrections(transaction)
    _retract(transaction, [each for each in corrections if each.id in ids and each.acts_on], corrections)


def retract_at(transaction: Transaction, ids: Sequence[str], among: Collection[str] | None = None) -> bool:
    """Take back the corrections that touch these nodes or their parts, and say whether there were any.

    If `among` is given, only the nodes and parts with those ids count.
    """
    if ids and transaction.memory.corrected and (among is None or among):
        corrections = stored_corrections(transaction)
        inside = _ends_inside(transaction, corrections, ids)
        inside = inside if among is None else inside.intersection(among)
        touched = [each for each in corrections if each.acts_on and inside & {*each.ends, *each.acts_on}]
        return bool(_retract(transaction, touched, corrections))
    return False


def unset_at(transaction: Transaction, ids: Sequence[str]) -> None:
    """Take back only the properties that corrections have set on these nodes and their parts."""
    if ids and transaction.memory.corrected:
        unset_values(transaction, list(_ends_inside(transaction, stored_corrections(transaction), ids)))


def _ends_inside(transaction: Transaction, corrections: Sequence[Stored], ids: Sequence[str]) -> set[str]:
    ends, roots = (
        [end for each in corrections if each.acts_on for end in (*each.ends, *each.acts_on)],
        set(ids),
    )
    return {end for end, owner in owners(transaction, ends).items() if end in roots or owner in roots}


def _retract(transaction: Transaction, chosen: Sequence[Stored], corrections: Sequence[Stored]) -> set[str]:
    """A merge moves the ends of other corrections, so taking back a merge takes back all corrections."""
    if any(each.verdict == "merge" for each in chosen):
        chosen = corrections
    acting = [(each, each.acts_on) for each in chosen if each.acts_on]
    if acting:
        transaction.holds_notes = True  # a link that comes back may have notes waiting for it
        added = [(each.id, ends[0]) for each, ends in acting if each.verdict == "add"]
        take_notes_at(transaction, [start for _, start in added], [CORRECTION])
        transaction.run(TAKE_BACK, rows=added)
        release(transaction, [each.id for each, _ in acting])
        unset_values(transaction, [ends[0] for _, ends in acting])
        unmerge_nodes(transaction, [_merge(each, ends) for each, ends in acting if each.verdict == "merge"])
        transaction.run(RECORD, rows=[(each.id, None) for each, _ in acting])
    return {each.id for each, _ in acting}


def _with_objects_made(transaction: Transaction, corrections: Sequence[Stored]) -> Iterator[Stored]:
    """Create the object of an added link, such as a place or a genre, if the store lacks it."""
    for each in corrections:
        label = transaction.shape.labels.get(each.labels[-1])
        if each.verdict == "add" and each.present == [True, False] and label and label.maker:
            label.maker.make(transaction, each.ends[1], each.names[1])
            each = replace(each, present=[True, True])
        yield each


def _merge(correction: Stored, ends: list[str]) -> dict[str, str]:
    return {"correction": correction.id, "kept": ends[0], "other": ends[1], "label": correction.labels[0]}


def _link(shape: Shape, correction: Stored, ends: list[str]) -> dict[str, Any]:
    """A denied link has no `properties`."""
    type, properties = correction.type or "", None
    if correction.verdict == "add":
        known, link = shape.link_keys.get(type, ()), shape.link_types.get(type)
        properties = {
            **{key: 1.0 for key in ("weight", "score") if key in known},
            **(link.curated(ends[1]) if link and link.curated else {}),
            **({"relation": correction.relation} if correction.relation else {}),
            "method": "curated",
            "note": correction.note,
            "by": correction.by,
            "loregraph": CORRECTION,
            "loregraph_correction": correction.id,
        }
    row = {"correction": correction.id, "ends": ends, "type": type, "relation": correction.relation}
    return row | {"properties": properties}
