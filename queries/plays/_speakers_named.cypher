// Which speakers have this id, name or key?
MATCH (character:Character)-[link:CHARACTER_OF]->(play:Work)
WHERE link.loregraph IS NOT NULL
  AND (character.lookup = $lookup OR $name IN [character.id, character.key, character.name]
       OR NOT play:Play AND $name IN [] + character.aliases)
  AND EXISTS { (character)-[:SPEAKS]->() }
RETURN character.id AS id, substring(character.id, size(play.id) + 1) AS key, play.id AS play,
       play.loregraph_hidden IS NOT NULL AS hidden
ORDER BY id
