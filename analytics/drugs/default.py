"""The default method of finding interactions.

Boosted trees and an LSTM detect an interaction. The LSTM and a logistic regression give its type.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse
from scipy.special import expit, logit

from ...graph.errors import InputError
from ...graph.records.drugs import INTERACTION_TYPES, Sentence, Statement
from ..boosting import load_lightgbm
from ..text.language import load_spacy
from . import recurrent
from .candidates import Candidate, find_candidates
from .features import describe, is_denied, token_symbols
from .linear import Linear, fit_linear, indicator_matrix, number_symbols

if TYPE_CHECKING:
    from lightgbm import Booster

# All chosen on five folds of the training documents.
BOOSTING = {
    "objective": "binary",
    "learning_rate": 0.05,
    "num_leaves": 31,
    "min_data_in_leaf": 10,
    "feature_fraction": 0.05,
    "max_bin": 31,
    "enable_bundle": False,
    "force_row_wise": True,
    "deterministic": True,
    "num_threads": 1,
    "verbose": -1,
}
ROUNDS = 500
TREE_SYMBOLS = 6000  # the most frequent ones
TYPE_COST = 0.3
TREE_SHARE, NETWORK_SHARE, OFFSET = 0.6, 0.2, 0.4  # of the logits; the offset puts the best cut at 0.5
# A small corpus has too few denials to teach their weight. On DDI-2013's folds, any from 0 to 3 does as well.
DENIAL_WEIGHT = -2.0
THRESHOLD = 0.5


@dataclass(frozen=True)
class DefaultModel:
    """`columns` numbers the symbolic features, and `symbols` the network's embeddings."""

    columns: dict[str, int]
    trees: str
    types: Linear
    symbols: dict[str, int]
    network: recurrent.Weights

    def statements(self, sentences: Sequence[Sentence]) -> list[list[Statement]]:
        """The interactions of each sentence."""
        candidates = list(find_candidates(sentences))
        found: list[list[Statement]] = [[] for _ in sentences]
        for candidate, score, types in zip(candidates, *self.predict(candidates), strict=True):
            if score >= THRESHOLD:
                type = INTERACTION_TYPES[types.argmax()]
                found[candidate.number] += [Statement(a, b, type, float(score)) for a, b in candidate.pairs()]
        return found

    def predict(self, candidates: Sequence[Candidate]) -> tuple[np.ndarray, np.ndarray]:
        """Each candidate's score, and a row with the probability of each type if it does interact."""
        if not candidates:
            return np.zeros(0), np.zeros((0, len(INTERACTION_TYPES)))
        symbols, counts = zip(*map(describe, candidates), strict=True)
        matrix = indicator_matrix(symbols, self.columns)
        boosted = np.asarray(
            self._booster.predict(_tree_input(matrix, counts), raw_score=True, num_threads=1)
        )
        probabilities = recurrent.predict(
            self.network, [_tokens(token_symbols(c), self.symbols) for c in candidates]
        )
        interacts = probabilities[:, 1:].sum(axis=1)
        logits = TREE_SHARE * boosted + NETWORK_SHARE * logit(interacts.clip(1e-4, 1 - 1e-4)) + OFFSET
        scores = expit(logits + DENIAL_WEIGHT * np.array([is_denied(c) for c in candidates]))
        return scores, (
            self.types.probabilities(matrix) + probabilities[:, 1:] / (interacts[:, None] + 1e-30)
        ) / 2

    @cached_property
    def _booster(self) -> "Booster":
        return load_lightgbm().Booster(model_str=self.trees)


def train_default(sentences: Sequence[Sentence]) -> DefaultModel:
    return fit_default(list(find_candidates(sentences)))


def fit_default(candidates: Sequence[Candidate]) -> DefaultModel:
    labels = np.array([(None, *INTERACTION_TYPES).index(c.label()) for c in candidates], int)
    true = labels > 0
    if true.all() or not true.any():
        raise InputError("Training needs sentences with interactions and sentences without. Annotate both.")
    symbols, counts = zip(*map(describe, candidates), strict=True)
    columns = number_symbols(symbols, 3)
    matrix = indicator_matrix(symbols, columns)
    weight = np.sqrt([len(candidate.pairs()) for candidate in candidates])
    lightgbm = load_lightgbm()
    trees = lightgbm.train(
        BOOSTING, lightgbm.Dataset(_tree_input(matrix, counts), true, weight=weight), ROUNDS
    )
    types = fit_linear(matrix[true], labels[true] - 1, len(INTERACTION_TYPES), TYPE_COST)
    return DefaultModel(columns, trees.model_to_string(), types, *_fit_network(candidates, labels))


def _tree_input(matrix: sparse.csr_matrix, counts: Sequence[list[float]]) -> sparse.csr_matrix:
    return sparse.csr_matrix(sparse.hstack([matrix[:, :TREE_SYMBOLS], np.array(counts, np.float32)]))


def _tokens(described: tuple[list[tuple[str, ...]], int, int], numbers: dict[str, int]) -> recurrent.Tokens:
    rows, a, b = described
    return recurrent.Tokens(np.array([[numbers.get(symbol, 0) for symbol in row] for row in rows]), a, b)


def _fit_network(
    candidates: Sequence[Candidate], labels: np.ndarray
) -> tuple[dict[str, int], recurrent.Weights]:
    described = list(map(token_symbols, candidates))
    by_sentence: dict[int, set[str]] = {}
    for candidate, (rows, _, _) in zip(candidates, described, strict=True):
        by_sentence.setdefault(candidate.number, set()).update(*rows)
    numbers = {symbol: number + 1 for symbol, number in number_symbols(by_sentence.values(), 2).items()}
    random = np.random.default_rng(0)
    weights = recurrent.initial_weights(
        _embeddings(["", *numbers], random), 1 + len(INTERACTION_TYPES), random
    )
    return numbers, recurrent.fit(weights, [_tokens(one, numbers) for one in described], labels, random)


def _embeddings(symbols: Sequence[str], random: np.random.Generator) -> np.ndarray:
    """Words start from the principal components of spaCy's vectors, and other symbols from noise."""
    vocabulary = load_spacy().vocab
    embeddings = random.normal(0, 0.15, (len(symbols), recurrent.WIDTH))
    words = [at for at, symbol in enumerate(symbols) if symbol.islower() and vocabulary.has_vector(symbol)]
    if len(words) > recurrent.WIDTH:
        vectors = np.array([vocabulary.get_vector(symbols[at]) for at in words])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
        vectors -= vectors.mean(axis=0)
        reduced = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][: recurrent.WIDTH].T
        embeddings[words] = reduced * 0.4 / reduced.std()
    return embeddings
