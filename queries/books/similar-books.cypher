// Which books are like this one, or like a mixture of several? It ranks as `books similar` does, but for shared words.
// $title (works): the liked works, by title or id
// $unlike (works = ): works to move away from
// $place (name = ): keep to the works that are set there
// $year (int = 0): favour the works that are set about then; negative for BC
// $last_year (int = 0): the end of a span that starts in that year
// $k (int = 10): how many
MATCH (named:Work) WHERE named.loregraph_learnt IS NOT NULL
  AND any(name IN [] + $title + $unlike WHERE name IN [named.id, named.title])
WITH collect(named) AS named
WITH named, [work IN named WHERE any(name IN [] + $title WHERE name IN [work.id, work.title])] AS liked WHERE liked <> []
// The unliked works together count half as much as the liked ones.
WITH named, liked, [work IN named | {vector: work.learnt_plot,
  weight: CASE WHEN work IN liked THEN 1.0 / size(liked) ELSE -0.5 / (size(named) - size(liked)) END}] AS parts
WITH named, liked, [i IN range(0, size(parts[0].vector) - 1) | reduce(x = 0.0, p IN parts | x + p.weight * p.vector[i])] AS target,
  [kind IN ['Book', 'Film', 'Play'] WHERE any(work IN liked WHERE kind IN labels(work))] AS kinds,
  COLLECT { UNWIND liked AS work MATCH (work)-[:BY]->()<-[:BY]-(other) RETURN other } AS byTheirAuthors
// Unless others are asked for, the liked works' own places and times count a little.
WITH *, {continent: 0.09, country: 1.0, region: 0.49, city: 0.49} AS worth, COLLECT {
  UNWIND liked AS work
  MATCH (work)-[setting:SET_IN]->()-[:PART_OF*0..5]->(place:Place) WHERE $place = ''
  WITH place, sum(coalesce(toFloatOrNull(setting.weight), 1.0)) AS share
  RETURN {place: place, share: share}
} AS places, CASE WHEN $year <> 0 THEN [{first: $year, last: CASE $last_year WHEN 0 THEN $year ELSE $last_year END, weight: 1.0}] ELSE COLLECT {
  UNWIND liked AS work
  MATCH (work)-[setting:SET_DURING]->(year)
  WITH coalesce(setting.first, year.year) AS first, coalesce(setting.last, year.year) AS last,
    sum(coalesce(toFloatOrNull(setting.weight), 1.0)) AS weight
  RETURN {first: first, last: last, weight: weight / size(liked)} ORDER BY weight DESC LIMIT 3
} END AS spans
WITH *, sqrt(reduce(sum = 1e-9, own IN places | sum + own.share ^ 2 * coalesce(worth[own.place.kind], 1))) AS length
// The index gives the nearest of all works, so it serves only where few of those will be filtered out.
WITH *, $place = '' AND $year = 0 AND $k <= 100 AND kinds = ['Book']
  AND COUNT { (:Book) } > 0.5 * COUNT { (:Work) } AND size(byTheirAuthors) < 200 AS unfiltered
CALL (target, unfiltered) {
  WITH target WHERE unfiltered
  CALL db.index.vector.queryNodes('loregraph_work_learnt_plot', 500, target) YIELD node
  RETURN node AS work, 0.0 AS share
  UNION ALL
  WITH target WHERE NOT unfiltered AND $place = ''
  MATCH (work:Work) WHERE work.loregraph_learnt IS NOT NULL
  RETURN work, 0.0 AS share
  UNION ALL
  MATCH (work:Work)-[setting:SET_IN]->()-[:PART_OF*0..5]->(:Loregraph:Place {lookup: toLower($place)})
  WITH DISTINCT work, setting
  WITH work, sum(coalesce(toFloatOrNull(setting.weight), 1.0)) AS share WHERE share >= 0.2
  RETURN work, CASE WHEN share < 1 THEN share ELSE 1.0 END AS share
}
// Left out are the works of the same author or series, and other copies of the named ones.
WITH work, share, target, liked, worth, places, length, spans
WHERE work.loregraph_learnt IS NOT NULL AND any(kind IN kinds WHERE kind IN labels(work)) AND NOT work IN byTheirAuthors
  AND none(other IN named WHERE other.loregraph_edition = work.loregraph_edition)
  AND none(other IN liked WHERE coalesce(toLower(toStringOrNull(other.series)) = toLower(toStringOrNull(work.series)), false)
    OR (other.byline IS NULL OR work.byline IS NULL)
       AND size([name IN other.loregraph_main_names WHERE name IN work.loregraph_main_names]) >= 3)
WITH *, 2 * vector.similarity.cosine(work.learnt_plot, target) - 1 AS plot
ORDER BY 0.65 * plot + 0.5 * share DESC LIMIT CASE WHEN $year = 0 THEN 300 + $k ELSE 10000000 END
CALL (work, worth, places, length) {
  MATCH (work)-[setting:SET_IN]->()-[:PART_OF*0..5]->(place:Place) WHERE places <> []
  WITH place, sum(coalesce(toFloatOrNull(setting.weight), 1.0)) AS own, coalesce(worth[place.kind], 1) AS weight
  WITH sum(own * weight * coalesce([each IN places WHERE each.place = place][0].share, 0)) AS shared, sqrt(sum(own ^ 2 * weight)) AS ownLength
  RETURN shared / length / CASE WHEN ownLength > 1 THEN ownLength ELSE 1 END AS alike
}
CALL (work, spans) {
  UNWIND spans AS span
  MATCH (work)-[setting:SET_DURING]->(year)
  WITH span, setting, 15 + CASE WHEN span.last < 1800 THEN (1800 - span.last) / 20.0 ELSE 0 END AS scale,
    reduce(gap = 0.0, end IN [coalesce(setting.first, year.year), coalesce(setting.last, year.year)] |
      gap + CASE WHEN end < span.first THEN span.first - end WHEN end > span.last THEN end - span.last ELSE 0 END) AS gap
  RETURN toFloat(sum(span.weight * coalesce(toFloatOrNull(setting.weight), 1.0) / (1 + (gap / (2 * scale)) ^ 2))) AS time
}
WITH work, plot, share + alike AS share, time,
  0.65 * plot + 0.5 * share + 0.08 * alike + CASE WHEN $year = 0 THEN 0.08 ELSE 0.6 END * time AS score
ORDER BY score DESC, work.id
WITH work.loregraph_edition AS edition, collect({work: work, score: score, plot: plot, place: share, time: time})[0] AS best
RETURN best.work.id AS id, best.work.title AS title, best.work.byline AS authors, round(best.score, 4) AS score,
       round(best.plot, 4) AS plot, round(best.place, 4) AS place, round(best.time, 4) AS time,
       best.work.loregraph_sample IS NOT NULL AS sample
ORDER BY score DESC, id LIMIT $k
