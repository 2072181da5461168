"""input++ and output++: the columns of M that enough words support, best first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from .activation import Activation, neighbourhoods, spread
from .knowledge import Knowledge
from .lexicon import word_key
from .network import SYNSETS, TERMS
from .projection import Word
from .random_walk import walk_among
from .results import Path, Related
from .senses import softmax

SUPPORT = 2  # δ in the paper's example
SHORTLIST = 40  # at least so many columns get the costly features
FEATURES = ("strength", "stated", "direct", "support", "walk", "likeness", "member", "named")
# A conditional logit, fitted by benchmarks/concepts_fit.py on the even-numbered Battig categories and others.
# The weights of `likeness` hold for MiniLM's vectors only.
LABEL_WEIGHTS = (2.44, 2.2, 0.75, 1.46, 0.28, 6.25, -3.53, -3.0)
# An expansion need not be a category, so it has no weight for what speaks of kinds.
EXPANSION_WEIGHTS = (3.68, 0, 0, 1.52, 0.18, 4.19, 0, 0)
REDUNDANT = 0.1  # what is left of the score of an expansion that only rewords a better one


@dataclass(frozen=True)
class Evidence:
    """The input's words, and what they reach within one choice of knowledge bases."""

    knowledge: Knowledge
    words: list[Word]
    activation: Activation
    mask: int

    def own(self) -> np.ndarray:
        """By column: whether it is one of the input's words, or another name of its likeliest sense."""
        network = self.activation.network
        seeds = [node for word in self.words for node, share in word.seeds.items() if share == 1]
        lemmas = (self.knowledge.lexicon.lemmas[node] for node in seeds if network.origin[node] == SYNSETS)
        keys = [*(word.mention.key for word in self.words), *map(word_key, chain.from_iterable(lemmas))]
        numbers = [network.word_numbers.get(key, -1) for key in keys]
        return np.isin(self.activation.words, [*network.word[seeds], *numbers])

    def of(self, rows: np.ndarray) -> "Evidence":
        """The evidence of some of the words."""
        return replace(self, words=[self.words[row] for row in rows], activation=self.activation.of(rows))

    def columns(self, support: int | None, excluded: np.ndarray) -> np.ndarray:
        """Those that at least `support` words reach: by default SUPPORT, or one where no more agree."""
        counts = np.count_nonzero(self.activation.strengths, axis=0) * ~excluded
        return np.flatnonzero(counts >= (support or np.clip(counts.max(initial=0), 1, SUPPORT)))

    def name(self, column: int) -> str:
        return self.knowledge.name(self.activation.node(column))

    def describe(self, column: int, score: float) -> Related:
        activation, network = self.activation, self.activation.network
        strengths = activation.strengths[:, column]
        rows = np.argsort(-strengths, kind="stable")[: np.count_nonzero(strengths)]
        because = [
            Path(self.words[row].mention.text, round(float(strengths[row]), 3), activation.path(row, column))
            for row in rows
        ]
        return Related(
            network.ids[activation.node(column)], self.name(column), len(rows), round(score, 4), because
        )


def gather_evidence(knowledge: Knowledge, words: list[Word], mask: int, method: str) -> Evidence:
    follow = neighbourhoods if method == "paper" else spread
    return Evidence(knowledge, words, follow(knowledge.network, [word.seeds for word in words], mask), mask)


def expansions(evidence: Evidence, method: str, support: int | None, k: int) -> list[tuple[int, float]]:
    """input++, as columns with their scores: no hub, and none of the input's own words."""
    hubs = evidence.knowledge.generality.hub[evidence.activation.words]
    columns = evidence.columns(support, hubs | evidence.own())
    if method == "paper":
        return _by_sum(evidence, columns, k)
    ranked = _by_features(evidence, columns, EXPANSION_WEIGHTS, max(k, SHORTLIST))
    better: set[int] = set()
    for at, (column, score) in enumerate(ranked[:SHORTLIST]):
        if _rewords(evidence.activation, column, better):
            ranked[at] = column, score * REDUNDANT
        better.add(int(evidence.activation.words[column]))
    return sorted(ranked, key=lambda entry: -entry[1])[:k]


def _rewords(activation: Activation, column: int, better: set[int]) -> bool:
    """Whether it is "edible fruit" after "fruit", or "substance" that is mostly reached through "food"."""
    network = activation.network
    if any(
        network.word_numbers.get(part) in better for part in network.words[activation.words[column]].split()
    ):
        return True
    rows = np.flatnonzero(activation.strengths[:, column])
    through = [
        not better.isdisjoint(network.word[activation.passed(row, column)].tolist()) for row in rows.tolist()
    ]
    return bool(np.average(through, weights=activation.strengths[rows, column]) > 0.5)


