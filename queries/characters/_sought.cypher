// In which of these works have characters been sought?
UNWIND $ids AS id
MATCH (work:Loregraph {id: id}) WHERE work.loregraph_prose IS NOT NULL
RETURN collect(id) AS ids
