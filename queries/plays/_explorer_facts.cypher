// Which properties of a play or a character were counted or guessed, and which has the user set?
MATCH (node:Loregraph {id: $id}) WHERE node:Play|Novel|Character|Act|Scene|Speech
WITH node, EXISTS { (node)-[:CHARACTER_OF|PART_OF {loregraph: 'characters'}]->() } AS found
RETURN ['position'] AS omitted, [name IN [
  'words', 'segments', 'speakers', 'edges', 'density', 'average_degree', 'max_degree', 'diameter', 'average_path_length',
  'average_clustering', 'components', 'speeches', 'degree', 'weighted_degree', 'betweenness', 'closeness', 'eigenvector'
] | [name, 'counting']] + [
  ['language', CASE WHEN node.language = node.loregraph_guessed_language THEN 'inferred' ELSE 'given' END],
  ['gender', CASE WHEN node.gender = node.loregraph_gender THEN node.gender_method ELSE 'own' END]
] + [name IN ['name', 'aliases', 'narrator', 'conversation'] WHERE found | [name, 'inferred']] AS methods
