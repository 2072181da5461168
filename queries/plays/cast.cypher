// Who is in a play or a novel, and how central is each?
// $play (title): its title
MATCH (play:Work {lookup: $play})<-[:CHARACTER_OF]-(character:Character)
WHERE play:Loregraph
  AND (play.loregraph_hidden IS NULL OR NOT EXISTS { (own:Work {lookup: $play})<-[:CHARACTER_OF]-() WHERE own.loregraph_hidden IS NULL })
RETURN character.id AS id, character.name AS name, character.gender AS gender,
       character.gender_method AS gender_method, character.speeches AS speeches, character.degree AS degree,
       character.betweenness AS betweenness, play.loregraph_sample IS NOT NULL AS sample
ORDER BY speeches DESC, name
