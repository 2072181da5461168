// Which kinds of concept are there, and is there anything to tie to them?
RETURN EXISTS { (:Synset:Loregraph) } AS Synset, EXISTS { (:Term:Loregraph) } AS Term,
       EXISTS { (:Entity:Loregraph) } AS Entity,
       EXISTS { (:Work:Loregraph) } OR EXISTS { (:Place:Loregraph) } OR EXISTS { (:Drug:Loregraph) } AS subjects
