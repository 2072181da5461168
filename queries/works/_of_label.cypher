// How many nodes have a label, which is written into this query, and which properties have some of them?
RETURN COUNT { (:Label) } AS count,
       COLLECT { MATCH (node:Label) WITH node LIMIT 200 UNWIND keys(node) AS key RETURN DISTINCT key } AS keys
