"""Tags for a text, as a person would give them. The models were trained by benchmarks/concepts_fit.py."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..boosting import load_lightgbm
from .candidates import PIECE, WORD, Candidate, candidates
from .knowledge import Knowledge
from .lexicon import word_key
from .mentions import read_passage
from .projection import project
from .ranking import Evidence, gather_evidence
from .results import Related

if TYPE_CHECKING:
    from lightgbm import Booster
    from spacy.tokens import Doc

# The trees and the probe were fitted to MiniLM's vectors, and are never given another encoder's.
TREES = Path(__file__).parent / "data" / "tagger.txt"
PLAIN_TREES = Path(__file__).parent / "data" / "tagger_plain.txt"
PROBE = Path(__file__).parent / "data" / "tag_probe.json"
# How many of a person's tags match no candidate; chosen by cross-validation on the even-numbered items.
UNSEEN_TAGS = 2.0
FEATURES = (
    *("form", "count", "position", "remaining", "in_title", "in_phrase", "run", "digits", "capitalised"),
    *("inflected", "pos", "before", "after", "century", "support", "score", "strength", "kind", "tokens"),
    *("letters", "rarity", "senses", "seen", "lexname", "name", "likeness", "likeness_rank", "title_case"),
    "words",
)
# Each feature has its monotone constraint: it may only raise the chance (1), lower it (-1), or do either.
PLAIN_FEATURES = {"form": 0, "pos": 0, "tokens": 0, "count": 1, "in_title": 1, "own": 1, "own_words": -1}
PLAIN_FEATURES |= {"likeness": 1, "likeness_rank": -1}


@dataclass(frozen=True)
class TagModel:
    """The mean of two gradient-boosted models.

    `trees` know the tagging habits of the collections that they learned from. Alone, on another collection,
    they do worse than taking a text's own words. `plain_trees` use only features that hold of any text.

    `probe` is the direction of the embeddings of words that people like as tags, and a feature of `trees`.
    """

    probe: np.ndarray
    trees: Booster
    plain_trees: Booster

    def probabilities(self, table: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        habits = self.trees.predict(np.column_stack([table, vectors @ self.probe]), num_threads=1)
        plain = self.plain_trees.predict(plain_features(table), num_threads=1)
        return (np.asarray(habits) + np.asarray(plain)) / 2


def plain_features(table: np.ndarray) -> np.ndarray:
    """From the FEATURES of one text's candidates, their PLAIN_FEATURES."""
    columns = dict(zip(FEATURES, table.T, strict=True))
    own = np.isin(columns["form"], (WORD, PIECE)) & (columns["letters"] > 2) & (columns["digits"] == 0)
    columns |= {"own": own, "own_words": np.full(len(table), own.sum())}
    return np.column_stack([columns[name] for name in PLAIN_FEATURES])


def tag_text(knowledge: Knowledge, doc: Doc, mask: int, k: int) -> list[Related]:
    found = candidates(doc, read_evidence(knowledge, doc, mask))
    if not found:
        return []
    probabilities = _model().probabilities(*describe(knowledge, found))
    return [
        replace(found[at].tag, score=round(float(probabilities[at]), 4)) for at in choose(probabilities)[:k]
    ]


def read_evidence(knowledge: Knowledge, doc: Doc, mask: int) -> Evidence:
    passage = read_passage(doc, knowledge.lexicon, knowledge.knows)
    return gather_evidence(
        knowledge, project(knowledge, passage, mask, "default", quick=True), mask, "default"
    )


def describe(knowledge: Knowledge, found: list[Candidate]) -> tuple[np.ndarray, np.ndarray]:
    """Two tables with a row for each candidate: its FEATURES, and its embedding."""
    table = [[candidate.features.get(name, -1) for name in FEATURES] for candidate in found]
    keys = [word_key(candidate.tag.name) for candidate in found]
    return np.array(table, float), knowledge.text_vectors(keys)


def choose(probabilities: np.ndarray, unseen: float = UNSEEN_TAGS) -> np.ndarray:
    """The likeliest candidates, as many as give the highest expected Jaccard index with a person's tags."""
    order = np.argsort(-probabilities, kind="stable")
    hits = np.cumsum(probabilities[order])
    return order[: 1 + np.argmax(hits / (np.arange(1, len(order) + 1) + hits[-1] + unseen - hits))]


@cache
def _model() -> TagModel:
    trees = (load_lightgbm().Booster(model_str=path.read_text("utf-8")) for path in (TREES, PLAIN_TREES))
    return TagModel(np.array(json.loads(PROBE.read_text("utf-8"))), *trees)
