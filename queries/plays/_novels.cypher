// In which works were characters found, and what has `relations` read of each?
MATCH (work:Work) WHERE work:Loregraph AND work.loregraph_prose = 'en'
RETURN work.id AS id, work.loregraph_hidden IS NOT NULL AS hidden,
       [work.loregraph_read_characters, work.loregraph_read_relations] AS stamps
ORDER BY id
