"""The labels, types of link and properties that Loregraph writes. All else in a store is the user's."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

CORRECTION = "correction"  # the mark of a link that a correction made


@dataclass(frozen=True, slots=True)
class Maker:
    """How a correction gets a node that no work has led to yet, such as a new genre.

    `identify` gives the id and the name of what a user typed. `make` takes a transaction, and writes the
    node of that id and name.
    """

    identify: Callable[[str], tuple[str, str]]
    make: Callable[[Any, str, str], None]


@dataclass(frozen=True, slots=True)
class Label:
    """A label of the nodes that a system makes. The first that a node has is its kind in the explorer."""

    name: str
    properties: str = ""  # the names of those that Loregraph writes, beside `id` and `name`
    findable: bool = False  # whether the explorer's search finds such nodes by name
    synonyms: str | None = None  # the property that lists their other names
    find: str | None = None  # a query that finds them, where they are too many for an index in memory
    vocabulary: bool = False  # whether nearly every word names one, so that a search lists others first
    internal: bool = False  # whether the explorer leaves such nodes out
    bookkeeping: tuple[str, ...] = ()  # properties that are neither shown nor exported
    sealed: bool = False  # whether such a node has a seal of its own, though it belongs to no record
    name_of: Callable[[str], str] | None = None  # for nodes too many to seal: their name, from their id
    speaks: str | None = None  # of a character: the type of link to the texts that it is known by
    aliases: str | None = None  # the property that lists the keys by which it is known under another id
    mergeable: bool = False  # whether a correction may say that two of them are one
    maker: Maker | None = None


@dataclass(frozen=True, slots=True)
class LinkType:
    """A type of relationship that Loregraph writes."""

    name: str
    properties: str = ""  # the names of those that Loregraph writes
    rank: int = 0  # among a node's links, lower ranks are shown first
    mutual: bool = False  # whether it is stored once for a pair, in either direction
    measures: tuple[str, ...] = ("weight", "score")  # the properties whose sum is its strength
    part: Literal["start", "end"] | None = None  # the end that is a part of the other, and exported with it
    ends: tuple[str, str] | None = None  # the labels that each end may have, if a correction may state it
    needs_relation: str | None = None  # an example of the `relation` that an added link must name
    curated: Callable[[str], Mapping[str, Any]] | None = None  # an added link's properties, by its end's id
    listed_in: str | None = None  # the property of its start that names its ends, with "; " between them


class Shape:
    """A label may be declared again, to add properties to it. In all else its first declaration holds."""

    def __init__(self, labels: Sequence[Label], link_types: Sequence[LinkType]) -> None:
        self.labels: dict[str, Label] = {}
        self.node_keys = {"Loregraph": ["id", "name"], "Record": ["source", "hash"]}
        for label in labels:
            self.labels.setdefault(label.name, label)
            self.node_keys.setdefault(label.name, []).extend(label.properties.split())
        self.link_types = {link.name: link for link in link_types}
        self.link_keys = {link.name: link.properties.split() for link in link_types}
        self.upward, self.downward = (
            "|".join(link.name for link in link_types if link.part == end) or "NO_SUCH_TYPE"
            for end in ("start", "end")
        )

    def label_of(self, labels: Iterable[str]) -> Label:
        """The most particular of a node's labels."""
        own = set(labels)
        return next((label for name, label in self.labels.items() if name in own), Label("Loregraph"))

    def keys_of(self, labels: Iterable[str]) -> set[str]:
        return {key for label in labels for key in self.node_keys.get(label, ())}

    def keys_of_link(self, type: str, mark: str) -> set[str]:
        return {*self.link_keys.get(type, ()), *(("method", "note", "by") if mark == CORRECTION else ())}

    def is_mutual(self, type: str) -> bool:
        return type in self.link_types and self.link_types[type].mutual

    def mutual_types(self) -> list[str]:
        return [name for name, link in self.link_types.items() if link.mutual]


def is_mark(key: str) -> bool:
    """Whether a property is part of Loregraph's own bookkeeping."""
    return key == "loregraph" or key.startswith("loregraph_")
