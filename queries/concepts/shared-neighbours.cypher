// Which concepts do several words have in common? This counts links by name alone; `expand-words` gives better answers.
// $words (texts): the words
// $support (int = 2): how many of the words must lead to a concept
// $k (int = 10): how many
WITH [word IN reduce(all = [], given IN [] + $words | all + split(toLower(given), ',')) | trim(word)] AS words,
     COLLECT { MATCH (bundle:Bundle) WHERE bundle.loregraph_sample IS NOT NULL RETURN bundle.id } AS samples,
     COLLECT { MATCH (bundle:Bundle) WHERE bundle.loregraph_hidden IS NOT NULL RETURN bundle.id } AS hidden
MATCH (concept:Concept) WHERE concept:Loregraph AND toLower(concept.name) IN words
MATCH (concept)-[fact:IS_A|RELATED]-(other)
WHERE NOT coalesce(fact.denied, false) AND NOT toLower(fact.relation) IN ['antonym', 'distinctfrom']
  AND NOT toLower(other.name) IN words AND NOT coalesce(fact.loregraph, '') IN hidden
  AND NOT EXISTS {
    (concept)-[denial:RELATED {denied: true}]-(other)
    WHERE startNode(denial) = startNode(fact) AND denial.relation IN [fact.relation, 'Not' + fact.relation]
      AND NOT coalesce(denial.loregraph, '') IN hidden }
WITH toLower(other.name) AS name, collect(DISTINCT toLower(concept.name)) AS because, sum(fact.weight) AS weight,
     max(coalesce(fact.loregraph, '') IN samples) AS sample
WHERE size(because) >= $support
RETURN name, size(because) AS support, weight, because, sample
ORDER BY support DESC, weight DESC, name LIMIT $k
