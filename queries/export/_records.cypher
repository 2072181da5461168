// Which records does a corpus have?
MATCH (source:Loregraph:Source {corpus: $corpus})
MATCH (record:Record {source: source.id}) WHERE record:Loregraph
RETURN record.id AS id ORDER BY id
