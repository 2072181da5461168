// Which labels do the works of these corpora have?
UNWIND $corpora AS name
MATCH (work:Loregraph) WHERE work.id STARTS WITH name + '/' AND work:Work AND work.text IS :: STRING NOT NULL
UNWIND [(work)-[given:LABELLED WHERE given.method IN ['given', 'curated']]->(label:Loregraph) | label.field]
  + [(work)-[:BY]->(:Loregraph) | 'author']
  + [(work)-[given:HAS_GENRE WHERE given.method IN ['given', 'curated']]->(:Loregraph) | 'genre']
  + [(work)-[:SET_IN]->(:Loregraph) | 'country'][..1]
  + ['corpus'] + [key IN ['title', 'year', 'language', 'series', 'split'] WHERE work[key] IS NOT NULL]
  + [key IN ['decade', 'century'] WHERE work.year IS NOT NULL] AS field
RETURN DISTINCT field
