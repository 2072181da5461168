"""Fit the ranker of passages: python tools/fit_passages.py fairytaleqa.tar.xz

FairytaleQA's training stories are split into collections (`Shelf`) as large as its validation set. Each is
searched with and without its passage vectors, since a store must also answer before those are computed.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy import optimize

from loregraph.analytics.passages.evaluation import Shelf
from loregraph.analytics.passages.ranking import RANKER, Ranker, feature_table
from loregraph.loaders.books.fairytales import read_tales

SHELVES = 10
HIDDEN = 8
L2_PENALTY = 1e-3  # not tuned
WITHOUT_VECTORS = 4  # every fourth question is also asked without the vectors

Example = tuple[dict[str, np.ndarray], np.ndarray]


def examples(shelf: Shelf) -> list[Example]:
    """The candidates' features, and which are right, for each question that has a right one."""
    found = []
    for searcher, right in (*shelf.searchers(), *list(shelf.searchers(False))[::WITHOUT_VECTORS]):
        rows = searcher.candidates(shelf.all_rows)
        if right[rows].any():
            found.append((searcher.features(rows), right[rows]))
    return found


def fit(examples: Sequence[Example], hidden: int = HIDDEN, penalty: float = L2_PENALTY) -> Ranker:
    """Fit by maximum likelihood of the right passages, under a softmax over each question's candidates."""
    names = sorted(examples[0][0])
    table = np.vstack([feature_table(names, features) for features, _ in examples])
    mean, scale = table.mean(axis=0), table.std(axis=0)
    table, right = ((table - mean) / scale).astype(np.float32), np.concatenate([own for _, own in examples])
    sizes = [len(own) for _, own in examples]
    starts, cuts = np.cumsum([0, *sizes[:-1]]), np.cumsum([len(names), len(names) * hidden, hidden])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        linear, inner, biases, output = np.split(weights.astype(np.float32), cuts)
        units = np.tanh(table @ inner.reshape(len(names), hidden) + biases)
        odds = table @ linear + units @ output
        mass = np.exp((odds - np.repeat(np.maximum.reduceat(odds, starts), sizes)).astype(float))
        total, good = np.add.reduceat(mass, starts), np.add.reduceat(mass * right, starts)
        errors = (mass * (1 / np.repeat(total, sizes) - right / np.repeat(good, sizes))).astype(np.float32)
        below = errors[:, None] * output * (1 - units**2)
        gradient = np.concatenate(
            [errors @ table, (table.T @ below).ravel(), below.sum(axis=0), errors @ units]
        )
        value = np.log(total / good).mean() + penalty * weights @ weights / 2
        return value, gradient / len(sizes) + penalty * weights

    start = np.random.default_rng(0).normal(0, 0.1, cuts[-1] + hidden)
    fitted = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    linear, inner, biases, output = np.split(fitted, cuts)
    inner = inner.reshape(len(names), hidden) / scale[:, None]
    return Ranker(names, linear / scale, inner, biases - mean @ inner, output)


def main(path: Path) -> None:
    tales = read_tales(path, "train")
    ranker = fit([each for first in range(SHELVES) for each in examples(Shelf(tales[first::SHELVES]))])
    stored = {name: own if name == "names" else own.round(3).tolist() for name, own in asdict(ranker).items()}
    RANKER.write_text(json.dumps(stored) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
