// Which of these works are not plays?
UNWIND $ids AS id
MATCH (work:Loregraph {id: id}) WHERE NOT work:Play
RETURN collect(id) AS ids
