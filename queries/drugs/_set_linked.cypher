// Note the state for which the network is up to date, or with null that it is not.
MATCH (store:Loregraph {id: 'loregraph:store'})
SET store.drugs_linked = $state
