"""A novel read as a play: its chapters are the acts, and its conversations the scenes."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import cast

import numpy as np
from scipy import sparse

from ...graph.errors import InputError, NotFoundError
from ...graph.names import lookup_form
from ...graph.records.plays import Act, Character, Gender, Play, Scene
from ..characters.results import Prose, Role, Said
from .network import EdgeWeights, edge_weights, measured_network
from .results import Edges, Network
from .stored import StoredSpeech

_RANGE = re.compile(r"(?:chapters? ?)?(\d{1,6})(?: ?(?:-|–|to|\.\.) ?(\d{1,6}))?")


def as_play(id: str, title: str, prose: Prose) -> Play:
    work, starts = prose.work, [section.start for section in prose.work.sections]

    def speech(said: Said) -> StoredSpeech:
        keys = tuple(key for key, _ in said.speakers)
        return StoredSpeech(keys, work.text[said.start : said.end], f"speech:{id}#{said.position}")

    acts = []
    for number, own in groupby(prose.speeches, lambda said: bisect(starts, said.start)):
        conversations = (list(each) for _, each in groupby(own, lambda said: said.conversation))
        scenes = tuple(
            Scene(None, tuple(map(speech, each)), name=work.where(each[0].start) or "the text")
            for each in conversations
        )
        acts.append(Act(number, None, scenes, scenes[0].name))
    return Play(id.partition("/")[2], title, tuple(map(as_character, prose.cast)), tuple(acts), language="en")


def as_character(role: Role) -> Character:
    method = "inferred" if role.gender_method == "inferred" else role.gender_method and "given"
    return Character(
        role.key, role.name, cast(Gender | None, role.gender), method or None, aliases=role.aliases
    )


def find_chapters(title: str, prose: Prose, typed: str) -> tuple[str, Prose]:
    """The name of a chapter or of a range, such as `3-12`, and the novel with only what is in it."""
    sections = prose.work.sections
    numbers = [at for at, each in enumerate(sections, 1) if lookup_form(each.name) == lookup_form(typed)]
    if len(numbers) != 1:
        if not (found := _RANGE.fullmatch(typed.strip().lower())):
            raise InputError(
                f"{typed[:100]!r} is no chapter of {title}. Give a number, or a range such as 3-12."
            )
        numbers = [int(found[1]), int(found[2] or found[1])]
    if not 1 <= numbers[0] <= numbers[-1] <= len(sections):
        raise NotFoundError(f"{title} has {len(sections)} chapters, which are counted from its start.")
    first, last = sections[numbers[0] - 1], sections[numbers[-1] - 1]
    roles = (
        replace(role, mentions=tuple(x for x in role.mentions if first.start <= x[0] < last.end))
        for role in prose.cast
    )
    speeches = tuple(said for said in prose.speeches if first.start <= said.start < last.end)
    name = first.name if first == last else f"{first.name} to {last.name}"
    return name, replace(prose, cast=tuple(roles), speeches=speeches)


def novel_network(
    id: str, title: str, prose: Prose, kind: Edges, part: str | None = None, ego: Character | None = None
) -> Network:
    """With `mentions`, two characters are linked by each paragraph that names both."""
    play = as_play(id, title, prose)
    if kind != "mentions":
        graph = edge_weights(list(play.scenes()), play.speakers(), kind)
    else:
        named = [role for role in prose.cast if _places(role)]
        graph = _in_paragraphs(edge_weights(list(play.scenes()), play.characters, kind), prose, named)
    return replace(measured_network(id, title, kind, part, graph, ego), novel=True)


def _places(role: Role) -> list[int]:
    """The offsets at which a character is named. A narrator's "I" counts as a name."""
    return [start for start, _, named in role.mentions if named or role.narrator]


def _in_paragraphs(graph: EdgeWeights, prose: Prose, named: Sequence[Role]) -> EdgeWeights:
    breaks = [each.end() for each in re.finditer(r"\n\s*\n", prose.work.text)]
    number = {character.key: at for at, character in enumerate(graph.cast)}
    cells = {(bisect(breaks, start), number[role.key]) for role in named for start in _places(role)}
    rows, columns = np.array(list(cells), int).reshape(-1, 2).T
    present = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(breaks) + 1, len(graph.cast)))
    weights = (present.T @ present).toarray()
    np.fill_diagonal(weights, 0)
    return replace(graph, weights=weights, members=np.flatnonzero(weights.any(axis=0)))
