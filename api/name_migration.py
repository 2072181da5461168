"""Bringing the names of format 1 up to date: their lookup forms, and the ids of authors and genres.

Format 1 kept letters such as ø, and dropped every space from an author's id. So two of its nodes may now be
one, and one may be two. What a user added stays with the node that has the name which they saw.
"""

from collections.abc import Callable, Mapping
from typing import Any

from ..graph import Writer, schema
from ..graph.batches import batched
from ..graph.names import author_id, genre_id, lookup_form
from ..loaders.works import plain_words
from ..queries import cypher

BATCH = 2000
TEXT_BATCH = 50

Row = Mapping[str, Any]


def renew_names(writer: Writer) -> None:
    _renew_lookups(writer)
    for label, identify in (("Author", author_id), ("Genre", genre_id)):
        _renew_ids(writer, label, identify)
        _split_by_spelling(writer, label, identify)
    writer.change_index("DROP INDEX loregraph_words IF EXISTS")
    for ids in batched([row["id"] for row in writer.run(cypher("works/_format_2_accented"))], TEXT_BATCH):
        works = writer.run(cypher("works/_format_2_words"), ids=ids)
        rows = [(work["id"], {"loregraph_plain": plain_words(*work["texts"])}) for work in works]
        writer.run(cypher("works/_format_2_set"), rows=rows)
    writer.change_index(schema.WORDS_INDEX)


def _renew_lookups(writer: Writer) -> None:
    stored = writer.run(cypher("works/_format_2_lookups"))
    for batch in batched(stored, BATCH):
        rows = [(row["id"], {"lookup": lookup_form(row["lookup"])}) for row in batch]
        writer.run(cypher("works/_format_2_set"), rows=rows)


def _renew_ids(writer: Writer, label: str, identify: Callable[[str], str]) -> None:
    """A node is renamed once its new id is free, and merged into a node that keeps that id."""
    nodes = writer.run(cypher("works/_format_2_names"), label=label)
    wanted = {node["id"]: identify(name) if (name := _spelling(node)) else node["id"] for node in nodes}
    names = {node["id"]: node["name"] for node in nodes}
    settled = {old for old, new in wanted.items() if old == new}
    waiting = {old: new for old, new in wanted.items() if old != new}
    while ready := {old: new for old, new in waiting.items() if new not in waiting}:
        renamed = {new: old for old, new in ready.items() if new not in settled}
        for batch in batched(list(renamed.items()), BATCH):
            writer.run(cypher("works/_format_2_set"), rows=[(old, {"id": new}) for new, old in batch])
        for old, new in ready.items():
            if renamed.get(new) != old:
                _merge(writer, old, new, names[old])
            del waiting[old]
        settled.update(renamed)


def _spelling(node: Row) -> str | None:
    """The node's name, unless the user has changed that to one which none of its works has."""
    return node["name"] if node["name"] in node["spellings"] else next(iter(node["spellings"]), node["name"])


def _merge(writer: Writer, old: str, new: str, name: str) -> None:
    """Where the two differ in a property of the user's, the second value is kept as `note (NAME)`."""
    [both] = writer.run(cypher("works/_format_2_properties"), old=old, new=new)
    kept, added = both["new"], {}
    for key, value in both["old"].items():
        if key not in kept:
            added[key] = value
        elif kept[key] != value and key not in ("id", "name", "lookup") and not key.startswith("loregraph_"):
            added[f"{key} ({name})"] = value
    writer.run(cypher("works/_format_2_merge"), old=old, new=new, properties=added)


def _split_by_spelling(writer: Writer, label: str, identify: Callable[[str], str]) -> None:
    """Each work's link leads to the node of its own spelling."""
    rows = [
        {"old": node["id"], "new": identify(name), "name": name, "lookup": lookup_form(name)}
        for node in writer.run(cypher("works/_format_2_names"), label=label)
        for name in node["spellings"]
        if identify(name) != node["id"] or not name.isascii()
    ]
    for batch in batched(rows, BATCH):
        writer.run(cypher("works/_format_2_spellings"), rows=batch, label=label)
