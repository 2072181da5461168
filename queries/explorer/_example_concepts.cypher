// Which concepts have a few well attested kinds, whose names make a list to label?
MATCH (kind:Term|Entity) WHERE kind:Loregraph AND coalesce(kind.language, 'en') = 'en'
WITH kind LIMIT 3000
MATCH (kind)-[link:IS_A]->(concept) WHERE size(kind.name) > 2 AND size(kind.name) < 20
  AND NOT concept.id STARTS WITH 'rdf:http://www.w3.org/'
WITH concept, kind, max(link.weight) AS weight ORDER BY weight DESC, kind.id
WITH concept, collect(kind.name)[..4] AS names, collect(weight)[..4] AS weights WHERE size(names) > 2
RETURN concept.id AS id, names ORDER BY size(names) DESC, weights[-1] DESC, id LIMIT 2
