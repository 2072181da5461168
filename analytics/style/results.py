"""What the style system answers with."""

from dataclasses import dataclass

NONE_OF_THESE = "none of these"


@dataclass(frozen=True, slots=True)
class QuestionedText:
    """A text to classify or verify, and what names it in the answer."""

    text: str
    key: str | None = None
    path: str | None = None
    id: str | None = None
    sample: bool = False


@dataclass(frozen=True, slots=True)
class NgramWeight:
    """An n-gram, and what it adds to a label's log odds. `category` is one of ten, untyped or words."""

    ngram: str
    category: str
    weight: float

    def __str__(self) -> str:
        return self.ngram if self.category == "words" else f"[{self.ngram.replace(' ', '␣')}]"


@dataclass(frozen=True, slots=True)
class Why:
    """What speaks for a label: `ngrams` that the text uses, and `avoided` ones that it uses seldom."""

    ngrams: list[NgramWeight]
    avoided: list[NgramWeight]
    note: str | None = None

    def __str__(self) -> str:
        parts = [" · ".join(map(str, self.ngrams[:6])), " · ".join(map(str, self.avoided[:3])), self.note]
        return "; ".join(start + part for start, part in zip(("", "seldom ", ""), parts, strict=True) if part)


@dataclass(frozen=True, slots=True)
class Prediction:
    """One candidate for one text. The scores of all candidates and `none_of_these` sum to 1.

    `answer` is the text's first label, or "none of these" if that is likelier than not.
    """

    label: str
    score: float
    answer: str
    none_of_these: float | None
    why: Why
    key: str | None = None  # of the text, in its file or corpus
    path: str | None = None
    id: str | None = None  # of a stored work
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class Stretch:
    """The likeliest label between two offsets of a text. `scores` has every label's."""

    start: int
    end: int
    label: str
    score: float
    none_of_these: float | None
    scores: dict[str, float]
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class Feature:
    label: str
    ngram: str
    category: str
    score: float
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class ModelInfo:
    """`accuracy` was measured on `held_out` answers, in folds that keep each `grouped_by` together."""

    name: str
    corpora: list[str]
    label: str
    method: str
    labels: list[str]
    texts: int
    features: int
    accuracy: float | None
    held_out: int
    grouped_by: str | None
    parameter: float | None
    note: str | None
    sample: bool = False
    behind: str | None = None


@dataclass(frozen=True, slots=True)
class ImpostorEvidence:
    """`chance` is an author's score before the text is read; `rivals` are the likeliest impostors.

    `distance` is how far the text lies from the author, where 1 is usual for an author's own works. It is
    None if no author has two works.
    """

    chance: float
    impostors: int
    rivals: dict[str, float]
    note: str | None = None
    distance: float | None = None

    def __str__(self) -> str:
        rivals = ", ".join(f"{name} {share:.2f}" for name, share in self.rivals.items()) or "none"
        distance = f"{self.distance:.1f} times as far as an author's own works" if self.distance else None
        return "; ".join(
            filter(None, [distance, f"{self.impostors} impostors; likeliest: {rivals}", self.note])
        )


@dataclass(frozen=True, slots=True)
class Verification:
    """`score` is the probability that the author wrote it; `verdict` is same, different or undecided."""

    label: str
    score: float
    verdict: str
    why: ImpostorEvidence
    key: str | None = None
    path: str | None = None
    sample: bool = False


@dataclass(frozen=True, slots=True)
class Merge:
    """A fork of a dendrogram. `left` and `right` name a leaf, or an earlier `cluster`."""

    cluster: str
    left: str
    right: str
    distance: float
    size: int
    sample: bool = False


@dataclass(frozen=True, slots=True)
class Written:
    """How many works of a corpus got a style vector."""

    corpus: str
    vectors: int
