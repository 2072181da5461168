// Which are a node's strongest neighbours by each kind of link? Of equals, the better connected comes first.
// Only the $shortlist strongest links are compared in that way, since it means reading each neighbour's links.
MATCH (node:Loregraph {id: $id})
UNWIND range(0, size($groups) - 1) AS position
WITH node, position, $groups[position].type AS type, $groups[position].outgoing AS outgoing
CALL (node, type, outgoing) {
  MATCH (node)-[link]-(other)
  WHERE type(link) = type AND (outgoing IS NULL OR (startNode(link) = node) = outgoing) AND other <> node
    AND other:Loregraph&!Bundle&!Literals&!Chunk
  WITH other, link, CASE type
    WHEN 'INTERACTS_WITH' THEN coalesce(link.score * link.sentences, 1)
    WHEN 'SPEAKS_WITH' THEN coalesce(link.scenes + link.turns, 1)
    ELSE coalesce(toFloatOrNull(link.weight), toFloatOrNull(link.score), 1)
  END AS strength
  ORDER BY strength DESC LIMIT $shortlist
  WITH other, max(strength) AS strength, collect(link) AS links
  WITH other, strength, links, COUNT { (other)--() } AS degree
  ORDER BY strength DESC, degree DESC, elementId(other) LIMIT $k
  RETURN collect({
    id: other.id,
    source: CASE WHEN NOT outgoing THEN other.source END,
    links: [link IN links[..10] | [startNode(link).id, endNode(link).id, properties(link)]]
  }) AS strongest
}
RETURN strongest ORDER BY position
