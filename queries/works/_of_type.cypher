// How many relationships have a type, which is written into this query, and what are some of them like?
RETURN COUNT { ()-[:TYPE]->() } AS count,
       COLLECT { MATCH ()-[link:TYPE]->() WITH link LIMIT 200 UNWIND keys(link) AS key RETURN DISTINCT key } AS keys,
       COLLECT { MATCH (a)-[:TYPE]->(b) WITH a, b LIMIT 5000 RETURN DISTINCT [labels(a), labels(b)] } AS ends
