// Who is to a character of a play what one character is to another? It needs stored vectors, as after `loregraph plays rank`.
// $character (text): by id, by name, or as TITLE#NAME
// $plus (text): the one who is like the answer, such as a beloved
// $minus (text): the one who is like the character, such as her lover; of the same play as the last
// $k (int = 10): how many
MATCH (c:Character)-[:CHARACTER_OF]->(play:Play) WHERE play.loregraph_space IS NOT NULL
WITH c, play, [name IN [c.id, c.name, play.title + '#' + c.name] | toLower(toStringOrNull(name))] AS names
WHERE any(name IN [$character, $plus, $minus] WHERE toLower(name) IN names)
WITH collect({id: c.id, play: play, names: names, vector: c['speaker_' + play.loregraph_language]}) AS named
UNWIND [each IN named WHERE toLower($character) IN each.names] AS start
UNWIND [each IN named WHERE toLower($plus) IN each.names] AS plus
UNWIND [each IN named WHERE toLower($minus) IN each.names AND each.play = plus.play AND each.id <> plus.id] AS minus
WITH start, plus, minus, start.play AS play
WHERE play.loregraph_space = plus.play.loregraph_space AND none(each IN [start, plus, minus] WHERE each.vector IS NULL)
MATCH (other:Character)-[:CHARACTER_OF]->(play) WHERE other.id <> start.id
WITH *, other['speaker_' + play.loregraph_language] AS vector WHERE vector IS NOT NULL
RETURN other.id AS id, other.name AS name, round(2 * vector.similarity.cosine(
         [i IN range(0, size(vector) - 1) | vector[i] - start.vector[i]],
         [i IN range(0, size(vector) - 1) | plus.vector[i] - minus.vector[i]]) - 1, 4) AS score,
       start.id AS character, plus.id AS plus, minus.id AS minus, play.loregraph_sample IS NOT NULL AS sample
ORDER BY score DESC, id LIMIT $k
