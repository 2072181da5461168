// Note the WordNet offset that each of YAGO's wordnet_* classes names.
CYPHER replan=skip
UNWIND $batch.classes AS class
MATCH (entity:Loregraph {id: class[0]})
SET entity.offset = class[1]
