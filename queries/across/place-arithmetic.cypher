// Which place is to another as one place is to a third? Paris - France + Japan, in plain Cypher.
// $place (name): such as Paris
// $minus (name): such as France
// $plus (name): such as Japan
// $k (int = 5): how many
WITH [name IN [$place, $minus, $plus] | head(COLLECT {
  MATCH (named:Place {lookup: name}) WHERE named:Loregraph
  RETURN named ORDER BY COUNT { (named)<--() } DESC, named.id
})] AS terms
WHERE none(term IN terms WHERE term IS NULL)
WITH terms, terms[0].vector AS a, terms[1].vector AS b, terms[2].vector AS c
WITH terms, [i IN range(0, size(a) - 1) | a[i] - b[i] + c[i]] AS wanted
MATCH (place:Place) WHERE place:Loregraph AND NOT place IN terms
RETURN place.name AS place, place.kind AS kind,
       round(2 * vector.similarity.cosine(place.vector, wanted) - 1, 3) AS cosine
ORDER BY cosine DESC, place LIMIT $k
