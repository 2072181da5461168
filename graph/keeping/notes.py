"""The properties that users have put on Loregraph's links, while those links are deleted and made anew."""

from collections.abc import Iterable, Sequence

from ..shape import is_mark
from ..transaction import FIXED_PLAN, Transaction
from .families import YOURS, Link, users_keys

# Filters in Neo4j for links that may have notes, so that not every link is sent to Python.
NOTED = f"""link.loregraph IS NOT NULL AND (link.{YOURS} IS NOT NULL OR any(key IN keys(link) WHERE
  NOT key IN coalesce($known[type(link)], []) AND key <> 'loregraph' AND NOT key STARTS WITH 'loregraph_'))
RETURN DISTINCT elementId(link) AS element, startNode(link).id AS start, type(link) AS type,
  endNode(link).id AS end, properties(link) AS properties"""
AT_NODES = f"""{FIXED_PLAN}UNWIND $ids AS id MATCH (:Loregraph {{id: id}})-[link]%s()
WHERE ($marks IS NULL OR link.loregraph IN $marks) AND {NOTED}"""
BY_ELEMENT = f"UNWIND $elements AS element MATCH ()-[link]->() WHERE elementId(link) = element AND {NOTED}"
TAKE = f"""
UNWIND $rows AS row
MATCH (start)-[link]->(end) WHERE elementId(link) = row[0]
CREATE (holder:KeptAside {{
  loregraph_key: 'aside:' + left(randomUUID(), 8), loregraph_kind: 'link', loregraph_at: toString(datetime()),
  loregraph_ends: [start.id, end.id], loregraph_type: type(link), loregraph_mark: link.loregraph,
  loregraph_relation: CASE WHEN NOT 'relation' IN row[1] THEN link.relation END,
  loregraph_shown: coalesce(toStringOrNull(start.title), toStringOrNull(start.name), start.id)
    + ' ' + type(link) + ' ' + coalesce(toStringOrNull(end.title), toStringOrNull(end.name), end.id)
}})
FOREACH (key IN row[1] | SET holder[key] = link[key], link[key] = null)
REMOVE link.{YOURS}
RETURN holder.loregraph_key AS key"""
FIND = """
MATCH (holder:KeptAside {loregraph_kind: 'link'})
MATCH (a:Loregraph {id: holder.loregraph_ends[0]}), (b:Loregraph {id: holder.loregraph_ends[1]})
WITH holder, head([(a)-[:MERGED_INTO]->(kept) | kept] + a) AS a,
     head([(b)-[:MERGED_INTO]->(kept) | kept] + b) AS b
MATCH (a)-[link]-(b)
WHERE type(link) = holder.loregraph_type AND link.loregraph IS NOT NULL
  AND (startNode(link) = a OR type(link) IN $mutual)
  AND (holder.loregraph_relation IS NULL OR link.relation = holder.loregraph_relation)
WITH holder, link ORDER BY link.loregraph <> holder.loregraph_mark
WITH holder, collect(link)[0] AS link
RETURN elementId(holder) AS holder, properties(holder) AS notes, elementId(link) AS element,
  type(link) AS type, properties(link) AS properties"""
PUT_BACK = f"""
UNWIND $rows AS row
MATCH (holder) WHERE elementId(holder) = row.holder
MATCH ()-[link]->() WHERE elementId(link) = row.element
FOREACH (key IN row.keys | SET link[key] = holder[key])
SET link.{YOURS} = row.yours
DETACH DELETE holder"""


def take_notes(transaction: Transaction, links: Iterable[Link]) -> None:
    """Move what is the user's on these links to holders. `return_notes` puts it back."""
    if rows := [(link.element, link.yours) for link in links if link.yours]:
        transaction.memory.put_aside.update(row["key"] for row in transaction.run(TAKE, rows=rows))
        transaction.holds_notes = True


def take_notes_at(
    transaction: Transaction, ids: Sequence[str], marks: Sequence[str] | None = None, incoming: bool = False
) -> None:
    """Take the notes off the links that start at these nodes, and with `incoming` that end there."""
    _take_found(transaction, AT_NODES % ("-" if incoming else "->"), ids=ids, marks=marks)


def take_notes_on(transaction: Transaction, elements: Sequence[str]) -> None:
    _take_found(transaction, BY_ELEMENT, elements=elements)


def return_notes(transaction: Transaction) -> None:
    """Put notes back on the links that stand again, unless a user has given those other values since."""
    rows, now = [], {}
    for row in transaction.run(FIND, mutual=transaction.shape.mutual_types()):
        link = now.setdefault(row["element"], Link(row["element"], "", row["type"], "", row["properties"]))
        known = transaction.shape.keys_of_link(link.type, link.mark)
        yours = users_keys(link.facts(), known, link.properties.get(YOURS))
        notes = {key: value for key, value in row["notes"].items() if not is_mark(key)}
        if all(link.properties[key] == notes[key] for key in yours if key in notes):
            declared = sorted(known.intersection([*yours, *notes])) or None
            link.properties |= notes | {YOURS: declared}
            rows.append(
                {"holder": row["holder"], "element": link.element, "keys": [*notes], "yours": declared}
            )
    if rows:
        with transaction.for_user():
            transaction.run(PUT_BACK, rows=rows)


def _take_found(transaction: Transaction, query: str, **parameters: object) -> None:
    shape = transaction.shape
    links = [Link(**row) for row in transaction.run(query, known=shape.link_keys, **parameters)]
    for link in links:
        link.yours = users_keys(
            link.facts(), shape.keys_of_link(link.type, link.mark), link.properties.get(YOURS)
        )
    take_notes(transaction, links)
