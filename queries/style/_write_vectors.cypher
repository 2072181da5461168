// Give these works their style vectors, and note which version of its text each comes from.
UNWIND $rows AS row
MATCH (work:Loregraph {id: row[0]})
SET work.style_method = 'style', work.style_hash = work.hash
WITH work, row
CALL db.create.setNodeVectorProperty(work, 'style', row[1])
