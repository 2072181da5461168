"""The answers about plays."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from ...graph.frames import Results
from ...graph.records.plays import Gender

Edges = Literal["copresence", "turns", "mentions"]
Method = Literal["default", "paper"]
RelationType = Literal["lover", "spouse", "parent", "sibling"]


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence: `text` is `start` to `end` of the text of the :Speech node `speech`.

    For a novel's narration, `speech` is the novel's own id.
    """

    speaker: str
    text: str
    scene: str
    speech: str
    start: int
    end: int
    sample: bool = False

    def __str__(self) -> str:
        where = f"{self.scene} of an invented work" if self.sample else self.scene
        return f"{self.speaker} ({where}): “{' / '.join(self.text.splitlines())}”"


@dataclass(frozen=True, slots=True)
class Reason:
    """`contribution` is what the feature adds to the linear score, beyond that of an average candidate."""

    feature: str
    text: str
    contribution: float
    lines: list[Line]


@dataclass(frozen=True, slots=True)
class Why:
    """`features` has the value of each feature that was used. `notes` say which could not be."""

    method: str
    reasons: list[Reason]
    against: list[Reason]
    features: dict[str, float]
    notes: list[str]

    def __str__(self) -> str:
        summary = "; ".join(reason.text for reason in self.reasons) or "nothing speaks for it"
        if self.against:
            summary += f"; but {self.against[0].text}"
        loving_first = sorted(self.reasons, key=lambda reason: "love" not in reason.feature)
        line = next((reason.lines[0] for reason in (*loving_first, *self.against) if reason.lines), None)
        return f"{summary}\n{line}" if line else summary


@dataclass(frozen=True, slots=True)
class Candidate:
    """Someone who may be `character`'s lover, spouse, parent or sibling.

    `supported` is whether the calibrated score makes that more likely than not, and `given` whether
    the file or a gold label says so, which the score does not know. One that a correction added
    is `curated`, and has the score 1 and the correction's `note`.
    """

    character: str
    character_key: str
    relation: str
    rank: int
    id: str
    key: str
    name: str
    score: float
    supported: bool
    given: bool
    why: Why
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None
    curated: bool = False
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Metrics:
    segments: int
    size: int
    edges: int
    density: float
    average_degree: float
    max_degree: int
    diameter: int
    average_path_length: float
    average_clustering: float
    components: int


@dataclass(frozen=True, slots=True)
class Node:
    key: str
    name: str
    gender: Gender | None
    gender_method: str | None
    group: bool
    speeches: int
    scenes: int
    degree: int
    weighted_degree: int
    betweenness: float
    closeness: float
    eigenvector: float
    community: int


@dataclass(frozen=True, slots=True)
class Edge:
    """`weight` is `scenes` in a network of co-presence, and `turns` in one of turn-taking.

    In one of mentions it counts the paragraphs that name both.
    """

    source: str
    target: str
    weight: int
    scenes: int
    turns: int


@dataclass(frozen=True, slots=True)
class Network:
    """In a `novel` the scenes are conversations, and `act` names the chapters."""

    play: str
    title: str
    kind: Edges
    act: str | None
    ego: str | None
    metrics: Metrics
    nodes: list[Node]
    edges: list[Edge]
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None
    novel: bool = False

    def to_pandas(self, part: Literal["nodes", "edges"] = "nodes") -> Any:
        return Results(self.edges if part == "edges" else self.nodes).to_pandas()

    def to_networkx(self) -> Any:
        """A Graph whose nodes go by their keys."""
        import networkx

        graph = networkx.Graph(name=self.title)
        for node in self.nodes:
            own = {name: value for name, value in asdict(node).items() if value is not None and name != "key"}
            graph.add_node(node.key, label=node.name, **own)
        for edge in self.edges:
            graph.add_edge(
                edge.source, edge.target, weight=float(edge.weight), scenes=edge.scenes, turns=edge.turns
            )
        return graph


@dataclass(frozen=True, slots=True)
class Analysis:
    """What the enricher finds in one play. `dialogue` is a hash, and `model_id` names what scored `loves`."""

    language: str
    words: int
    dialogue: str
    network: Network
    loves: list[tuple[str, str, float]]
    model_id: str


@dataclass(frozen=True, slots=True)
class NovelAnalysis:
    """What the enricher finds in one novel."""

    network: Network
    loves: list[tuple[str, str, float]]


@dataclass(frozen=True, slots=True)
class Point:
    """A speaker on the first two principal components of a play's speaker vectors."""

    id: str
    key: str
    name: str
    gender: Gender | None
    speeches: int
    x: float
    y: float
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class Trained:
    """What `train` learnt one relation from. `skipped` counts the gold file's rows that fitted nothing.

    `denied` counts the loves that corrections deny.
    """

    relation: str
    plays: int
    queries: int
    skipped: int
    denied: int = 0


@dataclass(frozen=True, slots=True)
class Ranked:
    """The plays of one language after `rank`."""

    language: str
    plays: int
    known_couples: int
    loves: int
