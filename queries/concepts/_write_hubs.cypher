// Record the words that say too little to be an expansion, and those that say too little to be a label.
MATCH (store:Loregraph {id: 'loregraph:store'})
SET store.loregraph_hubs = $hubs, store.loregraph_too_common = $too_common
