// Which drugs have the most reported partners, and which are their best attested ones?
MATCH (drug:Drug {kind: 'drug'}) WHERE drug:Loregraph
WITH drug, COUNT { (drug)-[:INTERACTS_WITH]-() } AS partners WHERE partners > 0
WITH drug ORDER BY partners DESC, drug.id LIMIT 3
RETURN drug.id AS id, [drug.name] + COLLECT {
  MATCH (drug)-[link:INTERACTS_WITH]-(other:Drug)
  RETURN other.name ORDER BY other.kind = 'drug' DESC, link.sentences DESC, other.name LIMIT 4
} AS names
