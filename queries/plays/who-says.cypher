// Who says these words, and where?
// $words (text): a word or phrase, in any letter case
// $k (int = 20): how many
MATCH (speech:Speech) WHERE speech:Loregraph AND toLower(speech.text) CONTAINS toLower($words)
MATCH (speech)-[:PART_OF]->(whole)-[:PART_OF*0..2]->(play:Work) WHERE play.loregraph_hidden IS NULL
RETURN play.title AS play, CASE WHEN whole:Scene THEN whole.name ELSE speech.where END AS scene,
       [(speech)<-[:SPEAKS]-(c) | c.name] AS speakers, speech.text AS text,
       play.loregraph_sample IS NOT NULL AS sample
ORDER BY play, speech.position LIMIT $k
