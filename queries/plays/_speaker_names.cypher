// What are the speakers called?
MATCH (character:Character)-[:CHARACTER_OF]->(play:Work)
WHERE play.loregraph_hidden IS NULL AND character.name IS :: STRING NOT NULL AND EXISTS { (character)-[:SPEAKS]->() }
RETURN DISTINCT character.name AS name