def labels(evidence: Evidence, method: str, support: int | None, k: int) -> list[tuple[int, float]]:
    """output++. A member may label the others, as "fruit" does in a cluster of fruit."""
    generality, words = evidence.knowledge.generality, evidence.activation.words
    if method == "paper":
        return _by_sum(evidence, evidence.columns(support, generality.too_common[words] | evidence.own()), k)
    return _by_features(evidence, evidence.columns(support, generality.hub[words]), LABEL_WEIGHTS, k)


def _by_sum(evidence: Evidence, columns: np.ndarray, k: int) -> list[tuple[int, float]]:
    """Rank as the paper does, by how many words lead to a concept.

    Ties are broken by the column's sum, and then by the alphabet.
    """
    words = evidence.activation.network.words
    columns = np.array(sorted(columns.tolist(), key=lambda at: words[evidence.activation.words[at]]), int)
    strengths = evidence.activation.strengths[:, columns]
    scores = np.count_nonzero(strengths, axis=0) + strengths.sum(axis=0) / (len(strengths) + 1)
    return _best(columns, scores.round(4), k)


def _by_features(
    evidence: Evidence, columns: np.ndarray, weights: Sequence[float], k: int
) -> list[tuple[int, float]]:
    if not len(columns):
        return []
    columns = shortlist(evidence, columns, max(k, SHORTLIST))
    return _best(columns, softmax(features(evidence, columns) @ np.array(weights)), k)


def _best(columns: np.ndarray, scores: np.ndarray, k: int) -> list[tuple[int, float]]:
    return [(int(columns[at]), float(scores[at])) for at in np.argsort(-scores, kind="stable")[:k]]


def shortlist(evidence: Evidence, columns: np.ndarray, size: int) -> np.ndarray:
    mass = (evidence.activation.strengths + evidence.activation.kinds)[:, columns].sum(axis=0)
    return columns[np.argsort(-mass, kind="stable")[:size]]


def features(evidence: Evidence, columns: np.ndarray) -> np.ndarray:
    """A table with a row for each of these columns of M, and a column for each of FEATURES."""
    knowledge, activation = evidence.knowledge, evidence.activation
    words, strengths = activation.words[columns], activation.strengths[:, columns]
    names = [activation.network.words[word] for word in words]
    centre = knowledge.text_vectors([word.mention.key for word in evidence.words]).mean(axis=0)
    return np.column_stack(
        [
            strengths.mean(axis=0),
            _stated(evidence)[words],
            np.log(_direct(evidence)[words] + 0.1),
            np.log(np.count_nonzero(strengths, axis=0) / len(strengths)),
            np.log(_visits(evidence)[words] + 1e-5),
            knowledge.text_vectors(names) @ (centre / np.linalg.norm(centre)),
            evidence.own()[columns],
            [evidence.name(column)[:1].isupper() for column in columns],
        ]
    )


def _direct(evidence: Evidence) -> np.ndarray:
    """By word: the share of the input that has it for a neighbour, which is what the paper ranks by."""
    network = evidence.activation.network
    near = neighbourhoods(network, [word.seeds for word in evidence.words], evidence.mask)
    return np.bincount(near.words, (near.strengths > 0).mean(axis=0), len(network.words))


def _stated(evidence: Evidence) -> np.ndarray:
    """For each word of the network, how firmly ConceptNet states that the input words are kinds of it."""
    network = evidence.activation.network
    terms = [node for word in evidence.words for node in word.seeds if network.origin[node] == TERMS]
    arcs, _ = network.arcs(np.array(terms, int))
    arcs = arcs[network.is_a[arcs] & network.forward[arcs]]
    firmness = -np.log1p(-np.minimum(network.weight[arcs], 0.99))
    return np.bincount(network.word[network.target[arcs]], firmness, len(network.words)) / len(evidence.words)


def _visits(evidence: Evidence) -> np.ndarray:
    """By word: how often a walk that restarts at the input is there. It keeps to what the input reaches."""
    network = evidence.activation.network
    nodes = evidence.activation.visited()
    restart = np.zeros(len(nodes))
    for word in evidence.words:
        shares = np.array(list(word.seeds.values()))
        restart[np.searchsorted(nodes, np.array(list(word.seeds), int))] += shares / max(shares.sum(), 1)
    visits = walk_among(network, nodes, restart, evidence.mask)
    return np.bincount(network.word[nodes], visits, minlength=len(network.words))
