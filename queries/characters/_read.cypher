// Which characters and speeches has this work, once the enricher `characters` has read it?
MATCH (work:Loregraph {id: $id}) WHERE work.loregraph_prose IS NOT NULL
WITH work, size($id) + 1 AS keyStart, 'speech:' + $id + '#' AS prefix
RETURN work.loregraph_prose AS language,
  COLLECT {
    MATCH (work)<-[:CHARACTER_OF {loregraph: 'characters'}]-(c:Character)
    WITH DISTINCT c, substring(c.id, keyStart) AS key, toLower(toStringOrNull(c.gender)) AS gender
    WITH c, key, gender, [c] + COLLECT { MATCH (c)<-[:MERGED_INTO*]-(other) RETURN other ORDER BY other.id } AS all
    RETURN {
      key: key, name: coalesce(toStringOrNull(c.name), key),
      names: [each IN all | [name IN [each.name] + coalesce(each.aliases, []) | toStringOrNull(name)]],
      gender: CASE WHEN gender IN ['female', 'male'] THEN gender END,
      gender_method: CASE WHEN gender = c.loregraph_gender THEN 'inferred' WHEN gender IN ['female', 'male'] THEN 'given' END,
      narrator: any(each IN all WHERE each.narrator = true),
      mentions: [each IN all | coalesce(each.loregraph_mentions, [])]
    }
  } AS cast,
  COLLECT {
    MATCH (speech:Loregraph) WHERE speech.id STARTS WITH prefix AND substring(speech.id, size(prefix)) =~ '[0-9]+'
      AND speech.start IS :: INTEGER NOT NULL AND speech.end IS :: INTEGER NOT NULL
    WITH speech, toInteger(substring(speech.id, size(prefix))) AS position
    RETURN [position, speech.start, speech.end, coalesce(toIntegerOrNull(speech.conversation), 0),
      [(speech)<-[link:SPEAKS]-(c:Loregraph) | [substring(c.id, keyStart), coalesce(toFloatOrNull(link.score), 1.0)]],
      [(speech)-[link:ADDRESSED_TO]->(c:Loregraph) | [substring(c.id, keyStart), coalesce(toFloatOrNull(link.score), 1.0)]]]
    ORDER BY position
  } AS speeches
