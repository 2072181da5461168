// Which characters are rivals for the same beloved?
// $k (int = 20): how many
MATCH (one:Character)-[first:LOVES]->(beloved:Character)<-[second:LOVES]-(other:Character),
      (beloved)-[:CHARACTER_OF]->(play:Work)
WHERE play:Loregraph AND play.loregraph_hidden IS NULL AND one.id < other.id
RETURN play.title AS play, beloved.name AS beloved, one.name AS suitor, other.name AS rival,
       first.score * second.score AS score, play.loregraph_sample IS NOT NULL AS sample
ORDER BY score DESC, play, suitor, rival LIMIT $k
