// Which labels do the works of these corpora have?
UNWIND $corpora AS name
MATCH (:Loregraph {id: 'corpus:' + name})<-[:IN]-(work:Loregraph:Work) WHERE work.text IS NOT NULL
UNWIND [(work)-[:LABELLED {method: 'given'}]->(label:Loregraph) | label.field]
  + [(work)-[:BY]->(:Loregraph) | 'author']
  + [(work)-[:HAS_GENRE {method: 'given'}]->(:Loregraph) | 'genre']
  + [(work)-[:SET_IN]->(:Loregraph) | 'country'][..1]
  + [key IN ['corpus', 'title', 'year', 'language', 'series', 'split'] WHERE work[key] IS NOT NULL]
  + [key IN ['decade', 'century'] WHERE work.year IS NOT NULL] AS field
RETURN DISTINCT field
