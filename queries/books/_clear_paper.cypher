// Take the paper's vectors off some nodes. Those of two trainings cannot be compared.
MATCH (node:Work|Place|Year) WHERE node:Loregraph AND any(key IN keys(node) WHERE key IN ['paper_sum', 'paper_place', 'paper_time'])
WITH node LIMIT 5000
REMOVE node.paper_sum, node.paper_plot, node.paper_place, node.paper_time, node.loregraph_paper
