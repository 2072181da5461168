// How much of which WordNet is loaded?
RETURN COUNT { (:Synset) } AS synsets,
  COLLECT { MATCH (bundle:Bundle {kb: 'wordnet'}) RETURN DISTINCT bundle.hash AS hash ORDER BY hash } AS hashes
