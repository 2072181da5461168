// Create the characters and speeches of these works. `loregraph_prose` records the language of each work's text.
UNWIND $works AS row
MATCH (work:Loregraph {id: row.id})
SET work.loregraph_prose = row.language, work.loregraph_cast = row.names
WITH work, row
CALL (work, row) {
  UNWIND row.cast AS role
  MERGE (character:Loregraph {id: row.id + '#' + role.key})
  SET character:Character, character += role
  CREATE (character)-[:CHARACTER_OF {source: work.loregraph_source, loregraph: 'characters'}]->(work)
}
WITH row.id AS id, row.speeches AS speeches
UNWIND speeches AS said
MATCH (whole:Loregraph {id: said.whole})
CREATE (speech:Loregraph:Speech {id: 'speech:' + id + '#' + said.own.position})-[:PART_OF {loregraph: 'characters'}]->(whole)
SET speech += said.own
WITH id, said, speech
CALL (id, said, speech) {
  UNWIND said.by AS guess
  MATCH (character:Loregraph {id: id + '#' + guess[0]})
  CREATE (character)-[:SPEAKS {score: guess[1], method: 'inferred', loregraph: 'characters'}]->(speech)
}
UNWIND said.to AS guess
MATCH (character:Loregraph {id: id + '#' + guess[0]})
CREATE (speech)-[:ADDRESSED_TO {score: guess[1], method: 'inferred', loregraph: 'characters'}]->(character)
