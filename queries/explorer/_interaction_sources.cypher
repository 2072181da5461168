// Which sources state that a drug interacts with each of these?
MATCH (:Loregraph {id: $id})<-[:NAMES]-()-[stated:STATED_WITH]-()-[:NAMES]->(other)
WITH other, collect(DISTINCT stated.source) AS sources WHERE other.id IN $others
RETURN other.id AS id, sources
