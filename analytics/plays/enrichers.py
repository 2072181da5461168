"""The enricher that infers the network and LOVES of a play or novel, and a play's language and genders."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from ...graph import Transaction
from ...graph.records.plays import Play, character_id
from ...queries import cypher
from ..characters.results import Prose
from ..enrichers import Enricher
from .results import Analysis, Network, NovelAnalysis

_NODE_PROPERTIES = ("speeches", "degree", "weighted_degree", "betweenness", "closeness", "eigenvector")


class Relations(Enricher[Play | Prose | None, Analysis | NovelAnalysis | None]):
    """It reads each play, or each novel with its characters, by itself. In other works it finds nothing.

    What depends on many plays is left to `refresh.refresh_plays`, which also runs after a removal.
    """

    name = "relations"
    version = 1
    writes = ("SPEAKS_WITH", "APPEARS_IN", "LOVES", "Play.language", "Character.gender")
    batch_size = 10

    def read(self, ids: list[str]) -> dict[str, Play | Prose | None]:
        from ..characters.stored import stored_prose
        from .stored import stored_plays

        works: dict[str, Play | Prose | None] = dict.fromkeys(ids)
        for id, play in stored_plays(self.store, ids):
            # Fields that no inference uses are blanked, so that editing them does not outdate the results.
            cast = tuple(replace(character, aliases=()) for character in play.characters)
            works[id] = replace(play, title="", identifier=None, characters=cast)
        return works | dict(stored_prose(self.store, [id for id in ids if works[id] is None]))

    def analyser(self) -> Callable[[list[Play | Prose | None]], list[Analysis | NovelAnalysis | None]]:
        from .analysis import analyse_works
        from .stored import current_model

        return partial(analyse_works, *current_model(self.store))

    def write(self, transaction: Transaction, found: Mapping[str, Analysis | NovelAnalysis | None]) -> None:
        if plays := {id: each for id, each in found.items() if isinstance(each, Analysis)}:
            transaction.run(cypher("plays/_write_relations"), plays=[_row(*each) for each in plays.items()])
            loves = [{"id": id, "ranking": play.model_id, "loves": play.loves} for id, play in plays.items()]
            transaction.run(cypher("plays/_replace_loves"), plays=loves)
        if novels := {id: each for id, each in found.items() if isinstance(each, NovelAnalysis)}:
            rows = [_network_row(id, novel.network) for id, novel in novels.items()]
            transaction.run(cypher("plays/_write_novel_relations"), novels=rows)
            loves = [{"id": id, "ranking": None, "loves": novel.loves} for id, novel in novels.items()]
            transaction.run(cypher("plays/_replace_loves"), plays=loves)

    @classmethod
    def clear(cls, transaction: Transaction, ids: list[str]) -> None:
        transaction.run(cypher("plays/_clear_relations"), ids=ids)


def _row(id: str, analysis: Analysis) -> dict[str, Any]:
    row = _network_row(id, analysis.network)
    for node in (node for node in analysis.network.nodes if node.gender_method == "inferred"):
        own = row["characters"][character_id(id, node.key)]
        own.update(gender=node.gender, gender_method="inferred", loregraph_gender=node.gender)
    row["properties"] |= {
        "words": analysis.words,
        "loregraph_words": analysis.words if analysis.network.nodes else None,
        "loregraph_language": analysis.language,
        "loregraph_dialogue": analysis.dialogue,
    }
    return row


def _network_row(id: str, network: Network) -> dict[str, Any]:
    characters = {
        character_id(id, node.key): {key: getattr(node, key) for key in _NODE_PROPERTIES}
        for node in network.nodes
    }
    properties = asdict(network.metrics)
    properties["speakers"] = properties.pop("size")
    edges = [
        (character_id(id, e.source), character_id(id, e.target), e.scenes, e.turns) for e in network.edges
    ]
    return {"id": id, "properties": properties, "characters": characters, "edges": edges}
