// What are these plays, whole?
UNWIND $ids AS id
MATCH (play:Loregraph {id: id})
RETURN id, play {.key, .title, .language, .year, .identifier} AS own,
  COLLECT {
    MATCH (play)<-[:CHARACTER_OF]-(c:Loregraph)
    RETURN c {.key, .name, .gender, .gender_method, .group, .aliases, .description} AS role ORDER BY c.position
  } AS characters,
  COLLECT {
    MATCH (play)<-[:CHARACTER_OF]-(a:Loregraph)-[r:LOVES|RELATED_TO {method: 'given'}]->(b:Loregraph)-[:CHARACTER_OF]->(play)
    WITH [coalesce(r.relation, 'lover_of'), a.key, b.key, coalesce(r.mutual, false)] AS relation
    RETURN relation ORDER BY relation
  } AS relations,
  COLLECT {
    MATCH (play)<-[:PART_OF]-(act:Loregraph:Act)
    RETURN [act.number, act.title, COLLECT {
      MATCH (act)<-[:PART_OF]-(scene:Loregraph:Scene)
      RETURN [scene.title, COLLECT {
        MATCH (scene)<-[:PART_OF]-(speech:Loregraph:Speech)
        RETURN [[(speech)<-[:SPEAKS]-(c:Loregraph) | c.key], speech.text] ORDER BY speech.position
      }] ORDER BY scene.position
    }] ORDER BY act.position
  } AS acts
