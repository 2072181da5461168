// Which works make good examples, and in which countries and decades are many set?
// The works that knowledge bases know come first, and then the best connected.
WITH COLLECT {
  MATCH (work:Book|Film) WHERE work:Loregraph AND work.loregraph_hidden IS NULL
  WITH work LIMIT 5000
  WITH work, COUNT { (work)-[:BY*0..1]->()-[:MEANS]->() } AS known, COUNT { (work)--() } AS links
  RETURN work ORDER BY known DESC, links DESC, work.id LIMIT 4
} AS works, COLLECT {
  MATCH (place:Place {kind: 'country'})<-[:SET_IN]-(work) WHERE place:Loregraph AND work.loregraph_hidden IS NULL
  WITH place, count(*) AS many ORDER BY many DESC, place.id LIMIT 4
  RETURN place {.id, .name}
} AS places, COLLECT {
  MATCH (decade:Decade)<-[:PART_OF]-(:Year)<-[:SET_DURING]-(work) WHERE decade:Loregraph AND work.loregraph_hidden IS NULL
  WITH decade, count(*) AS many ORDER BY many DESC, decade.id LIMIT 2
  RETURN decade {.id, .name}
} AS times, COLLECT {
  MATCH (author:Author) WHERE author:Loregraph AND EXISTS { (author)<-[:BY]-(work) WHERE work.loregraph_hidden IS NULL }
  WITH author LIMIT 5000
  RETURN author.id ORDER BY EXISTS { (author)-[:MEANS]->() } DESC, COUNT { (author)--() } DESC, author.id LIMIT 1
} AS authors, COLLECT {
  MATCH (work:Novel|Play) WHERE work:Loregraph AND work.loregraph_hidden IS NULL
  RETURN {id: work.id, name: work.title, novel: work:Novel} ORDER BY work:Novel DESC, work.id LIMIT 6
} AS whole_works
RETURN [work IN works[..2] | work.id] + authors + [setting IN places[..1] + times[..1] | setting.id] AS starts,
  [work IN works | {id: work.id, name: work.title, opening: left(work.text, 400)}] AS works, places, times,
  whole_works
