"""What a model says of texts: given, in files, or stored."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import TYPE_CHECKING

from ...analytics.style.design import spans
from ...analytics.style.results import NONE_OF_THESE, ModelInfo, Prediction, Stretch, Why
from ...graph.errors import InputError
from .questioned import Asked

if TYPE_CHECKING:
    from ...analytics.style.model import Judgement, Model

TELLING = 10
FEW_CHARACTERS = 150
MOST_STRETCHES = 2000
FOREIGN = "the text has almost nothing in common with the model's texts; is it in their language and script?"
SHORT = "a text this short shows little of its style"


def predictions(
    model: Model, info: ModelInfo, asked: Iterable[Asked], k: int, prior: float
) -> Iterator[Prediction]:
    """The `k` likeliest labels of each text in turn."""
    ahead, asked = tee(asked)
    for judgement, one in zip(model.judge((one.text for one in ahead), prior), asked, strict=True):
        order: list[int] = (-judgement.chances).argsort(stable=True)[:k].tolist()
        scores, stranger = _scores(judgement), judgement.stranger
        answer = NONE_OF_THESE if (stranger or 0) > 0.5 else model.labels[order[0]]
        notes = (
            [FOREIGN]
            if judgement.foreign
            else [SHORT]
            if len(one.text) < min(FEW_CHARACTERS, model.usual / 4)
            else []
        )
        note = "; ".join([*notes, *filter(None, [info.note])]) or None
        for label, (used, avoided) in zip(order, model.explain(judgement, order, TELLING), strict=True):
            why = Why(used, avoided, note)
            yield Prediction(
                model.labels[label], scores[label], answer, stranger, why, one.key, one.path, one.id
            )


def along(model: Model, text: str, window: int | None, prior: float) -> list[Stretch]:
    """Windows overlap by two thirds, and each speaks for its middle third."""
    window = window or int(min(max(model.usual, 300), 6000, max(len(text) / 4, 150)))
    parts = spans(text, max(window // 3, len(text) // MOST_STRETCHES))
    if len(parts) < 4:
        raise InputError(
            f"The text has {len(text):,} characters, too few to follow in windows of {window:,}. "
            "Use `style predict`, or a smaller --window."
        )
    firsts = [min(max(at - 1, 0), len(parts) - 3) for at in range(len(parts))]
    judged = model.judge((text[parts[first][0] : parts[first + 2][1]] for first in firsts), prior)
    return [_stretch(model.labels, *part, judgement) for part, judgement in zip(parts, judged, strict=True)]


def _stretch(labels: Sequence[str], start: int, end: int, judgement: Judgement) -> Stretch:
    scores, best = _scores(judgement), judgement.first
    return Stretch(
        start, end, labels[best], scores[best], judgement.stranger, dict(zip(labels, scores, strict=True))
    )


def _scores(judgement: Judgement) -> list[float]:
    return (judgement.chances * (1 - (judgement.stranger or 0))).tolist()
