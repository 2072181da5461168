// Replace the label that a model inferred for each of these works.
UNWIND $rows AS row
MATCH (work:Loregraph {id: row.id})
CALL (work) { MATCH (work)-[old:LABELLED {method: 'style', model: $model}]->() DELETE old }
WITH work, row WHERE row.label IS NOT NULL
MERGE (label:Loregraph {id: row.label})
ON CREATE SET label:Label, label.field = $field, label.name = row.name
CREATE (work)-[:LABELLED {method: 'style', model: $model, score: row.score}]->(label)
