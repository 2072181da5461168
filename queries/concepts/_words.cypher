// Which concepts have a word of their own stored, and what is it?
MATCH (concept:Concept) WHERE concept.loregraph_word IS NOT NULL
RETURN collect([concept.id, concept.loregraph_word]) AS words
