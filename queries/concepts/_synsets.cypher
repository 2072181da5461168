// What are the next synsets after an id, and which does each point to?
MATCH (synset:Loregraph) WHERE synset.id > $after AND synset.id < $before
WITH synset ORDER BY synset.id LIMIT $page
RETURN max(synset.id) AS last, collect(
  [synset.key, synset.name, synset.lexname, synset.gloss, synset.lemmas, synset.ranks, synset.counts, synset.forms,
   [(synset)-[link:IS_A|RELATED]->(other) WHERE link.kb = 'wordnet' | [link.relation, other.key]], synset.offset]) AS rows
