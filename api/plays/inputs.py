"""Finding the plays and characters that a user or a gold file names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...analytics.characters.results import Prose
from ...analytics.characters.stored import find_work_with_cast, require_prose
from ...analytics.plays.model import RELATION_NAMES
from ...analytics.plays.prose import as_play
from ...analytics.plays.spaces import Speaker
from ...analytics.plays.stored import stored_plays
from ...analytics.plays.training import labelled_pairs
from ...graph import Store
from ...graph.errors import AmbiguousError, InputError, NotFoundError
from ...graph.names import lookup_form, nearest_names
from ...graph.progress import log
from ...graph.records.plays import Character, Label, Play, Relation, character_id
from ...loaders.plays.labels import characters_called, match_labels
from ...loaders.plays.names import words_of
from ...queries import cypher
from ...queries.works import LISTED, WorkName, choose_work, named_works
from ..arguments import checked_text


def find_play(store: Store, name: str) -> tuple[WorkName, Play, Prose | None]:
    """A play, or a novel both as a play and as it is."""
    name = checked_text(name, "play's name")
    try:
        work = find_work_with_cast(store, name, ["Play", "Novel"])
    except NotFoundError:
        rows = store.read(cypher("plays/_identified"), identifier=name)
        if not (works := [work for row in rows for work in named_works(store, row["id"], ["Play"])]):
            raise
        work = choose_work(name, works)
    for _, play in stored_plays(store, [work.id]):
        return work, play, None
    prose = require_prose(store, work)
    return work, as_play(work.id, work.title, prose), prose


def find_character(id: str, play: Play, name: str, among: Sequence[Character] | None = None) -> Character:
    """A speaker, or one `among` some, by id, key or name, or by a word of the name that no other has."""
    name = checked_text(name, "character's name").removeprefix(character_id(id, ""))
    speakers, words = play.speakers() if among is None else among, set(words_of(name))
    found = characters_called(name, speakers)
    if not found and (silent := characters_called(name, play.characters)):
        reason = "never speaks" if among is None else "is too seldom mentioned"
        raise NotFoundError(f"{silent[0].name} {reason} in {play.title}. Choose another character.")
    found = found or [c for c in speakers if words and words <= set(words_of(c.name))]
    found = found or [c for c in speakers if words and any(words <= set(words_of(x)) for x in c.aliases)]
    if len(found) == 1:
        return found[0]
    if found:
        listed = "; ".join(f"{c.key} = {c.name}" for c in found[:LISTED])
        raise AmbiguousError(
            f"{name!r} fits {len(found)} characters of {play.title}. Name one by its key: {listed}."
        )
    nearest = "; ".join(nearest_names(name, (c.name for c in speakers))) or "none"
    raise NotFoundError(f"Nobody in {play.title} is called {name[:200]!r}. Nearest names: {nearest}.")


def find_speaker(store: Store, name: str, among: str | None = None) -> Speaker:
    """A speaker of any play, as `NAME` or `PLAY#NAME`. Of namesakes, the one in the play `among` is meant."""
    name = checked_text(name, "character's name")
    rows = store.read(cypher("plays/_speakers_named"), name=name, lookup=lookup_form(name))
    if not rows and "#" in name.strip("#"):
        title, _, character = name.rpartition("#")
        work, play, _ = find_play(store, title)
        return Speaker(work.id, find_character(work.id, play, character).key)
    rows = [row for row in rows if row["play"] == among] or [row for row in rows if not row["hidden"]] or rows
    if len(rows) == 1:
        return Speaker(rows[0]["play"], rows[0]["key"])
    if rows:
        listed = "; ".join(row["id"] for row in rows[:LISTED]) + ("; …" if len(rows) > LISTED else "")
        raise AmbiguousError(
            f"{name!r} fits {len(rows)} characters. Write PLAY#NAME, or one of these ids: {listed}."
        )
    nearest = nearest_names(name, (row["name"] for row in store.stream(cypher("plays/_speaker_names"))))
    remedy = f"Nearest names: {'; '.join(nearest)}." if nearest else "Load plays with `loregraph load plays`."
    raise NotFoundError(f"No speaker is called {name[:200]!r}. {remedy}")


def gold_relations(
    gold: Path, labels: Sequence[Label], plays: Mapping[str, Play]
) -> tuple[dict[str, tuple[Relation, ...]], int]:
    """The relations that a gold file gives each play, and how many of its rows fit nothing."""
    matched, skipped = match_labels(labels, plays.values())
    relations = {id: tuple(matched.get(play.key, ())) for id, play in plays.items()}
    first = {each.reason: each.where for each in reversed(skipped)}
    faults = [f"{n} × {why} (first: {first[why]})" for why, n in Counter(s.reason for s in skipped).items()]
    if not any(labelled_pairs(replace(play, relations=relations[id])) for id, play in plays.items()):
        cause = (
            "; ".join(faults) or f"none is one of {', '.join(RELATION_NAMES.values())} between two speakers"
        )
        raise InputError(f"No row of {gold} can be learnt from: {cause}. Check the file and --corpus.")
    for fault in faults:
        log.warning("Skipped rows: %s", fault)
    return relations, len(skipped)
