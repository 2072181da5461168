// Which drugs are nearest to this one by their vectors? That shows likeness, and no interaction.
// $drug (name): a generic name, synonym or brand
// $k (int = 10): how many
MATCH (asked:Loregraph:Drug) WHERE toLower($drug) IN asked.lookups AND asked.vector IS NOT NULL
WITH asked ORDER BY toLower(asked.name) <> toLower($drug), asked.id LIMIT 1
MATCH (drug:Loregraph:Drug) WHERE drug <> asked
  AND NOT (drug.kind = 'brand' AND EXISTS { (drug)-[:CONTAINS]->() })  // its ingredient stands for it
WITH drug, round(2 * vector.similarity.cosine(drug.vector, asked.vector) - 1, 4) AS score WHERE score IS NOT NULL
WITH drug, score ORDER BY score DESC, drug.id LIMIT $k
RETURN drug.id AS id, drug.name AS name, score,
       EXISTS { MATCH (drug)<-[:NAMES]-()<-[:HAS_MENTION]-()-[:PART_OF]->(work) WHERE work.loregraph_sample } AS sample
