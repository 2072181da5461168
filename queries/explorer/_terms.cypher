// Which terms start like this? The index on ids gives them in order, so an exact one comes first.
MATCH (term:Loregraph) WHERE term.id STARTS WITH $prefix
RETURN term.id AS id ORDER BY term.id LIMIT $k
