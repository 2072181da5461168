// Which type of interaction does each of these links stand for, which sources state it, and in which surest sentence?
UNWIND $ids AS id
MATCH (a)-[link]->(b) WHERE elementId(link) = id AND a:Drug|Mention AND link.loregraph IS NOT NULL
WITH id, link, COLLECT {
  MATCH (a)<-[:NAMES]-(mention)-[stated:STATED_WITH]-()-[:NAMES]->(b) WHERE link:INTERACTS_WITH
  MATCH (mention)<-[:HAS_MENTION]-(sentence)
  RETURN [stated.source, sentence] ORDER BY stated.type = link.type DESC, stated.score DESC, sentence.id
} AS statements
RETURN id, coalesce(link.relation, CASE link.type WHEN 'int' THEN 'unspecified' WHEN 'advise' THEN 'advice' ELSE link.type END) AS relation,
  CASE WHEN link:INTERACTS_WITH THEN COLLECT { UNWIND statements AS each RETURN DISTINCT each[0] } ELSE [link.source] END AS sources,
  head([each IN statements[..1] | properties(each[1]).text]) AS evidence
