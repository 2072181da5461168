// Delete the terms and entities that no statement is left about, unless a user's own node is tied to them.
MATCH (concept:Term|Entity)
WHERE NOT EXISTS { (concept)-[:IS_A|RELATED|HAS_LITERALS]-() }
  AND concept:Loregraph AND NOT EXISTS { (concept)--(:!Loregraph) }
WITH concept LIMIT 20000
DETACH DELETE concept
