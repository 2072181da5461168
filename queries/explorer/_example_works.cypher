// Which books and films make good examples? Those that a knowledge base knows, then the best connected.
MATCH (work:Book|Film) WHERE work:Loregraph
WITH work LIMIT 5000
WITH work, EXISTS { (work)-[:MEANS]->() } AS known, COUNT { (work)--() } AS links
ORDER BY known DESC, links DESC, work.id LIMIT 4
RETURN work.id AS id, left(work.text, 400) AS opening
