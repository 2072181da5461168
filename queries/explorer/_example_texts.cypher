// How do a few texts of each of these corpora begin? They lie far apart, so that their labels differ.
UNWIND $corpora AS corpus
CALL (corpus) {
  MATCH (:Loregraph {id: 'corpus:' + corpus})<-[:IN]-(work:Work)
  WITH work LIMIT 400
  WITH work ORDER BY work.id
  WITH collect(work) AS works
  UNWIND range(0, size(works) - 1, size(works) / 4 + 1) AS at
  RETURN works[at] AS work
}
RETURN corpus, work.byline AS author, left(work.text, $length) AS text
