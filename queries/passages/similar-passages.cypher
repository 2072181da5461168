// Which passages are nearest in meaning to a text? Unlike `loregraph passages`, it does not weigh their words.
// $text (vector): what to look for; `loregraph query` turns a text into its vector
// $work (work = ): only in this work, by title or id
// $k (int = 10): how many
CALL () {
  // Where the index has no passages, it does not exist.
  WITH 1 AS one WHERE $work = '' AND EXISTS { (:Passage) }
  CALL db.index.vector.queryNodes('loregraph_passage_vector', $k + 100, $text) YIELD node
  MATCH (node)-[:PART_OF*1..2]->(work:Work) WHERE work.loregraph_hidden IS NULL
  RETURN node AS passage, work
  UNION ALL
  MATCH (work:Work) WHERE $work <> '' AND $work IN [work.id, work.title]
  MATCH (passage:Passage)-[:PART_OF*1..2]->(work)
  RETURN passage, work
}
WITH passage, work, round(2 * vector.similarity.cosine(passage.vector, $text) - 1, 4) AS score WHERE score IS NOT NULL
RETURN work.id AS work, work.title AS title, passage.where AS where, passage.start AS start, passage.end AS end,
       passage.text AS text, score, work.loregraph_sample IS NOT NULL AS sample
ORDER BY score DESC, work, start LIMIT $k
