"""Sums up what several sentences state of one pair of drugs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ...graph.records.drugs import INTERACTION_TYPES, InteractionType


@dataclass(frozen=True, slots=True)
class Summary:
    """`score` and `method` are those of the surest sentence; `sentences` counts different wordings."""

    type: InteractionType
    score: float
    method: str
    sentences: int


def wording(sentence: str) -> str:
    """The sentence without case and spacing, so that one that labels copy from each other counts once."""
    return " ".join(sentence.casefold().split())


def summarize(stated: Iterable[tuple[str, InteractionType, float, str]]) -> Summary:
    """`stated` holds sentence, type, score and method. The type with the most score behind it wins."""
    scores: dict[InteractionType, dict[str, float]] = defaultdict(dict)
    surest = (0.0, False, "")
    for sentence, type, score, method in stated:
        scores[type][wording(sentence)] = max(score, scores[type].get(wording(sentence), 0))
        surest = max(surest, (score, method == "given", method))
    type = max(INTERACTION_TYPES, key=lambda type: round(sum(scores[type].values()), 6))
    return Summary(type, surest[0], surest[2], len({text for texts in scores.values() for text in texts}))
