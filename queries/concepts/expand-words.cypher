// Which concepts do these words lead to? This is the paper's input++, as `concepts expand --method paper` has it.
// $words (texts): senses such as mouse.n.01, or words, which stand for their most frequent sense
// $kb (commonsense|encyclopedic|both = both): the knowledge bases to use
// $support (int = 0): how many of the words must lead to a concept; 0 is two, or one where no two agree
// $k (int = 10): how many
MATCH (store:Loregraph {id: 'loregraph:store'})
WITH store, EXISTS { (:Synset) } AS hasWordNet,
  COLLECT { MATCH (bundle:Bundle) WHERE bundle.loregraph_sample IS NOT NULL RETURN bundle.id } AS samples,
  COLLECT { MATCH (bundle:Bundle) WHERE bundle.loregraph_hidden IS NOT NULL RETURN bundle.id } AS hidden
UNWIND [] + $words AS given
WITH DISTINCT store, hasWordNet, samples, hidden, toLower(trim(given)) AS given
// F(w, KB): the nodes that stand for a word. A concept's word is its name in lower case, unless `loregraph_word` says otherwise.
WITH *, head(COLLECT {
  UNWIND range(0, 3) AS at
  MATCH (sense:Loregraph {id: 'wn:' + replace(given, ' ', '_') + ['', '.n.01', '.v.01', '.a.01'][at]}) RETURN sense ORDER BY at
}) AS sense
WITH *, CASE WHEN sense.key = given THEN coalesce(sense.loregraph_word, toLower(sense.name)) ELSE given END AS word
WITH *, [each IN [sense] WHERE each IS NOT NULL] + COLLECT {
  MATCH (term:Loregraph {id: 'term:en/' + replace(word, ' ', '_')}) WHERE $kb <> 'encyclopedic' RETURN term AS seed
  UNION
  MATCH (term:Concept {loregraph_word: word}) WHERE $kb <> 'encyclopedic' AND term:Term RETURN term AS seed
  UNION
  MATCH (sense)<-[:MEANS]-(entity:Entity)
  WHERE $kb <> 'commonsense' AND coalesce(entity.loregraph_word, toLower(entity.name)) = word RETURN entity AS seed
} AS seeds
WITH *, [seed IN seeds | coalesce(seed.loregraph_word, toLower(seed.name))] AS own
// N(w, KB): the concepts one link away. Repeats of a statement add up, and one that any source denies is left out.
CALL (seeds, own, hasWordNet, samples, hidden) {
  UNWIND seeds AS seed
  MATCH (seed)-[link:IS_A|RELATED]-(other:Concept)
  WITH seed, link, other, startNode(link) AS start, coalesce(link.denied, false) AS denied, coalesce(link.relation, toLower(type(link))) AS relation
  WHERE other <> seed AND NOT other.id STARTS WITH 'rdf:http://www.w3.org/' AND (NOT other:Term OR other.id STARTS WITH 'term:en/')
    AND NOT coalesce(link.loregraph, '') IN hidden
    AND NOT (hasWordNet AND coalesce(link.start_sense, '') CONTAINS '/wn' AND NOT denied)
    AND NOT relation IN ['Antonym', 'DistinctFrom', 'antonym', 'usage_domain', 'disjointWith', 'differentFrom', 'complementOf',
      'inScheme', 'topConceptOf', 'hasTopConcept', 'hasWebsite', 'mainEntityOfPage', 'prefLabel', 'altLabel', 'hiddenLabel']
    AND CASE WHEN start:Entity THEN $kb <> 'commonsense' WHEN start:Synset AND link:IS_A THEN true ELSE $kb <> 'encyclopedic' END
  WITH start:Term AS crowd, start = seed AS outward, coalesce(other.loregraph_word, toLower(other.name)) AS word, link, other, denied,
    CASE WHEN denied AND relation STARTS WITH 'Not' THEN substring(relation, 3) ELSE relation END AS relation,
    CASE WHEN start:Term THEN coalesce(seed.loregraph_word, toLower(seed.name)) ELSE seed.id + ' ' + other.id END AS ends
  WITH crowd, outward, word, relation, ends, max(denied) AS denied, min([NOT other:Synset, other.id]) AS concept,
    sum(CASE WHEN link.weight < 0 THEN 0.0 ELSE coalesce(toFloatOrNull(link.weight), 1.0) END) AS total,
    max(coalesce(link.loregraph, '') IN samples) AS sample
  WITH word, concept, sample, CASE WHEN crowd THEN total / (total + 0.5) WHEN total < 1 THEN total ELSE 1.0 END AS weight
  WHERE NOT denied AND weight >= 0.08
  WITH word, max(weight) AS weight, min(concept) AS concept, max(sample) AS sample
  WITH max(weight) AS heaviest, collect({word: word, weight: weight, concept: concept, sample: sample}) AS near
  RETURN [each IN near WHERE NOT each.word IN own | each {.*, weight: each.weight / heaviest}] AS cells
}
WITH store, collect({given: coalesce(sense.key, given), word: word, cells: cells,
  own: own + word + [lemma IN coalesce(sense.lemmas, []) | replace(replace(toLower(lemma), '_', ' '), '-', ' ')]}) AS rows
// The columns of the matrix M, without the words' own and without those that say too little.
WITH rows, reduce(words = coalesce(store.loregraph_hubs, []), row IN rows | words + row.own) AS leftOut
UNWIND rows AS row
UNWIND row.cells AS cell
WITH size(rows) AS n, cell.word AS word, count(*) AS support, sum(cell.weight) AS weight, collect(row.given) AS because,
  min(cell.concept)[1] AS id, max(cell.sample) AS sample, leftOut
WHERE NOT word IN leftOut
WITH max(support) AS most, collect({name: word, id: id, support: support, score: support + weight / (n + 1), because: because, sample: sample}) AS columns
UNWIND columns AS column
WITH column WHERE column.support >= CASE WHEN $support > 0 THEN $support WHEN most > 1 THEN 2 ELSE 1 END
RETURN column.name AS name, column.id AS id, column.support AS support, round(column.score, 4) AS score,
       column.because AS because, column.sample AS sample
ORDER BY score DESC, name LIMIT $k
