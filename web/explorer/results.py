"""What the explorer's routes answer with."""

from dataclasses import dataclass
from typing import Any, Literal

from ...api.corpora import Corpus

# A `curated` fact is a correction's, and an `own` one was written in Cypher. `unrecorded` is a property of a
# node that has no known source.
Origin = Literal["given", "inferred", "curated", "own", "unrecorded"]


@dataclass(frozen=True, slots=True)
class Card:
    """A node in one line. `kind` is its most telling label, in lower case. A `sample` is invented."""

    id: str
    name: str
    kind: str
    detail: str
    sources: list[str]
    sample: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Provenance:
    """`method` is what inferred a fact, and `sources` are `CORPUS/FILE`."""

    origin: Origin
    method: str | None
    sources: list[str]
    sample: bool


@dataclass(frozen=True, slots=True)
class Fact(Provenance):
    """A property of a node, or a literal of an RDF resource."""

    name: str
    value: str
    key: str | None = None  # of the property


@dataclass(frozen=True, slots=True)
class Addable:
    """A type of link that a correction may give a node, and the kinds of node to search for its other end.

    If the link must name a relation, `relation` is an example of one.
    """

    type: str
    outgoing: bool
    kinds: list[str]
    relation: str | None


@dataclass(frozen=True, slots=True)
class Facts:
    """`text` is the opening of the node's text or gloss, and ends in an ellipsis if there is more."""

    node: Card
    text: str | None
    sources: list[str]
    facts: list[Fact]
    incomplete: bool
    readable: bool
    addable: list[Addable]
    mergeable: bool
    settable: bool


@dataclass(frozen=True, slots=True)
class Spoken:
    """A speech, by its offsets in the work's text. An inferred `speaker` has a `score`."""

    id: str
    start: int
    end: int
    speaker: str | None
    score: float | None


@dataclass(frozen=True, slots=True)
class Page:
    """One of a work's `pages`, which are numbered from 1.

    `start` and `mark` are offsets in the work's text.
    """

    work: Card
    pages: list[str]
    number: int
    start: int
    text: str
    mark: tuple[int, int] | None
    speeches: list[Spoken]


@dataclass(frozen=True, slots=True)
class Link(Provenance):
    """A relationship. `relation` is what its source calls it.

    If a correction added it, `correction` is that correction's id.
    """

    start: str
    type: str
    end: str
    relation: str | None
    denied: bool
    measures: dict[str, float]
    evidence: str | None
    deniable: bool
    correction: str | None


@dataclass(frozen=True, slots=True)
class Group:
    """How many neighbours a node has by one type of link. `outgoing` is None if that has no direction."""

    type: str
    outgoing: bool | None
    neighbours: int


@dataclass(frozen=True, slots=True)
class Neighbours:
    """The strongest neighbours, each group's in turn, with their links. `more` counts those left out."""

    node: Card
    nodes: list[Card]
    links: list[Link]
    groups: list[Group]
    more: int
    incomplete: bool


@dataclass(frozen=True, slots=True)
class Subgraph:
    nodes: list[Card]
    links: list[Link]
    truncated: bool


@dataclass(frozen=True, slots=True)
class Overview:
    """What is loaded, and examples from it for each view.

    `upload_bytes` is the largest size of an upload, or None if the server may not edit.
    """

    corpora: list[Corpus]
    starts: list[Card]
    examples: dict[str, list[Any]]
    upload_bytes: int | None = None
