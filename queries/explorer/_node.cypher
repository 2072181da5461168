// What does a node hold, apart from vectors and empty values, and is it a work or a part of one?
MATCH (node:Loregraph {id: $id})
RETURN labels(node) AS labels, left(toStringOrNull(node.text), $length + 1) AS text,
  EXISTS { (node)-[:PART_OF*0..3]->(:Work) } AS readable, [
  key IN keys(node)
  WHERE NOT (key IN $without OR key ENDS WITH '_method' OR (node:Source AND key = 'path')) AND NOT node[key] IN [false, '', []]
  | [key, node[key]]
] AS properties
