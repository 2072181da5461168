// Which works have this id, this key in any corpus, or one of these titles?
CALL () {
  MATCH (work:Loregraph {id: $name}) RETURN work
  UNION
  MATCH (corpus:Corpus) WHERE corpus:Loregraph
  MATCH (work:Loregraph {id: corpus.name + '/' + $name}) RETURN work
  UNION
  MATCH (work:Work) WHERE work.lookup IN $titles AND work:Loregraph RETURN work
}
WITH work WHERE any(label IN $labels WHERE label IN labels(work))
RETURN work.id AS id, work.key AS key, work.title AS title, work.corpus AS corpus, work.byline AS byline, work.year AS year
