// What is each of these nodes, in a line, and which sources is it from?
// A system's `_explorer_cards` query may replace these answers for its own nodes.
UNWIND $ids AS id
MATCH (node:Loregraph {id: id}) WHERE none(label IN labels(node) WHERE label IN $internal)
RETURN id, labels(node) AS labels,
  left(toStringOrNull(CASE WHEN node:Work THEN node.title ELSE coalesce(node.name, node.title) END), 300) AS name,
  CASE WHEN node:Work THEN [node.byline, node.year, split(id, '/')[0]] ELSE [node.kind] END AS details,
  CASE
    WHEN node:Record THEN [node.loregraph_source]
    WHEN node:Source THEN [id]
    WHEN node:Corpus THEN [(node)<-[:SOURCE_OF {loregraph: 'given'}]-(source) | source.id]
    // No sample has 200 works, so the first 200 are enough to tell whether only samples name it.
    WHEN node:Author|Genre THEN COLLECT {
      MATCH (node)<-[:BY|HAS_GENRE {loregraph: 'given'}]-(work) WITH work LIMIT 200 RETURN DISTINCT work.loregraph_source
    }
    ELSE []
  END AS sources
