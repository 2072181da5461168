// Give these nodes some bookkeeping properties and some named vectors.
UNWIND $rows AS row
MATCH (node:Loregraph {id: row[0]})
SET node += row[1]
WITH node, row
UNWIND row[2] AS vector
CALL db.create.setNodeVectorProperty(node, vector[0], vector[1])
