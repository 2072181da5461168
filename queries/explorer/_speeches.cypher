// Which speeches has this work, and who says each? One that has no offsets comes with its text.
WITH 'speech:' + $id + '#' AS prefix
MATCH (speech:Loregraph) WHERE speech.id STARTS WITH prefix AND substring(speech.id, size(prefix)) =~ '[0-9]+'
WITH speech, toInteger(substring(speech.id, size(prefix))) AS position, coalesce(toStringOrNull(speech.text), '') AS text,
  CASE WHEN speech.conversation IS NOT NULL THEN toIntegerOrNull(speech.start) END AS start
RETURN speech.id AS id, start, size(text) AS length, CASE WHEN start IS NULL THEN text END AS text,
  [(speech)<-[:SPEAKS]-(who) | coalesce(toStringOrNull(who.name), '')] AS speakers,
  head([(speech)<-[link:SPEAKS]-() | toFloatOrNull(link.score)]) AS score
ORDER BY position
