"""Gradient-boosted trees that choose one row of each group, or none.

Where each group has one row, they are a binary classifier.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..boosting import load_lightgbm

Columns = Mapping[str, np.ndarray]


@dataclass(frozen=True, slots=True)
class Examples:
    """`group` numbers each row's group, in order. A group's `target` sums to 1, or 0 if no row is right."""

    columns: Columns
    group: np.ndarray
    target: np.ndarray
    weight: np.ndarray | float = 1

    def where(self, kept: np.ndarray) -> "Examples":
        columns = {name: values[kept] for name, values in self.columns.items()}
        return Examples(
            columns, self.group[kept], self.target[kept], (np.ones(len(kept)) * self.weight)[kept]
        )


class Chooser:
    """A fitted model. `trees` is the model in LightGBM's text format."""

    def __init__(self, trees: str) -> None:
        self.trees = trees
        self._booster = load_lightgbm().Booster(model_str=trees)

    def chances(self, columns: Columns, group: np.ndarray | None = None) -> np.ndarray:
        table = _table(columns, self._booster.feature_name())
        if not len(table):
            return np.zeros(0)
        return _chances(self._booster.predict(table), np.arange(len(table)) if group is None else group)

    @classmethod
    def fit(
        cls, parts: Sequence[Examples], trees: int, leaves: int, least: int, signs: Mapping[str, int] = {}
    ) -> "Chooser":
        """Fit the trees by maximum likelihood. A leaf holds at least `least` rows.

        `signs` has the monotone constraints: 1 for a feature that may only raise the score of a row, and -1
        for one that may only lower it.
        """
        lightgbm, names = load_lightgbm(), list(parts[0].columns)
        offsets = np.cumsum([0, *(part.group.max(initial=0) + 1 for part in parts)])
        group = np.concatenate([part.group + offset for part, offset in zip(parts, offsets, strict=False)])
        target = np.concatenate([part.target for part in parts])
        weight = np.concatenate([np.ones(len(part.target)) * part.weight for part in parts])

        def slopes(scores: np.ndarray, _: Any) -> tuple[np.ndarray, np.ndarray]:
            chances = _chances(scores, group)
            return weight * (chances - target), weight * np.maximum(chances * (1 - chances), 1e-4)

        options = {"objective": slopes, "num_leaves": leaves, "min_data_in_leaf": least, "learning_rate": 0.1}
        options |= {"lambda_l2": 10, "feature_fraction": 0.4, "max_bin": 63, "deterministic": True}
        options["monotone_constraints"] = [signs.get(name, 0) for name in names]
        table = np.vstack([_table(part.columns, names) for part in parts])
        data = lightgbm.Dataset(table, feature_name=names, params={"verbose": -1})
        booster = lightgbm.train(options | {"force_col_wise": True, "verbose": -1}, data, trees)
        return cls(booster.model_to_string())


def _table(columns: Columns, names: Sequence[str]) -> np.ndarray:
    return np.array([columns[name] for name in names], np.float32).T


def _chances(scores: np.ndarray, group: np.ndarray) -> np.ndarray:
    """A softmax within each group, in which choosing none has the score 0."""
    odds = np.exp(np.clip(scores, -30, 30))
    return odds / (1 + np.bincount(group, odds))[group]
