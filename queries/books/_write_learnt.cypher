// Give these nodes some marks, and some vectors by name.
UNWIND $rows AS row
MATCH (node:Loregraph {id: row[0]})
SET node += row[1]
WITH node, row
UNWIND row[2] AS vector
CALL db.create.setNodeVectorProperty(node, vector[0], vector[1])
