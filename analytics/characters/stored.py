"""Reading novels back from the graph, with the speakers and characters as the user has corrected them."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...graph import Store
from ...graph.errors import InputError, NotFoundError
from ...queries import cypher
from ...queries.works import WorkName, choose_work, find_work, named_works
from ..passages.stored import stored_texts
from .enrichers import only_english
from .results import Prose, Role, Said


def stored_prose(store: Store, ids: Sequence[str]) -> Iterator[tuple[str, Prose]]:
    """Those of these works that the enricher `characters` has read."""
    for id in ids:
        for row in store.read(cypher("characters/_read"), id=id):
            cast = sorted(map(_role, row["cast"]), key=lambda role: (-len(role.mentions), role.key))
            keys = {role.key for role in cast}
            speeches = tuple(
                Said(
                    *own, *(tuple(sorted((key, score) for key, score in x if key in keys)) for x in (by, to))
                )
                for *own, by, to in row["speeches"]
            )
            for _, work in stored_texts(store, [id]):
                yield id, Prose(work, tuple(cast), speeches, row["language"])


def find_work_with_cast(store: Store, name: str, labels: Sequence[str]) -> WorkName:
    """Find a work by name among those with one of `labels` and those that `characters` has read."""
    works = named_works(store, name, ["Work"])
    sought = store.read(cypher("characters/_sought"), ids=[work.id for work in works])[0]["ids"]
    fitting = {*sought, *(work.id for work in named_works(store, name, labels))}
    works = [work for work in works if work.id in fitting]
    return choose_work(name, works) if works else find_work(store, name, labels)


def require_prose(store: Store, work: WorkName) -> Prose:
    """The work with its characters, or an error that says why it has none."""
    for _, prose in stored_prose(store, [work.id]):
        if prose.language != "en":
            raise InputError(f"{work.title} cannot be asked that: {only_english(prose.language)}")
        return prose
    command = shlex.join(("loregraph", "enrich", "--corpus", work.corpus, "--with", "characters"))
    raise NotFoundError(f"No characters have been sought in {work.title} yet. Run `{command}`.")


def _role(row: Mapping[str, Any]) -> Role:
    """A character has the names and mentions of all that were merged into it."""
    mentions = sorted(
        (own[at], own[at + 1], bool(own[at + 2])) for own in row["mentions"] for at in range(0, len(own), 3)
    )
    aliases = dict.fromkeys(name for own in row["names"] for name in own if name not in (None, row["name"]))
    return Role(
        row["key"],
        row["name"],
        (*aliases,),
        row["gender"],
        row["gender_method"],
        row["narrator"],
        (*mentions,),
    )
