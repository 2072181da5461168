// Which trained models does the store hold?
MATCH (model:Model) WHERE model:Loregraph
RETURN model.name AS name ORDER BY name
