// Which places and years does the store have?
RETURN COLLECT { MATCH (place:Place) WHERE place:Loregraph AND place.name IS :: STRING NOT NULL RETURN [place.id, place.name] } AS places,
       COLLECT { MATCH (year:Year) WHERE year:Loregraph AND year.year IS :: INTEGER NOT NULL RETURN [year.id, year.year] } AS years
