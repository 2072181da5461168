// What tells these places and times from their namesakes, and where are they from?
UNWIND $ids AS id
MATCH (node:Loregraph {id: id}) WHERE node:Place|Year|Decade|Century
RETURN id, CASE WHEN node:Place THEN [node.kind] + [(node)-[:PART_OF]->(whole) | whole.name] ELSE [] END AS details,
  [CASE WHEN node:Place THEN 'the gazetteer' ELSE 'the calendar' END] AS sources, null AS kind
UNION
// A novel is a book too, but the page offers more for it.
UNWIND $ids AS id
MATCH (node:Loregraph:Novel {id: id})
RETURN id, [node.byline, node.year, split(id, '/')[0]] AS details, [node.loregraph_source] AS sources, 'novel' AS kind
