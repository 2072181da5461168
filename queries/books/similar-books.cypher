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
WITH work, share, target, liked
WHERE work.loregraph_learnt IS NOT NULL AND any(kind IN kinds WHERE kind IN labels(work)) AND NOT work IN byTheirAuthors
  AND none(other IN named WHERE other.loregraph_edition = work.loregraph_edition)
  AND none(other IN liked WHERE coalesce(toLower(toStringOrNull(other.series)) = toLower(toStringOrNull(work.series)), false)
    OR (other.byline IS NULL OR work.byline IS NULL)
       AND size([name IN other.loregraph_main_names WHERE name IN work.loregraph_main_names]) >= 3)
CALL (work) {
  WITH work, CASE WHEN $last_year = 0 THEN $year ELSE $last_year END AS last WHERE $year <> 0
  MATCH (work)-[setting:SET_DURING]->(year)
  WITH setting, 15 + CASE WHEN last < 1800 THEN (1800 - last) / 20.0 ELSE 0 END AS scale,
    reduce(gap = 0.0, end IN [coalesce(setting.first, year.year), coalesce(setting.last, year.year)] |
      gap + CASE WHEN end < $year THEN $year - end WHEN end > last THEN end - last ELSE 0 END) AS gap
  RETURN sum(coalesce(toFloatOrNull(setting.weight), 1.0) / (1 + (gap / (2 * scale)) ^ 2)) AS time
}
WITH work, share, time, 2 * vector.similarity.cosine(work.learnt_plot, target) - 1 AS plot
WITH work, plot, share, time, 0.65 * plot + 0.5 * share + 0.6 * time AS score ORDER BY score DESC, work.id
WITH work.loregraph_edition AS edition, collect({work: work, score: score, plot: plot, place: share, time: time})[0] AS best
RETURN best.work.id AS id, best.work.title AS title, best.work.byline AS authors, round(best.score, 4) AS score,
       round(best.plot, 4) AS plot, round(best.place, 4) AS place, round(best.time, 4) AS time,
       best.work.loregraph_sample IS NOT NULL AS sample
ORDER BY score DESC, id LIMIT $k
