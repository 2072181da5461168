// Which are a node's strongest neighbours, and how many has it by each type of link? $types has the declared types.
// A hub has very many links, so they are counted and ranked as they stream by, and never collected.
OPTIONAL MATCH (node:Loregraph {id: $id})
CALL (node) {
  MATCH (node)-[link]-(other:Loregraph) WHERE other <> node AND none(label IN labels(other) WHERE label IN $internal)
  WITH other, type(link) AS type, CASE WHEN $types[type(link)].mutual THEN null ELSE startNode(link) = node END AS outgoing
  WHERE coalesce(type = $type, true) AND coalesce(outgoing = $outgoing, true)
  WITH type, outgoing, count(DISTINCT other) AS neighbours
  ORDER BY coalesce($types[type], $undeclared).rank, coalesce(outgoing, false) DESC, type
  RETURN collect({type: type, outgoing: outgoing, neighbours: neighbours}) AS groups
}
CALL (node, groups) {
  UNWIND range(0, size(groups) - 1) AS position
  WITH position, groups[position].type AS type, groups[position].outgoing AS outgoing
  WITH position, type, outgoing, coalesce($types[type], $undeclared) AS declared
  CALL (node, type, outgoing, declared) {
    MATCH (node)-[link]-(other:Loregraph)
    WHERE type(link) = type AND (outgoing IS NULL OR (startNode(link) = node) = outgoing) AND other <> node
      AND none(label IN labels(other) WHERE label IN $internal)
    WITH other, link, [value IN toFloatList([name IN declared.measures | link[name]]) WHERE value IS NOT NULL] AS values
    WITH other, link, CASE values WHEN [] THEN 1 ELSE reduce(sum = 0.0, value IN values | sum + value) END AS strength
    // Of equals, the better connected comes first. That means reading each one's links, so only a shortlist is compared.
    ORDER BY strength DESC LIMIT $shortlist
    WITH other, max(strength) AS strength, collect(link)[..10] AS links
    WITH other, strength, links, COUNT { (other)--() } AS degree
    ORDER BY strength DESC, degree DESC, elementId(other) LIMIT $k
    RETURN collect({id: other.id, links: links}) AS strongest
  }
  // The types take turns, but those with a rank above 0 come last.
  // The link to a corpus, for example, would otherwise tangle every drawing of its works.
  UNWIND range(0, size(strongest) - 1) AS turn
  WITH strongest[turn] AS found, declared.rank > 0 AS late, turn, position
  WITH found ORDER BY late, turn, position
  WITH collect(DISTINCT found.id)[..$k] AS shown, collect(found) AS ranked
  RETURN shown, reduce(links = [], found IN [own IN ranked WHERE own.id IN shown] | links + found.links) AS links
}
RETURN shown, groups,
  CASE WHEN $type IS NULL AND $outgoing IS NULL AND size(groups) > 1 THEN COUNT {
    MATCH (node)--(other:Loregraph) WHERE other <> node AND none(label IN labels(other) WHERE label IN $internal)
    RETURN DISTINCT other
  } ELSE reduce(sum = 0, group IN groups | sum + group.neighbours) END - size(shown) AS more,
  [link IN links | {
    id: elementId(link), start: startNode(link).id, type: type(link), end: endNode(link).id, properties: properties(link)
  }] AS links
