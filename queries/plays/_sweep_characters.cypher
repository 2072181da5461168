// Which characters belong to no work any more?
MATCH (character:Character)
WHERE character:Loregraph AND NOT EXISTS { (character)-[link:CHARACTER_OF]->() WHERE link.loregraph IS NOT NULL }
WITH character LIMIT 5000
RETURN collect(character.id) AS nodes
