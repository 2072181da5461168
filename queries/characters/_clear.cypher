// Delete the characters and speeches that were found in these works.
UNWIND $ids AS id
MATCH (work:Loregraph {id: id}) WHERE NOT work:Play
REMOVE work.loregraph_prose, work.loregraph_cast
WITH id, work
CALL (work) {
  MATCH (work)<-[:CHARACTER_OF {loregraph: 'characters'}]-(character)
  DETACH DELETE character
}
WITH 'speech:' + id + '#' AS prefix
MATCH (speech:Loregraph) WHERE speech.id STARTS WITH prefix AND substring(speech.id, size(prefix)) =~ '[0-9]+'
DETACH DELETE speech
