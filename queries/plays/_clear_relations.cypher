// Delete what the enricher `relations` inferred from these works. Vectors stay for as long as the dialogue does.
UNWIND $ids AS id
MATCH (work:Loregraph {id: id})
FOREACH (_ IN CASE WHEN work:Play|Novel THEN [1] ELSE [] END |
  REMOVE work.segments, work.speakers, work.edges, work.density, work.average_degree, work.max_degree,
         work.diameter, work.average_path_length, work.average_clustering, work.components, work.loregraph_ranking)
FOREACH (_ IN CASE WHEN work:Play THEN [1] ELSE [] END | REMOVE work.words)
WITH work
MATCH (work)<-[link:CHARACTER_OF]-(c) WHERE link.loregraph IS NOT NULL
REMOVE c.degree, c.weighted_degree, c.betweenness, c.closeness, c.eigenvector
FOREACH (_ IN CASE WHEN work:Play AND c.gender = c.loregraph_gender AND c.gender_method = 'inferred' THEN [1] ELSE [] END |
  REMOVE c.gender, c.gender_method, c.loregraph_gender)
WITH c
MATCH (c)-[fact:SPEAKS_WITH|APPEARS_IN|LOVES {loregraph: 'relations'}]->()
DELETE fact
