// What are the works, and the people, places, times and drugs round them, called? The best connected come first.
MATCH (node:Work|Author|Genre|Place|Year|Decade|Century|Character|Drug|Corpus) WHERE node:Loregraph
WITH node, COUNT { (node)--() } AS links ORDER BY links DESC
RETURN labels(node) AS labels, collect([
  node.id, node.lookup, CASE WHEN node.lookup IS NULL THEN [node.name] + coalesce(node.synonyms, []) END, node.byline
]) AS nodes
