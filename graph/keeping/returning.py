"""Finding the nodes that holders and anchors wait for, once a load or an enricher has written them."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from ..batches import batched
from ..transaction import Transaction
from .describing import likeness_of_root, likenesses_of_parts
from .families import read_families
from .holders import Holder, named_ids, put_back, waiting
from .likeness import Likeness
from .matching import match_named, match_parts

RECORDS_AT_ONCE = 100
# A record has no seal from the moment that it is written until its load has finished.
RECORDS = """
MATCH (record:Loregraph) WHERE record.id STARTS WITH $prefix AND record:Record
  AND ($all OR record.loregraph_seal IS NULL)
RETURN collect(record.id) AS ids"""
TEXT_IS_SHARED = """
MATCH (work:Loregraph {id: $id})
RETURN EXISTS {
  MATCH (other:Loregraph) WHERE other.id STARTS WITH $prefix AND other <> work AND other.text = work.text
} AS shared"""
BY_ID = "UNWIND $ids AS id MATCH (:Loregraph {id: id}) RETURN collect(id) AS ids"
BY_ALIAS = """
MATCH (node:%s) WHERE node:Loregraph
UNWIND [] + coalesce(node[$property], []) AS alias
WITH node, alias WHERE alias IN $aliases
RETURN alias, node.id AS id"""
UNUSED_ANCHORS = "MATCH (anchor:Loregraph:Anchor) WHERE NOT anchor.id IN $named DETACH DELETE anchor"


def return_records(transaction: Transaction, corpus: str, only: Collection[str] | None = None) -> None:
    """Return the user's additions to the corpus's newly written records and their parts.

    If `only` has the keys of some anchors, just those are matched, against all the corpus's records.
    """
    memory, prefix = transaction.memory, f"{corpus}/"
    holders = [
        holder
        for holder in waiting(transaction, ["record"])
        if holder.likeness.id.startswith(prefix) and (only is None or holder.key in only)
    ]
    ids = transaction.run(RECORDS, prefix=prefix, all=only is not None)[0]["ids"] if holders else []
    candidates = [
        likeness_of_root(transaction.shape, family)
        for batch in batched(ids, RECORDS_AT_ONCE)
        for family in read_families(transaction, batch, parts=False)
    ]

    def has_own_text(likeness: Likeness) -> bool:
        return not transaction.run(TEXT_IS_SHARED, id=likeness.id, prefix=prefix)[0]["shared"]

    recent = {likeness for id, likeness in memory.replaced.items() if id.startswith(prefix)}
    matches = match_named({holder.likeness for holder in holders}, candidates, recent, has_own_text)
    found = _found(holders, matches)
    put_back(transaction, found)
    return_parts(transaction, {id for _, id in found})


def return_parts(transaction: Transaction, records: Collection[str] | None) -> None:
    """Return the user's additions to the parts of these records, or with None of all records."""
    by_owner: dict[str, list[Holder]] = defaultdict(list)
    for holder in waiting(transaction, ["character", "part"], records) if records != set() else ():
        by_owner[holder.owner or ""].append(holder)
    for batch in batched(by_owner, RECORDS_AT_ONCE // 10):
        for family in read_families(transaction, batch, marks=()):
            holders, parts = by_owner[family.root.id], likenesses_of_parts(transaction.shape, family)
            cast = {holder.likeness for holder in holders if holder.likeness.kind == "character"}
            recent = {holder.likeness for holder in holders if holder.key in transaction.memory.put_aside}
            matches = match_named(cast, [part for part in parts if part.kind == "character"], recent & cast)
            matches |= match_parts({holder.likeness for holder in holders} - cast, parts)
            put_back(transaction, _found(holders, matches))


def return_shared(transaction: Transaction) -> None:
    """Return the user's additions to authors, places, drugs and the like, found by id or by alias."""
    labels = transaction.shape.labels
    holders = [
        holder
        for holder in waiting(transaction, ["shared"])
        if holder.likeness.label in labels and not labels[holder.likeness.label].internal
    ]
    if not holders:
        return
    present = set(transaction.run(BY_ID, ids=[holder.likeness.id for holder in holders])[0]["ids"])
    found = [(holder, holder.likeness.id) for holder in holders if holder.likeness.id in present]
    for label in (label for label in labels.values() if label.aliases):
        lost = [x for x in holders if x.likeness.label == label.name and x.likeness.id not in present]
        aliases = [alias for holder in lost for alias in holder.likeness.aliases]
        rows = transaction.run(BY_ALIAS % label.name, property=label.aliases, aliases=aliases) if lost else []
        for holder in lost:
            if len(heirs := {row["id"] for row in rows if row["alias"] in holder.likeness.aliases}) == 1:
                found.append((holder, heirs.pop()))
    put_back(transaction, found)


def drop_unused_anchors(transaction: Transaction) -> None:
    for _ in ("the parts' anchors", "then those of their records"):
        transaction.run(UNUSED_ANCHORS, named=list(named_ids(transaction)))


def _found(holders: Sequence[Holder], matches: Mapping[Likeness, Likeness]) -> list[tuple[Holder, str]]:
    return [(holder, matches[holder.likeness].id) for holder in holders if holder.likeness in matches]
