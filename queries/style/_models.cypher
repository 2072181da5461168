// Which style models are there?
MATCH (model:Loregraph) WHERE model.id STARTS WITH 'model:style/' AND model:Model
RETURN model.about AS about ORDER BY model.id
