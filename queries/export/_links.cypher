// What do these records and their parts point to? One that points to nothing has a row without an end.
UNWIND $ids AS id
MATCH (record:Loregraph {id: id})
CALL (record) {
  MATCH (record)<-[:PART_OF|CHARACTER_OF*0..]-(part:Loregraph) RETURN part
  UNION
  MATCH (record)<-[:PART_OF]-(:Loregraph)-[:HAS_MENTION]->(part:Loregraph) RETURN part
}
OPTIONAL MATCH (part)-[link]->(other:Loregraph)
RETURN part.id AS start, type(link) AS type, other.id AS end, properties(link) AS properties
