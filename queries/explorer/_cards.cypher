// What is each of these nodes, in a line?
UNWIND $ids AS id
MATCH (node:Loregraph {id: id}) WHERE NOT node:Store|Lock|Chunk|Bundle|Literals
RETURN id, labels(node) AS labels, left(toStringOrNull(CASE WHEN node:Work THEN node.title ELSE node.name END), 300) AS name,
  CASE
    WHEN node:Work THEN [node.byline, node.year, node.corpus]
    WHEN node:Synset THEN [reduce(names = node.key, lemma IN [own IN node.lemmas WHERE own <> node.name][..3] | names + ', ' + lemma), node.gloss]
    WHEN node:Place THEN [node.kind] + [(node)-[:PART_OF]->(whole) | whole.name]
    WHEN node:Character THEN [(node)-[:CHARACTER_OF]->(play) | play.title]
    WHEN node:Act|Scene THEN [node.title]
    WHEN node:Mention THEN [(node)<-[:HAS_MENTION]-(sentence) | left(sentence.text, 200)]
    WHEN node:Drug THEN [nullIf(node.kind, 'drug')]
    ELSE [node.kind, nullIf(node.language, 'en')]
  END AS details
