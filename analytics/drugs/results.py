"""What the drugs system answers with."""

from dataclasses import dataclass, field
from typing import Literal

from ...graph.records.drugs import InteractionType

Quantity = Literal["exposure", "effect"]
Change = Literal["rises", "falls"]
AdviceKind = Literal["contraindicated", "avoid", "adjust_dose", "monitor", "caution"]

CAVEAT = "This is literature mining, not medical advice."


@dataclass(frozen=True, slots=True)
class Direction:
    """`actor` makes the `quantity` of `affected` rise or fall. Both are the sentence's own words."""

    actor: str
    affected: str
    quantity: Quantity
    change: Change

    def __str__(self) -> str:
        verb = "raises" if self.change == "rises" else "lowers"
        what = "the exposure to" if self.quantity == "exposure" else "the effect of"
        return f"{self.actor} {verb} {what} {self.affected}"


@dataclass(frozen=True, slots=True)
class Advice:
    """One kind of advice. `words` is the clause that gives it."""

    kind: AdviceKind
    words: str


@dataclass(frozen=True, slots=True)
class Interaction:
    """An interaction found in a text. The spans are the places of `a` and `b` in `sentence`."""

    a: str
    b: str
    type: InteractionType
    score: float
    sentence: str
    a_span: tuple[int, int]
    b_span: tuple[int, int]
    direction: Direction | None = None
    advice: list[Advice] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Evidence:
    """A source sentence. `a` and `b` are its own words for the two drugs.

    `about` is `class` where it speaks of a class of either drug, and `via` says how its words were reached
    from the names that were asked. `sentence_method` tells how the sentence was read. `method` is the same,
    but `inferred` in place of `given` or `curated` where a step of `via` was inferred. A correction has no
    sentence and no document. A `sample` is one of the demo's invented sentences.
    """

    sentence: str
    type: InteractionType
    score: float
    a: str
    b: str
    about: Literal["drugs", "class"]
    via: list[str]
    method: str
    document: str
    title: str
    headings: list[str]
    sample: bool = False
    sentence_method: str = ""
    direction: Direction | None = None
    advice: list[Advice] = field(default_factory=list)

    def __str__(self) -> str:
        text = self.sentence or f"A correction links {self.a} with {self.b}."
        return f"{text} (invented)" if self.sample else text


@dataclass(frozen=True, slots=True)
class Denial:
    """A source sentence that finds no interaction of the two drugs. Its fields are as in `Evidence`."""

    sentence: str
    a: str
    b: str
    via: list[str]
    document: str
    title: str
    headings: list[str]
    sample: bool = False

    def __str__(self) -> str:
        return f"{self.sentence} (invented)" if self.sample else self.sentence


@dataclass(frozen=True, slots=True, kw_only=True)
class PairCheck:
    """What the loaded texts report of two drugs, named as they were asked. No status means "safe".

    `a_drug` and `b_drug` are the store's names, or None for an unknown one. `about` is `class` where only a
    class of either is reported; `type`, `score`, `directions` and `advice` then are the class's. `sentences`,
    `class_sentences` and `denying_sentences` count all that `evidence` and `denials` have the best of.
    `uncertain` has the reason for each name that may hide a report, and `shared` the substances that both are
    or contain. `unread` counts the documents that the present model has not read. `sample` is true where any
    sentence is one of the demo's invented ones.
    """

    a: str
    b: str
    status: Literal["reported", "none_found", "unknown_drug", "uncertain_name", "same_drug"]
    about: Literal["drugs", "class"] | None = None
    type: InteractionType | None = None
    score: float | None = None
    note: str
    evidence: list[Evidence] = field(default_factory=list)
    sentences: int = 0
    class_sentences: int = 0
    a_drug: str | None
    b_drug: str | None
    suggestions: dict[str, list[str]]
    unread: int
    incomplete: bool
    caveat: str
    sample: bool = False
    behind: str | None = None
    directions: list[Direction] = field(default_factory=list)
    advice: list[Advice] = field(default_factory=list)
    denials: list[Denial] = field(default_factory=list)
    denying_sentences: int = 0
    uncertain: dict[str, str] = field(default_factory=dict)
    shared: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Report:
    """The file that `drugs report` wrote, and how many pairs are reported, uncertain or not checked."""

    file: str
    pairs: int
    reported: int
    uncertain: int
    unknown: int
    incomplete: bool
    caveat: str


@dataclass(frozen=True, slots=True)
class Training:
    """What a model was trained on."""

    method: str
    corpora: list[str]
    documents: int
    mentions: int
    interactions: int
    vocabulary: int
    incomplete: bool


@dataclass(frozen=True, slots=True)
class CorpusReading:
    """What `extract --corpus` wrote. `unchanged` documents are annotated, or were read before."""

    corpus: str
    method: str
    documents: int
    mentions: int
    interactions: int
    unchanged: int
    incomplete: bool
