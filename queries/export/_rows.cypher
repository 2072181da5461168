// What are these records' properties, and the names of what they point to, strongest first?
UNWIND $ids AS id
MATCH (record:Loregraph {id: id})
RETURN [key IN keys(record) WHERE NOT key IN $without | [key, record[key]]] AS properties, COLLECT {
  MATCH (record)-[link:!IN]->(other:Loregraph)
  RETURN [type(link) + CASE WHEN link.method <> 'given' THEN ' (inferred)' ELSE '' END,
          coalesce(link.name, other.name, other.title)]
  ORDER BY type(link), coalesce(link.weight, link.score) DESC, other.id
} AS links
