"""The labels of novels against which casts, speakers and lovers are fitted and measured."""

from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class GoldCharacter:
    """`names` include the main `name`. One that is `leading` is called major or intermediate."""

    name: str
    names: frozenset[str]
    gender: str | None
    leading: bool


@dataclass(frozen=True, slots=True)
class GoldQuotation:
    """It has a span for each part, or none if it lies outside the story. People go by their main names."""

    spans: tuple[Span, ...]
    speaker: str
    addressees: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class LabelledNovel:
    """`chapters` has the offset at which each starts. A pair of `lovers` goes one way."""

    key: str
    author: str
    text: str
    chapters: tuple[int, ...]
    cast: tuple[GoldCharacter, ...]
    quotations: tuple[GoldQuotation, ...]
    lovers: tuple[tuple[str, str], ...]
