"""The learned coefficients, and the scores that they give."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax

from ...graph.records.plays import LOVER_OF, Relation
from .features import ADDED_FEATURES, PAPER_FEATURES
from .results import Method, RelationType

Features = Mapping[str, np.ndarray]

RELATION_NAMES: dict[RelationType, str] = {
    "lover": LOVER_OF,
    "spouse": "spouses",
    "parent": "parent_of",
    "sibling": "siblings",
}
# A LOVES relationship is written where it is more likely than not.
LOVES_THRESHOLD = 0.5
# What is true of a character as a candidate also tells whether that character has such a relation at all.
_TRAITS = ("group", "has_parent", "has_spouse", "has_sibling", "has_child")
_TRAITS += ("is_parent", "is_child", "amorous", "titled")
_FORMAT = 1


def directed_pairs(relation: Relation, kind: RelationType) -> list[tuple[str, str]]:
    """The (character, answer) pairs that a stated relation gives for a kind of relation."""
    if relation.name != RELATION_NAMES[kind]:
        return []
    forward, back = (relation.a, relation.b), (relation.b, relation.a)
    if kind == "parent":
        return [back]
    return [forward, back] if relation.mutual or kind != "lover" else [forward]


def likely_loves(scores: np.ndarray, keys: Sequence[str]) -> list[tuple[str, str, float]]:
    """The keys and the score of each pair that scores high enough to be written as LOVES."""
    pairs: list[list[int]] = np.argwhere(scores >= LOVES_THRESHOLD).tolist()
    return [(keys[a], keys[b], round(float(scores[a, b]), 4)) for a, b in pairs]


@dataclass(frozen=True, slots=True)
class Variant:
    """Each set of available features has its own coefficients, since dropping some would skew the rest."""

    relation: RelationType
    method: Method
    couples: bool
    lexicon: bool
    gender: bool

    def features(self) -> list[str]:
        paper = self.method == "paper"
        available = {
            "text": True,
            "lexicon": self.lexicon,
            "gender": self.gender,
            "couples": self.couples,
            "vectors": self.couples or paper,
        }
        names = [f.name for f in (*PAPER_FEATURES, *(() if paper else ADDED_FEATURES)) if available[f.needs]]
        # French plays would teach that lovers have small parts, which does not carry over.
        return [name for name in names if (name, self.relation) != ("large_part", "lover")]


def variants_of(relation: RelationType) -> list[Variant]:
    """The paper's method uses no word lists."""
    both = (True, False)
    default = [Variant(relation, "default", *switches) for switches in product(both, both, both)]
    return default + [replace(variant, method="paper") for variant in default if not variant.lexicon]


@dataclass(frozen=True, slots=True)
class Ranker:
    """A linear ranker. `weights` order a speaker's candidates.

    `gate` is a logistic regression for whether the speaker has such a relation at all. It is empty for the
    paper's method.
    """

    weights: dict[str, float]
    gate: dict[str, float]

    def raw(self, features: Features) -> np.ndarray:
        total = sum(weight * features[name].astype(np.float64) for name, weight in self.weights.items())
        return np.where(np.eye(len(np.asarray(total)), dtype=bool), -np.inf, total)

    def scores(self, features: Features) -> np.ndarray:
        """Speakers by candidates, of whom there must be one: a probability, or the paper's linear score."""
        raw = self.raw(features)
        if not self.gate:
            return raw
        inputs = self.gate_features(features)
        odds = sum(weight * inputs[name] for name, weight in self.gate.items())
        return expit(odds)[:, None] * softmax(raw, axis=1)

    def gate_features(self, features: Features) -> dict[str, np.ndarray]:
        """One value a speaker for each feature that tells whether the speaker has such a relation."""
        raw = self.raw(features)
        choice = softmax(raw, axis=1)
        best = raw.max(axis=1)
        return {
            "constant": np.ones(len(raw)),
            "best_score": best,
            "behind_the_best": best - best.max(),
            "sureness": choice.max(axis=1),
            "returned": (choice * choice.T).sum(axis=1),
            "wanted": np.log1p(choice.sum(axis=0)),
            "large_part": features["large_part"][0],
            "cast_size": np.full(len(raw), np.log(len(raw))),
            **{name: features[name][0] for name in _TRAITS if name in self.weights},
            **{
                f"chosen_{name}": (choice * features[name]).sum(axis=1)
                for name in self.weights
                if name not in _TRAITS
            },
        }


@dataclass(frozen=True, slots=True)
class Model:
    credit: str
    gender: dict[str, float]
    rankers: dict[Variant, Ranker]

    def scores(self, variant: Variant, features: Features) -> np.ndarray:
        """The ranker's scores, except that training takes away nothing that the shipped weights support.

        Labels name a few couples and are silent on the rest, so they are no evidence against another.
        """
        own, shipped = self.rankers[variant].scores(features), shipped_model().rankers
        if variant.method == "paper" or self.rankers == shipped:
            return own
        # Training also stores vectors, so the play may have been ranked without them until then.
        before = np.maximum(
            *(shipped[v].scores(features) for v in (variant, replace(variant, couples=False)))
        )
        return np.where(before >= LOVES_THRESHOLD, np.maximum(own, before), own)

    def to_json(self) -> str:
        rankers = ",\n".join(json.dumps(asdict(v) | asdict(ranker)) for v, ranker in self.rankers.items())
        head = json.dumps(
            {"format": _FORMAT, "credit": self.credit, "gender": self.gender}, ensure_ascii=False
        )
        return f'{head[:-1]},\n"rankers": [\n{rankers}\n]}}\n'

    @classmethod
    def from_json(cls, text: str | bytes) -> "Model":
        data = json.loads(text)
        rankers = {}
        for row in data["rankers"]:
            ranker = Ranker(row.pop("weights"), row.pop("gate"))
            rankers[Variant(**row)] = ranker
        return cls(data["credit"], data["gender"], rankers)


@cache
def shipped_model() -> Model:
    return Model.from_json((Path(__file__).parent / "data" / "weights.json").read_bytes())
