// Which work is this node, or is it a part of, and what does the part say? A work without a text has sentences.
MATCH (node:Loregraph {id: $id})-[:PART_OF|CHARACTER_OF*0..3]->(work:Loregraph:Work)
RETURN work.id AS work, CASE WHEN node <> work THEN toStringOrNull(node.text) END AS text,
  CASE WHEN node <> work THEN toIntegerOrNull(node.start) END AS start,
  COLLECT {
    MATCH (work)<-[:PART_OF]-(part:Loregraph) WHERE work.text IS NULL AND part.text IS :: STRING NOT NULL
    RETURN part.text ORDER BY part.number, size(part.id), part.id
  } AS sentences
LIMIT 1
