// How do a few texts of each of these corpora begin, each by another author?
UNWIND $corpora AS corpus
CALL (corpus) {
  MATCH (:Loregraph {id: 'corpus:' + corpus})<-[:IN]-(work:Work)
  WITH work LIMIT 300
  WITH work ORDER BY work.split = 'test' DESC, work.id
  WITH work.byline AS author, head(collect(work)) AS work
  RETURN work LIMIT 3
}
RETURN corpus, work.title AS title, work.byline AS author, left(work.text, $length) AS text
