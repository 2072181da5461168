// Which books are like this one in another place or year, by the paper's adding and subtracting? Run `loregraph books train` first.
// $title (work): the liked work, by title or id
// $place (name = ): a place of the store's, which takes the place of the work's own
// $without_place (name = ): one to subtract
// $year (int = 0): a year that takes the place of the work's own; the store's nearest stands for it
// $without_year (int = 0): one to subtract
// $k (int = 10): how many
MATCH (liked:Work) WHERE $title IN [liked.id, liked.title] AND liked.loregraph_paper = liked.loregraph_hash
WITH liked ORDER BY liked.id LIMIT 1
WITH liked,
  [name IN [$place, $without_place] | head(COLLECT {
    MATCH (place:Loregraph:Place {lookup: toLower(name)}) RETURN place.paper_place ORDER BY place.id })] AS places,
  [wanted IN [$year, $without_year] | head(COLLECT {
    MATCH (year:Year) WHERE wanted <> 0 AND 'paper_time' IN keys(year)
    RETURN year.paper_time ORDER BY abs(year.year - wanted), year.year LIMIT 1 })] AS years
WHERE ($place = '' OR places[0] IS NOT NULL) AND ($without_place = '' OR places[1] IS NOT NULL)
WITH liked, liked.paper_plot AS plot, coalesce(places[0], liked.paper_place) AS place, places[1] AS lessPlace,
  coalesce(years[0], liked.paper_time) AS time, years[1] AS lessTime
WITH liked, [i IN range(0, size(plot) - 1) | plot[i] + coalesce(place[i], 0) + coalesce(time[i], 0)
    - coalesce(lessPlace[i], 0) - coalesce(lessTime[i], 0)] AS target,
  [kind IN ['Book', 'Film', 'Play'] WHERE kind IN labels(liked)][0] AS kind,
  COLLECT { MATCH (liked)-[:BY]->()<-[:BY]-(other) RETURN other } AS byItsAuthors
MATCH (work:Work)
WHERE work.loregraph_paper = work.loregraph_hash AND work.loregraph_hidden IS NULL AND kind IN labels(work)
  AND work <> liked AND NOT work IN byItsAuthors AND coalesce(work.loregraph_edition <> liked.loregraph_edition, true)
  AND NOT coalesce(toLower(toStringOrNull(liked.series)) = toLower(toStringOrNull(work.series)), false)
WITH work, round(2 * vector.similarity.cosine(work.paper_sum, target) - 1, 4) AS score
RETURN work.id AS id, work.title AS title, work.byline AS authors, score, work.loregraph_sample IS NOT NULL AS sample
ORDER BY score DESC, id LIMIT $k
