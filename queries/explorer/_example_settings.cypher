// In which countries and decades are many works set?
RETURN COLLECT {
  MATCH (place:Place {kind: 'country'}) WHERE place:Loregraph
  WITH place, COUNT { (place)<-[:SET_IN]-() } AS works WHERE works > 0
  RETURN place.id ORDER BY works DESC, place.id LIMIT 4
} AS places, COLLECT {
  MATCH (year:Year)-[:PART_OF]->(decade:Decade) WHERE decade:Loregraph
  WITH decade, sum(COUNT { (year)<-[:SET_DURING]-() }) AS works
  RETURN decade.id ORDER BY works DESC, decade.id LIMIT 2
} AS times, COLLECT {
  MATCH (author:Author) WHERE author:Loregraph
  WITH author LIMIT 5000
  RETURN author.id ORDER BY EXISTS { (author)-[:MEANS]->() } DESC, COUNT { (author)--() } DESC, author.id LIMIT 1
} AS authors
