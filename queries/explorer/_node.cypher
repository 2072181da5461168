// What does a node hold, apart from vectors and bookkeeping, and from which source is it?
MATCH (node:Loregraph {id: $id})
RETURN [key IN keys(node) WHERE NOT key IN $hidden AND NOT key =~ '(speaker|word)_.{2,8}' | [key, node[key]]] AS properties,
  left(coalesce(node.text, node.gloss), $length + 1) AS text,
  coalesce(
    node.source,
    CASE WHEN node:Character|Act|Scene|Speech THEN head([(node)-[:CHARACTER_OF|PART_OF*1..3]->(play:Play) | play.source]) END,
    CASE WHEN node:Mention THEN head([(node)<-[has:HAS_MENTION]-() | has.source]) END,
    CASE WHEN node:Synset THEN head([(node)-[link:IS_A|RELATED {kb: 'wordnet'}]-() | link.source]) END
  ) AS source,
  [(node)-[has:HAS_LITERALS]->(literals) | literals {
    source: has.source, predicates: literals.predicates[..$most], tags: literals.tags[..$most],
    values: [value IN literals.values[..$most] | left(value, $length + 1)]
  }] AS literals
