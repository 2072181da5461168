// Record from which version of some works their paper's vectors were made.
MATCH (work:Work) WHERE work:Loregraph AND work.loregraph_paper IS NULL AND 'paper_sum' IN keys(work)
WITH work LIMIT 5000
SET work.loregraph_paper = coalesce(work.loregraph_hash, '')
