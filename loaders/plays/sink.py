"""Writes what plays' files and gold labels state into the graph."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from itertools import count
from typing import Any

from ...graph import Transaction
from ...graph.keeping.rewriting import before_relinking, rewriting
from ...graph.load import Sink
from ...graph.names import lookup_form
from ...graph.records.plays import LOVER_OF, Play, Relation, character_id
from ...graph.sources import Source
from ...queries import cypher
from ..works import WorkRow, clear_works, write_works


class PlaySink(Sink[Play]):
    batch_size = 8  # about 4,000 speeches

    def write(self, transaction: Transaction, source: Source, batch: Sequence[Play]) -> None:
        by_id = {source.record_id(play.key): play for play in batch}
        write_works(transaction, source, "Play", [_work(play) for play in batch])
        plays = [{"id": id, "characters": _cast(id, play), "acts": _acts(play)} for id, play in by_id.items()]
        transaction.run(cypher("plays/_write"), plays=plays, source=source.id)
        _write_stated(transaction, {id: play.relations for id, play in by_id.items()}, gold=False)
        # Labels that `plays train --gold` left on a play outlive a change of its file.
        rows = transaction.run(cypher("plays/_gold"), ids=list(by_id))
        labels = {row["id"]: [Relation(*each) for each in json.loads(row["gold"])] for row in rows}
        _write_stated(transaction, labels, gold=True)

    def clear(self, transaction: Transaction, ids: list[str]) -> None:
        transaction.run(cypher("plays/_clear"), ids=ids)
        clear_works(transaction, ids)


def write_gold(transaction: Transaction, labels: Mapping[str, Sequence[Relation]]) -> None:
    """Replace these plays' gold relations. What their files state stays."""
    rows = [
        {"id": id, "gold": json.dumps(list(map(astuple, found))) if found else None}
        for id, found in labels.items()
    ]
    cast = transaction.run(cypher("plays/_cast_ids"), ids=list(labels))[0]["ids"]
    before_relinking(transaction, cast, ["given"])
    with rewriting(transaction, list(labels)):
        transaction.run(cypher("plays/_replace_gold"), plays=rows)
        _write_stated(transaction, labels, gold=True)


def _write_stated(transaction: Transaction, relations: Mapping[str, Sequence[Relation]], gold: bool) -> None:
    rows = [
        {"play": id, "name": r.name, "a": character_id(id, a), "b": character_id(id, b), "mutual": r.mutual}
        for id, stated in relations.items()
        for r in stated
        for a, b in ([(r.a, r.b), (r.b, r.a)] if r.mutual and r.name == LOVER_OF else [(r.a, r.b)])
    ]
    if rows:
        transaction.run(cypher("plays/_write_stated"), relations=rows, gold=gold)


def _work(play: Play) -> WorkRow:
    text = "\n\n".join(speech.text for speech in play.speeches())
    properties = {
        "language": play.language,
        "loregraph_guessed_language": None,
        "identifier": play.identifier,
    }
    return WorkRow(play.key, play.title, text or None, play.year, play.authors, play.genres, properties)


def _cast(id: str, play: Play) -> list[dict[str, Any]]:
    """The characters' rows. `loregraph_gender` repeats the written gender, so that a user's edit shows."""
    speeches = play.speech_counts()
    return [
        {
            "own": {
                "id": character_id(id, c.key),
                "key": c.key,
                "name": c.name,
                "lookup": lookup_form(c.name),
                "position": position,
                "group": c.group,
                "aliases": list(c.aliases),
                "description": c.description,
                "speeches": speeches[c.key],
            },
            "gender": {"gender": c.gender, "gender_method": c.gender_method, "loregraph_gender": c.gender},
        }
        for position, c in enumerate(play.characters, 1)
    ]


def _acts(play: Play) -> list[dict[str, Any]]:
    """Speakers are positions in the cast, which spares Neo4j a look-up for each speech."""
    cast = {character.key: index for index, character in enumerate(play.characters)}
    acts, scene_positions, speech_positions = [], count(1), count(1)
    for position, act in enumerate(play.acts, 1):
        scenes = []
        for scene in act.scenes:
            own = {"name": scene.name, "title": scene.title, "number": scene.number}
            said = [(next(speech_positions), s.text, [cast[k] for k in s.speakers]) for s in scene.speeches]
            scenes.append({"own": own | {"position": next(scene_positions)}, "speeches": said})
        own = {"name": act.name, "title": act.title, "number": act.number, "position": position}
        acts.append({"own": own, "scenes": scenes})
    return acts
