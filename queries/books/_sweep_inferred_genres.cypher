// Which inferred links point to a genre that has no other links? They are deleted, so that the genre can be too.
MATCH (genre:Genre)
WHERE genre:Loregraph AND NOT EXISTS { (genre)<-[use:HAS_GENRE]-() WHERE coalesce(use.loregraph, '') <> 'genres' }
MATCH (genre)<-[guess:HAS_GENRE {loregraph: 'genres'}]-()
WITH guess LIMIT 10000
RETURN collect(elementId(guess)) AS links
