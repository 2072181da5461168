// Have the enrichers of these names read these works again.
UNWIND $ids AS id
MATCH (work:Loregraph {id: id})
FOREACH (stamp IN [name IN $names WHERE work['loregraph_read_' + name] IS NOT NULL | 'loregraph_read_' + name] |
  SET work[stamp] = 'outdated')
