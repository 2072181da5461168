// Which stated relations of one name hold between the speakers of a language, or of its space?
MATCH (play:Play {language: $language})<-[:CHARACTER_OF]-(a:Loregraph)-[r:LOVES|RELATED_TO {method: 'given'}]->(b:Loregraph)
WHERE play:Loregraph AND ($space IS NULL OR play.space = $space)
  AND coalesce(r.relation, 'lover_of') = $name AND a.speeches > 0 AND b.speeches > 0
  AND EXISTS { (b)-[:CHARACTER_OF]->(play) }
RETURN play.id AS play, play.title AS title, a.key AS a, b.key AS b,
       [a.name, a[$speaker], a[$word]] AS first, [b.name, b[$speaker], b[$word]] AS second
ORDER BY play, a, b
