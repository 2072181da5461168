// Delete the synsets once WordNet is removed, unless a user's own node is tied to them.
WITH EXISTS { (:Loregraph:Bundle {kb: 'wordnet'}) } AS loaded WHERE NOT loaded
MATCH (synset:Synset) WHERE synset:Loregraph AND NOT EXISTS { (synset)--(:!Loregraph) }
WITH synset LIMIT 10000
DETACH DELETE synset
