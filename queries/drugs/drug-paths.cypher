// By which shortest chains of reported interactions are two drugs connected?
// A chain is not itself an interaction.
// $a (name): a generic name, synonym or brand
// $b (name): another
// $k (int = 10): how many
MATCH (one:Loregraph:Drug)-[:CONTAINS*0..1]->(part)<-[:CONTAINS*0..1]-(first)
WHERE $a IN one.lookups AND (first = part OR COUNT { (first)-[:CONTAINS]->() } = 1)
WITH DISTINCT first
MATCH (other:Loregraph:Drug)-[:CONTAINS*0..1]->(part)<-[:CONTAINS*0..1]-(last)
WHERE $b IN other.lookups AND (last = part OR COUNT { (last)-[:CONTAINS]->() } = 1)
WITH DISTINCT first, last WHERE first <> last
MATCH path = allShortestPaths((first)-[:INTERACTS_WITH*..5]-(last))
RETURN [drug IN nodes(path) | drug.name] AS drugs, [link IN relationships(path) | link.type] AS types,
       length(path) AS steps, reduce(total = 0, link IN relationships(path) | total + link.sentences) AS sentences,
       any(link IN relationships(path) WHERE link.method = 'invented') AS sample, [drug IN nodes(path) | drug.id] AS ids
ORDER BY steps, sentences DESC, drugs LIMIT $k
