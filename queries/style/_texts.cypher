// What do these works say?
UNWIND $ids AS id
MATCH (work:Loregraph {id: id})
RETURN id, work.text AS text
