// Create the passages of these works, each as part of its chapter or else of the work.
UNWIND $works AS work
UNWIND range(1, size(work.passages)) AS number
WITH work.id AS id, number, work.passages[number - 1] AS row
MATCH (whole:Loregraph {id: row[0]})
CREATE (:Loregraph:Passage {
  id: 'passage:' + id + '#' + number, name: replace(left(row[1], 40), '\n', ' '),
  text: row[1], start: row[2], end: row[3], where: row[4]
})-[:PART_OF {loregraph: 'passages'}]->(whole)
