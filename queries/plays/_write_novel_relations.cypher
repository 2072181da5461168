// Write the network that the enricher `relations` inferred from these novels.
UNWIND $novels AS row
MATCH (work:Loregraph {id: row.id})
SET work += CASE WHEN work:Novel THEN row.properties ELSE {} END
WITH work, row
CALL (work, row) {
  MATCH (work)<-[:CHARACTER_OF {loregraph: 'characters'}]-(c)
  SET c += coalesce(row.characters[c.id], {speeches: 0})
}
UNWIND row.edges AS edge
MATCH (a:Loregraph {id: edge[0]}), (b:Loregraph {id: edge[1]})
CREATE (a)-[:SPEAKS_WITH {scenes: edge[2], turns: edge[3], source: work.loregraph_source, loregraph: 'relations'}]->(b)
