// Who loves whom in a play or a novel, as stated or inferred?
// $play (title): its title
MATCH (play:Work {lookup: $play})<-[:CHARACTER_OF]-(lover:Character)-[love:LOVES]->(beloved:Character)
WHERE play:Loregraph
  AND (play.loregraph_hidden IS NULL OR NOT EXISTS { (own:Work {lookup: $play})<-[:CHARACTER_OF]-() WHERE own.loregraph_hidden IS NULL })
RETURN play.id AS play, lover.name AS lover, beloved.name AS beloved, love.score AS score, love.method AS method,
       EXISTS { (beloved)-[:LOVES]->(lover) } AS returned, play.loregraph_sample IS NOT NULL AS sample
ORDER BY score DESC, lover
