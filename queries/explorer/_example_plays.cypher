// Which plays make good examples, each with its surest lover? The corpora take turns.
MATCH (play:Play) WHERE play:Loregraph AND play.speakers > 1
WITH play LIMIT 1000
CALL (play) {
  MATCH (play)<-[:CHARACTER_OF]-(character) WHERE character.speeches > 0
  OPTIONAL MATCH (character)-[love:LOVES]->()
  RETURN character, coalesce(love.score, 0) AS score ORDER BY score DESC, character.speeches DESC LIMIT 1
}
WITH play, character ORDER BY score DESC, play.id
WITH play.corpus AS corpus, collect([play.id, character.id])[..5] AS best
UNWIND range(0, size(best) - 1) AS turn
RETURN best[turn][0] AS play, best[turn][1] AS character ORDER BY turn, corpus LIMIT 5
