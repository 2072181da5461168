// Which works are set in a place, or anywhere inside it?
// $place (name): a city, region, country or continent, by its present name
// $k (int = 25): how many
MATCH (work:Work)-[setting:SET_IN]->(within)-[:PART_OF*0..5]->(:Loregraph:Place {lookup: $place})
WHERE work.loregraph_hidden IS NULL
WITH DISTINCT work, setting, within
WITH work, round(sum(coalesce(toFloatOrNull(setting.weight), 1.0)), 3) AS weight, collect(within.name) AS places,
     collect(within.id) AS place_ids
WHERE weight >= 0.2
RETURN work.id AS id, work.title AS title, weight, places, work.loregraph_sample IS NOT NULL AS sample, place_ids
ORDER BY weight DESC, id LIMIT $k
