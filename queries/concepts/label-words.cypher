// What do these words have in common? This is the paper's output++, as `concepts label --method paper` has it.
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
// A word links to another by the share of its neighbourhood that the other has too.
WITH store, rows, size(rows) AS n, [row IN rows |
  [cell IN row.cells WHERE NOT cell.word IN coalesce(store.loregraph_hubs, [])] + {word: row.word, weight: 1.0}] AS profiles
WITH store, rows, n, [profile IN profiles | reduce(sum = 0.0, cell IN profile | sum + cell.weight)] AS sums, COLLECT {
  UNWIND range(0, n - 1) AS i
  UNWIND profiles[i] AS cell
  WITH cell.word AS word, collect({row: i, weight: cell.weight}) AS column WHERE size(column) > 1
  UNWIND column AS a
  UNWIND column AS b
  WITH a.row AS i, b.row AS j, sum(CASE WHEN a.weight < b.weight THEN a.weight ELSE b.weight END) AS shared WHERE i <> j
  RETURN {from: i, to: j, shared: shared}
} AS overlaps
WITH store, rows, n, [link IN overlaps WHERE link.shared / sums[link.from] >= 0.02] AS links
WITH store, rows, n, [i IN range(0, n - 1) | [link IN links WHERE link.from = i | link.shared]] AS out, links
WITH store, rows, n, out, [shares IN out | reduce(sum = 0.0, share IN shares | sum + share)] AS totals, links
WITH store, rows, n, out, [j IN range(0, n - 1) | [link IN links WHERE link.to = j | [link.from, link.shared / totals[link.from]]]] AS into
// A walk along those links restarts with a chance of 0.15. A word stays if it is reached through the others more than by restarts.
WITH *, reduce(visits = [i IN range(1, n) | 1.0 / n], step IN range(1, 40) | [
  moved IN [[own IN into | reduce(sum = 0.0, link IN own | sum + 0.85 * visits[link[0]] * link[1])]] |
  [rest IN [1 - reduce(sum = 0.0, share IN moved | sum + share)] | [share IN moved | share + rest / n]][0]][0]) AS visits
WITH store, rows, [j IN range(0, n - 1) WHERE reduce(sum = 0.0, link IN into[j] |
  sum + 0.85 * visits[link[0]] * link[1] * (1 + size(out[link[0]])) / (1 + size(into[link[0]]))) > 0.15 / n | rows[j]] AS kept
WITH store, CASE WHEN kept = [] THEN rows ELSE kept END AS rows
// The columns of the matrix M, without the words' own and without those that say too little.
WITH rows, reduce(words = coalesce(store.loregraph_too_common, []), row IN rows | words + row.own) AS leftOut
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
