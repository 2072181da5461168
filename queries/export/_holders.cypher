// What are these places and years part of, all the way up?
UNWIND $ids AS id
MATCH (node:Loregraph {id: id}) WHERE node:Place|Year
MATCH (node)-[:PART_OF*0..]->(part:Loregraph)-[:PART_OF]->(whole:Loregraph)
RETURN DISTINCT part.id AS start, whole.id AS end
