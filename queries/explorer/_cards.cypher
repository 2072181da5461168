// What is each of these nodes, in a line?
UNWIND $ids AS id
MATCH (node:Loregraph {id: id}) WHERE NOT node:Store|Lock|Chunk|Bundle|Literals
RETURN id, labels(node) AS labels, left(toStringOrNull(coalesce(node.title, node.name)), 300) AS name,
  CASE
    WHEN node:Work THEN [node.byline, node.year, node.corpus]
    WHEN node:Synset THEN [reduce(names = node.key, lemma IN [own IN node.lemmas WHERE own <> node.name][..3] | names + ', ' + lemma), node.gloss]
    WHEN node:Place THEN [node.kind] + [(node)-[:PART_OF]->(whole) | whole.name]
    WHEN node:Character THEN [(node)-[:CHARACTER_OF]->(play) | play.title]
    WHEN node:Act|Scene THEN [node.name]
    WHEN node:Drug THEN [nullIf(node.kind, 'drug')]
    ELSE [node.kind, node.language]
  END AS details
