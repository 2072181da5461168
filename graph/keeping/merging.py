"""Merging two nodes in a way that can be undone.

The merged node loses its label, so answers no longer show it. Loregraph's links move to the node that is
kept, and record their old ends in `loregraph_from`. A user's additions stay on the merged node, which is
linked to the kept one by `MERGED_INTO`.
"""

from collections.abc import Sequence

from ..shape import CORRECTION
from ..transaction import Transaction
from .withheld import withhold

RELABEL = f"""
UNWIND $merges AS merge
MATCH (kept:Loregraph {{id: merge.kept}}), (other:Loregraph {{id: merge.other}})
WHERE merge.label IN labels(other)
REMOVE other:$(merge.label)
SET other:Merged
MERGE (other)-[:MERGED_INTO {{loregraph: '{CORRECTION}'}}]->(kept)"""
MOVE = f"""
UNWIND $merges AS merge
MATCH (kept:Loregraph {{id: merge.kept}}), (other:Loregraph {{id: merge.other}})
MATCH %s WHERE link.loregraph <> '{CORRECTION}'
WITH kept, far, link, type(link) AS type, properties(link) AS properties,
     [startNode(link).id, endNode(link).id] AS ends
DELETE link
CREATE %s
SET copy = properties, copy.loregraph_from = coalesce(properties.loregraph_from, ends)"""
DIRECTIONS = (
    ("(other)-[link]->(far)", "(kept)-[copy:$(type)]->(far)"),
    ("(other)<-[link]-(far)", "(kept)<-[copy:$(type)]-(far)"),
)
# Of links that now say the same, the node's own stays. A link between the two that were merged says nothing.
REPEATED = f"""
UNWIND $merges AS merge
MATCH (kept:Loregraph {{id: merge.kept}})-[link]-(far) WHERE link.loregraph <> '{CORRECTION}'
WITH DISTINCT merge, kept, far, link ORDER BY link.loregraph_from IS NOT NULL, link.loregraph_from
WITH merge, kept = far AS loop, far, type(link) AS type, link.loregraph AS mark, link.relation AS relation,
     startNode(link) = kept OR type(link) IN $mutual AS outgoing, collect(link) AS links
UNWIND CASE WHEN loop THEN links ELSE tail(links) END AS link
WITH merge, link WHERE link.loregraph_from IS NOT NULL
RETURN elementId(link) AS element, merge.correction AS correction"""
MOVE_BACK = """
UNWIND $merges AS merge
MATCH (:Loregraph {id: merge.kept})-[link]-() WHERE link.loregraph_from IS NOT NULL
WITH DISTINCT link
MATCH (start:Loregraph {id: link.loregraph_from[0]}), (end:Loregraph {id: link.loregraph_from[1]})
WITH start, end, link, type(link) AS type, properties(link) AS properties
DELETE link
CREATE (start)-[copy:$(type)]->(end)
SET copy = properties, copy.loregraph_from = null"""
RESTORE = f"""
UNWIND $merges AS merge
MATCH (other:Loregraph {{id: merge.other}})
REMOVE other:Merged
SET other:$(merge.label)
WITH other
MATCH (other)-[link:MERGED_INTO {{loregraph: '{CORRECTION}'}}]->()
DELETE link"""

# Each has the ids of the `kept` node, of the `other` and of the `correction`, and the nodes' `label`.
Merges = Sequence[dict[str, str]]


def merge_nodes(transaction: Transaction, merges: Merges) -> None:
    """Apply these merges. For one that is applied already, this moves the links written since."""
    if merges:
        transaction.run(RELABEL, merges=merges)
        for patterns in DIRECTIONS:
            transaction.run(MOVE % patterns, merges=merges)
        mutual = transaction.shape.mutual_types()
        withhold(transaction, transaction.run(REPEATED, merges=merges, mutual=mutual))


def unmerge_nodes(transaction: Transaction, merges: Merges) -> None:
    """Undo these merges. The caller must first release the links that they withheld."""
    if merges:
        transaction.run(MOVE_BACK, merges=merges)
        transaction.run(RESTORE, merges=merges)
