// Which works have the style vectors nearest to this one?
MATCH (work:Work) WHERE work:Loregraph AND work.style IS NOT NULL AND NOT work.id IN $skip
RETURN work.id AS id, work.title AS name, 2 * vector.similarity.cosine(work.style, $vector) - 1 AS score
ORDER BY score DESC, id LIMIT $k
