// How many neighbours has a node, in all and by each kind of link?
MATCH (node:Loregraph {id: $id})
CALL (node) {
  MATCH (node)-[link]-(other:Loregraph&!Bundle&!Literals&!Chunk) WHERE other <> node
  WITH type(link) AS type, CASE WHEN NOT type(link) IN $mutual THEN startNode(link) = node END AS outgoing,
    count(DISTINCT other) AS neighbours
  ORDER BY type, outgoing
  RETURN collect({type: type, outgoing: outgoing, neighbours: neighbours}) AS groups
}
CALL (node) {
  MATCH (node)--(other:Loregraph&!Bundle&!Literals&!Chunk) WHERE other <> node
  RETURN count(DISTINCT other) AS neighbours
}
RETURN groups, neighbours
