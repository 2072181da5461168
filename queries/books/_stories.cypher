// What do these works say, and who is in them? Prose keeps the names that are surely its characters'.
UNWIND $ids AS id
MATCH (work:Loregraph {id: id})
RETURN id, coalesce(toStringOrNull(work.title), '') AS title, coalesce(toStringOrNull(work.text), '') AS text,
       CASE WHEN work:Play THEN toStringOrNull(work.language) END AS language,
       work:Play|Novel AS whole, work:Play AS dialogue,
       coalesce(work.loregraph_cast, COLLECT {
         MATCH (character:Character)-[:CHARACTER_OF]->(work) WHERE character.name IS :: STRING NOT NULL
         RETURN character.name AS name ORDER BY name
       }) AS cast
