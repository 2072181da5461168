// Which labels do the texts of a corpus have, and how many texts has each?
// $corpus (text): the corpus's name
MATCH (work:Work {corpus: $corpus})-[:LABELLED {method: 'given'}]->(label:Loregraph:Label)
RETURN label.field AS field, label.name AS label, count(work) AS texts
ORDER BY field, texts DESC, label
