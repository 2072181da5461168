// Which works have a learnt vector, and what was each made from?
MATCH (work:Work) WHERE work.loregraph_learnt IS NOT NULL
RETURN collect([work.id, work.loregraph_learnt]) AS stamps
