// Make synsets. A row has the fields of a Synset record, then its id and its name.
CYPHER replan=skip
UNWIND $batch.synsets AS row
MERGE (synset:Loregraph {id: row[10]})
SET synset:Concept:Synset, synset.key = row[0], synset.name = row[11], synset.pos = row[1], synset.offset = row[2],
  synset.lexname = row[3], synset.gloss = row[4], synset.lemmas = row[5], synset.senses = row[6], synset.ranks = row[7],
  synset.counts = row[8], synset.forms = row[9]
