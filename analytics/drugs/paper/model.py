"""The paper's two steps: an SVM for each syntactic group detects, and a cascade of four names the type."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ....graph.records.drugs import InteractionType, Sentence, Statement
from .features import FAMILIES, detection_features, type_features
from .structure import GROUPS, Pair, find_pairs
from .svm import Svm, fit_svm

# The type with the most distinct wording goes first, and the one that is defined by exclusion last.
CASCADE: tuple[InteractionType, ...] = ("advise", "mechanism", "effect", "int")
# The rows of the paper's table V, each adding a family to the one before.
ABLATION = {
    "words without position": ("bare words",),
    "words": FAMILIES[:1],
    **{f"+ {family}": FAMILIES[: count + 1] for count, family in enumerate(FAMILIES) if count},
}
WHOLE, OWN_GROUP = "+ negative", "own group only"
# Chosen on five folds of the training documents.
THRESHOLD = -0.2  # of the margin
WEIGHTS = {"words": 2, "bare words": 2}  # of a family, against 1
LIST_WEIGHT = 0.3  # a candidate weighs its number of pairs to this power


@dataclass(frozen=True, slots=True)
class PaperModel:
    detectors: dict[str, Svm]
    cascade: dict[str, Svm]

    def statements(self, sentences: Sequence[Sentence]) -> list[list[Statement]]:
        """The interactions of each sentence."""
        return self.decide(len(sentences), list(find_pairs(sentences)))

    def decide(self, sentences: int, pairs: Sequence[Pair]) -> list[list[Statement]]:
        """The statements of each of `sentences` sentences. A score is the logistic function of the margin."""
        margins = np.zeros(len(pairs))
        for group, detector in self.detectors.items():
            members = [at for at, pair in enumerate(pairs) if pair.group == group]
            margins[members] = (
                detector.margins([detection_features(pairs[at], group) for at in members]) - THRESHOLD
            )
        detected = [pair for pair, margin in zip(pairs, margins, strict=True) if margin > 0]
        described = list(map(type_features, detected))
        stages = np.column_stack([self.cascade[type].margins(described) for type in CASCADE])
        # The first stage that accepts a pair takes it; if none does, the one with the highest margin.
        chosen = np.where((stages > 0).any(axis=1), (stages > 0).argmax(axis=1), stages.argmax(axis=1))
        found: list[list[Statement]] = [[] for _ in range(sentences)]
        for pair, stage, score in zip(
            detected, chosen, expit(2 * margins[margins > 0]).tolist(), strict=True
        ):
            found[pair.candidate.number] += [
                Statement(a, b, CASCADE[stage], score) for a, b in pair.candidate.pairs()
            ]
        return found


def train_paper(sentences: Sequence[Sentence]) -> PaperModel:
    pairs = list(find_pairs(sentences))
    return PaperModel({group: _Examples(pairs, group).fit(FAMILIES) for group in GROUPS}, _cascade(pairs))


def ablation(train: Sequence[Sentence]) -> dict[str, PaperModel]:
    """A model for each row of `ABLATION`, and one whose SVMs each learn from their own group alone."""
    pairs = list(find_pairs(train))
    cascade = _cascade(pairs)
    models = {name: PaperModel({}, cascade) for name in (*ABLATION, OWN_GROUP)}
    for group in GROUPS:
        examples = _Examples(pairs, group)
        for name, families in ABLATION.items():
            models[name].detectors[group] = examples.fit(families)
        own = _Examples([pair for pair in pairs if pair.group == group], group)
        models[OWN_GROUP].detectors[group] = own.fit(FAMILIES)
    return models


class _Examples:
    """Pairs as one group's SVM sees them.

    It learns from the pairs of the other groups too. The paper's does not, but two of the groups are
    small, and on the training folds this raises detection F1 from 75.9 to 78.0.
    """

    def __init__(self, pairs: Sequence[Pair], group: str) -> None:
        self._rows = [detection_features(pair, group) for pair in pairs]
        self._true = [pair.candidate.label() is not None for pair in pairs]
        self._weights = np.array([len(pair.candidate.pairs()) for pair in pairs]) ** LIST_WEIGHT

    def fit(self, families: Sequence[str]) -> Svm:
        return fit_svm(
            self._rows, self._true, {family: WEIGHTS.get(family, 1) for family in families}, self._weights
        )


def _cascade(pairs: Sequence[Pair]) -> dict[str, Svm]:
    true = [(pair, label) for pair in pairs if (label := pair.candidate.label())]
    rows = [type_features(pair) for pair, _ in true]
    return {
        type: fit_svm(rows, [label == type for _, label in true], {"words": 2, "main-verb": 1, type: 2})
        for type in CASCADE
    }
