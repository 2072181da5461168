// Which concepts have a few well-connected kinds, whose names make a list to label?
MATCH (kind:Term|Entity) WHERE kind:Loregraph AND coalesce(kind.language, 'en') = 'en'
WITH kind LIMIT 3000
MATCH (kind)-[:IS_A]->(concept) WHERE size(kind.name) > 2 AND size(kind.name) < 20
  AND NOT concept.id STARTS WITH 'rdf:http://www.w3.org/'
WITH DISTINCT concept, kind ORDER BY COUNT { (kind)--() } DESC, kind.id
WITH concept, collect(kind.name) AS names WHERE size(names) > 2
RETURN concept.id AS id, names[..4] AS names ORDER BY size(names) DESC, id LIMIT 2
