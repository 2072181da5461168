"""The ranker of lovers in novels, which tools/fit_characters.py fits."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np

from ..characters.results import Prose
from .model import Features, Ranker, likely_loves
from .prose_evidence import WORDINGS, NovelEvidence
from .rankers import Queries, fit_softmax

WEIGHTS = Path(__file__).parent / "data" / "prose.json"
_PENALTY = 3
_GATE = ("constant", "best_score", "returned")
# A character without a labelled love is a negative example only with at least this share of all mentions.
_LEAST_PART = 0.005


@cache
def shipped_ranker(gender: bool = True) -> Ranker:
    return Ranker(**json.loads(WEIGHTS.read_text("utf-8"))["with gender" if gender else "without gender"])


def save_rankers(with_gender: Ranker, without: Ranker) -> None:
    rankers = {"with gender": asdict(with_gender), "without gender": asdict(without)}
    WEIGHTS.write_text(json.dumps(rankers, indent=1) + "\n", "utf-8")


def novel_loves(prose: Prose) -> list[tuple[str, str, float]]:
    """The keys and scores of the likely loves."""
    evidence = NovelEvidence("", prose)
    if len(evidence.cast) < 2:
        return []
    return likely_loves(shipped_ranker().scores(evidence.features), [each.key for each in evidence.cast])


def fit_ranker(novels: Sequence[tuple[Features, np.ndarray]], gender: bool = True) -> Ranker:
    """Each novel has its features, and a matrix that is true where its row loves its column."""
    from sklearn.linear_model import LogisticRegression

    names, queries = [name for name in WORDINGS if gender or name != "gender"], []
    for features, loves in novels:
        for a in np.flatnonzero(loves.any(axis=1)):
            others = np.arange(len(loves)) != a
            queries.append((np.column_stack([features[name][a, others] for name in names]), loves[a, others]))
    weights = fit_softmax(Queries.stack(queries), _PENALTY, np.zeros(len(names)))
    ranker = Ranker(dict(zip(names, weights.round(4).tolist(), strict=True)), {})
    inputs, has_love = [], []
    for features, loves in novels:
        size, gate = np.exp(features["large_part"][0]), ranker.gate_features(features)
        inputs.append(np.column_stack([gate[name] for name in _GATE[1:]]))
        has_love.append(loves.any(axis=1))
        kept = has_love[-1] | (size >= _LEAST_PART * size.sum())
        inputs[-1], has_love[-1] = inputs[-1][kept], has_love[-1][kept]
    model = LogisticRegression().fit(np.vstack(inputs), np.concatenate(has_love))
    gate = np.append(model.intercept_, model.coef_[0]).round(4).tolist()
    return Ranker(ranker.weights, dict(zip(_GATE, gate, strict=True)))
