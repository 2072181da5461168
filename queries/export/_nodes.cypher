// What are these nodes' labels and properties?
UNWIND $ids AS id
MATCH (node:Loregraph {id: id})
RETURN id, labels(node) AS labels, [key IN keys(node) WHERE NOT key IN $without | [key, node[key]]] AS properties
