// What are the synsets and the resources called? The best connected come first.
MATCH (node:Synset|Entity) WHERE node:Loregraph AND node.name <> ''
WITH node, COUNT { (node)--() } AS links ORDER BY links DESC
RETURN labels(node) AS labels, collect([node.id, null, [node.name] + coalesce(node.lemmas, []), null]) AS nodes
