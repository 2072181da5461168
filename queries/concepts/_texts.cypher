// What do these works say? A play has its text in its speeches. `cast` has the names of the characters in prose.
UNWIND $ids AS id
MATCH (work:Loregraph {id: id})
RETURN id, coalesce(toStringOrNull(work.title), '') AS title, toStringOrNull(work.text) AS text, COLLECT {
  MATCH (work)<-[:PART_OF*1..3]-(part:Speech|Sentence) WHERE work.text IS NULL AND part.text IS NOT NULL
  RETURN part.text ORDER BY part.id
} AS parts, COLLECT {
  MATCH (work)<-[:CHARACTER_OF {loregraph: 'characters'}]-(c)
  UNWIND [c.name] + coalesce(c.aliases, []) AS name
  WITH name WHERE name IS :: STRING NOT NULL AND name <> toLower(name)
  RETURN name
} AS cast
