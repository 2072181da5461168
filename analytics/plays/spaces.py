"""Reads the speakers' vectors of a language, and its known couples. Nothing here writes to the store."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...graph import Store
from ...graph.derived import Arrays, from_json_array, json_array
from ...graph.progress import log
from ...graph.records.plays import Play, Relation, character_id
from ...queries import cypher
from ..characters.stored import stored_prose
from .analogies import Couples, couple_of
from .dialogue import Dialogue, read_dialogue
from .model import RELATION_NAMES, RelationType, directed_pairs
from .prose import as_play
from .stored import PlayStatus, digest, play_statuses, stored_plays
from .vectors import SPEAKER_DIMENSION, WORD_DIMENSION, CastVectors, train_and_fold_in


class Speaker(NamedTuple):
    play: str
    key: str


class SpeakerVectors:
    """The vectors of many speakers of one space, a row each. `who` has each one's play, key and name."""

    def __init__(self, who: Sequence[Sequence[str]], vectors: CastVectors) -> None:
        self.rows = {Speaker(play, key): row for row, (play, key, _) in enumerate(who)}
        self.names = [name for _, _, name in who]
        self.vectors = vectors

    def of_cast(self, id: str, play: Play) -> CastVectors | None:
        """None if a speaker has no vectors, as one who was added in Cypher."""
        rows = [self.rows.get(Speaker(id, speaker.key), -1) for speaker in play.speakers()]
        return None if -1 in rows else CastVectors(self.vectors.speaker[rows], self.vectors.word[rows])


def vector_properties(language: str) -> dict[str, str]:
    """Languages share no words, so each has its own properties and indexes."""
    return {"speaker": f"speaker_{language}", "word": f"word_{language}"}


def read_dialogues(store: Store, language: str, plays: Sequence[PlayStatus]) -> dict[str, Dialogue]:
    found = stored_plays(store, [play.id for play in plays])
    return {id: read_dialogue(replace(play, language=language)) for id, play in found if play.speakers()}


def stored_vectors(
    store: Store, language: str, ids: Sequence[str], only: Sequence[str] | None = None, words: bool = True
) -> SpeakerVectors:
    """The stored vectors of these plays' speakers, or of those whose ids are in `only`."""
    sizes = {"speaker_size": SPEAKER_DIMENSION, "word_size": WORD_DIMENSION}
    properties = vector_properties(language)
    rows = store.read(cypher("plays/_vectors"), ids=ids, only=only, words=words, **properties, **sizes)
    vectors = CastVectors(*(np.array([row[name] for row in rows], np.float32) for name in properties))
    return SpeakerVectors([row["who"] for row in rows], vectors)


def unsaved_vectors(store: Store, language: str) -> SpeakerVectors:
    """The vectors that the store would hold after `plays rank`. They are cached beside the store."""
    plays = [play for play in play_statuses(store) if play.language == language]

    def dialogues() -> dict[str, Dialogue]:
        log.info("Training vectors on %d plays. `loregraph plays rank` would store them.", len(plays))
        return read_dialogues(store, language, plays)

    revision = digest([(play.id, play.dialogue, play.hidden) for play in plays])
    return _cached(store, language, revision, dialogues, {play.id for play in plays if play.hidden})


def novel_vectors(store: Store) -> SpeakerVectors:
    """Novels have a space of their own, so that loading one changes nothing in a play. It is only cached."""
    novels = store.read(cypher("plays/_novels"))

    def dialogues() -> dict[str, Dialogue]:
        log.info("Training vectors on the speeches of %d novels", len(novels))
        plays = ((id, as_play(id, "", prose)) for id, prose in stored_prose(store, [x["id"] for x in novels]))
        return {id: read_dialogue(play) for id, play in plays if play.speakers()}

    return _cached(store, "novels", digest(novels), dialogues, {x["id"] for x in novels if x["hidden"]})


def _cached(
    store: Store,
    space: str,
    revision: str,
    read: Callable[[], dict[str, Dialogue]],
    held_out: Collection[str],
) -> SpeakerVectors:
    def build() -> Arrays:
        dialogues = read()
        casts = train_and_fold_in(dialogues, held_out)
        return {
            "who": json_array([(id, c.key, c.name) for id in casts for c in dialogues[id].cast]),
            "speaker": np.array([row for cast in casts.values() for row in cast.speaker]),
            "word": np.array([row for cast in casts.values() for row in cast.word]),
        }

    return store.derived.on_disk(
        f"plays-vectors-1-{space}",
        revision,
        build,
        lambda kept: SpeakerVectors(from_json_array(kept["who"]), CastVectors(kept["speaker"], kept["word"])),
    )


def known_couples(
    store: Store, language: str, kind: RelationType, unsaved: SpeakerVectors | None = None, gold: bool = False
) -> Couples:
    """The stated couples of the plays that the stored space, or an `unsaved` one, was trained on.

    Those of a play that was folded in are left out, or loading it would change every other play's LOVES.
    For the same reason, `gold` labels count only for the paper's method, which writes none.
    """

    def build() -> Couples:
        plays = [play for play in play_statuses(store) if play.language == language and not play.hidden]
        ids = [play.id for play in plays if unsaved or (play.space and not play.folded_in)]
        rows = store.read(cypher("plays/_stated_pairs"), ids=ids, name=RELATION_NAMES[kind], gold=gold)
        ends = [character_id(row["play"], row[end]) for row in rows for end in "ab"]
        speakers, couples = unsaved or stored_vectors(store, language, ids, ends), {}
        for row in rows:
            for pair in directed_pairs(Relation(RELATION_NAMES[kind], row["a"], row["b"]), kind):
                a, b = (speakers.rows.get(Speaker(row["play"], key)) for key in pair)
                if a is not None and b is not None:
                    names = f"{speakers.names[a]} and {speakers.names[b]} in {row['title']}"
                    couples[a, b] = couple_of(row["play"], names, speakers.vectors, a, b)
        return Couples(couples.values())

    name = f"plays-couples-{language}-{kind}-{unsaved is None}-{gold}"
    return store.derived.in_memory(name, store.state().revision("plays", "relations"), build)
