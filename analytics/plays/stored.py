"""Reads plays and weights back from the graph."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...graph import Store
from ...graph.batches import batched
from ...graph.blobs import load_blob
from ...graph.records.plays import Act, Character, Play, Relation, Scene, Speech, character_id
from ...queries import cypher
from .model import Model, shipped_model

WEIGHTS = "plays/weights"
_PLAYS_A_READ = 10


@dataclass(frozen=True, slots=True)
class StoredSpeech(Speech):
    id: str


@dataclass(frozen=True, slots=True)
class PlayStatus:
    """What has been derived for a play.

    `space` is the id of the space that has its vectors; they were `folded_in` if it was not trained on them.
    `ranking` is a hash of all that its LOVES were scored with, or None while it waits for the enricher.
    """

    id: str
    hash: str
    dialogue: str
    language: str
    words: int
    hidden: bool
    space: str | None
    folded_in: bool
    ranking: str | None


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def dialogue_digest(play: Play) -> str:
    """A hash of what the speakers' vectors are made from."""
    cast = [(character.key, character.name, character.group) for character in play.speakers()]
    return digest(cast, [(speech.speakers, speech.text) for speech in play.speeches()])


def play_statuses(store: Store, ids: Sequence[str] | None = None) -> list[PlayStatus]:
    """The status of each play in which somebody speaks, once the enricher has read it."""
    return [PlayStatus(**row) for row in store.read(cypher("plays/_statuses"), ids=ids)]


def stored_plays(store: Store, ids: Sequence[str]) -> Iterator[tuple[str, Play]]:
    """The plays as files, gold labels and users state them, without inferred languages and genders."""
    for batch in batched(ids, _PLAYS_A_READ):
        for row in store.read(cypher("plays/_read"), ids=batch):
            yield row["id"], _play(row)


def _play(row: Mapping[str, Any]) -> Play:
    cast = tuple(Character(**own | {"aliases": tuple(own["aliases"])}) for own in row["characters"])
    keys = {character_id(row["id"], character.key): character.key for character in cast}

    def speech(speakers: list[str], text: str, id: str) -> Speech:
        return StoredSpeech(tuple(sorted({keys[each] for each in speakers if each in keys})), text, id)

    def scene(title: str | None, said: list[Any], number: int | None, name: str) -> Scene:
        return Scene(title, tuple(speech(*each) for each in said), number, name)

    acts = tuple(
        Act(number, title, tuple(scene(*each) for each in scenes), name)
        for number, title, scenes, name in row["acts"]
    )
    relations = tuple(Relation(*relation) for relation in row["relations"])
    return Play(**row["own"], characters=cast, acts=acts, relations=relations)


def current_model(store: Store) -> tuple[str, Model]:
    """An id for the weights, and the shipped weights overlaid by those that `plays train` has stored."""

    def build() -> tuple[str, Model]:
        model = shipped_model()
        if blob := load_blob(store, WEIGHTS):
            model = replace(model, rankers=model.rankers | Model.from_json(blob.data).rankers)
        return digest(model.to_json()), model

    return store.derived.in_memory("plays-weights", store.state().revision("models"), build)
