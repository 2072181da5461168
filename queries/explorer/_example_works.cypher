// Which books and films make good examples? Those that knowledge bases know, then the best connected.
MATCH (work:Book|Film) WHERE work:Loregraph
WITH work LIMIT 5000
WITH work, COUNT { (work)-[:BY*0..1]->()-[:MEANS]->() } AS known, COUNT { (work)--() } AS links
ORDER BY known DESC, links DESC, work.id LIMIT 4
RETURN work.id AS id, left(work.text, 400) AS opening
