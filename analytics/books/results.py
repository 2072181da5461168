"""What the books system answers with.

`incomplete` says that the load of a work's corpus is unfinished, and `sample` that the work is one of the
demo's. `behind` says which enrichment is out of date, and what mends it.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Why:
    """The score of each aspect, and the places, years and words that the work shares with the question."""

    plot: float
    place: float
    time: float
    places: list[str]
    years: list[str]
    words: list[str]

    def __str__(self) -> str:
        parts = (
            ("plot", self.plot, self.words),
            ("place", self.place, self.places),
            ("time", self.time, self.years),
        )
        shown = [(name, score, items) for name, score, items in parts if items or name == "plot"]
        return "; ".join(f"{name} {score:.2f} {', '.join(items)}".strip() for name, score, items in shown)


@dataclass(frozen=True, slots=True)
class Recommendation:
    id: str
    key: str
    title: str
    authors: str | None
    year: int | None
    corpus: str
    score: float
    why: Why
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class Setting:
    """One place or time of a work, or "unknown". `within` holds the place; `year` is the time's middle."""

    aspect: str
    name: str
    weight: float | None = None
    method: str | None = None
    evidence: str | None = None
    within: list[str] | None = None
    year: int | None = None
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None
    where: str | None = None  # the chapter or scene, if it is only that one's


@dataclass(frozen=True, slots=True)
class GenreLabel:
    """`method` is `given`, or what inferred the genre from the works in `because`."""

    id: str
    title: str
    genre: str
    score: float
    method: str
    inferred: bool
    because: list[str]
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class Point:
    """`genre` is what colours the work: the rarest of its genres among the collection's commonest."""

    id: str
    title: str
    authors: str | None
    genre: str
    x: float
    y: float
    incomplete: bool = False
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class Trained:
    """How many nodes of each kind `train` gave the paper's vectors."""

    works: int
    places: int
    years: int
