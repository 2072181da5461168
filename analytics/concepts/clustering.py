"""Hard clusters of a document's words and their expansions, and the links by which each is pruned."""

import numpy as np

from .mentions import Mention
from .network import TERMS
from .projection import Word
from .random_walk import prune
from .ranking import Evidence, expansions, gather_evidence, labels
from .results import Cluster, Member, Related

# Clusters merge while their members are this alike. Chosen on mixtures of even-numbered Battig categories.
MERGE_ABOVE = {"default": 0.2, "paper": 0.04}
MIN_LINK_WEIGHT = 0.02
MAX_EXPANSIONS = 30


def label_words(evidence: Evidence, method: str, support: int | None, k: int) -> list[Related]:
    """Name a group of words (the paper's output++): prune it, then label what is left."""
    return _labels(pruned(evidence), method, support, k)


def pruned(evidence: Evidence) -> Evidence:
    return evidence.of(np.flatnonzero(prune(member_links(evidence)).kept)) if evidence.words else evidence


def cluster_words(evidence: Evidence, method: str, support: int | None, k: int) -> list[Cluster]:
    """The paper's whole pipeline: input++, clustering, pruning and output++. Large clusters come first."""
    given = len(evidence.words)
    document = expanded(evidence, method, support)
    numbers = partition(similarities(document, method), MERGE_ABOVE[method])
    clusters = []
    for number in dict.fromkeys(numbers[:given]):
        rows = np.flatnonzero(numbers == number)
        pruning = prune(member_links(document.of(rows)))
        members = [
            Member(document.words[row].mention.text, round(float(score), 4), bool(row >= given), bool(kept))
            for row, score, kept in zip(rows, pruning.scores, pruning.kept, strict=True)
        ]
        own = rows[rows < given]
        kept = own[pruning.kept[: len(own)]]
        found = _labels(evidence.of(kept if len(kept) else own), method, support, k)
        words = [member.name for member in members if not member.added]
        members.sort(key=lambda member: (not member.kept, -member.score))
        clusters.append(Cluster(found[0].name if found else None, words, members, found))
    return sorted(clusters, key=lambda cluster: -len(cluster.words))


def expanded(evidence: Evidence, method: str, support: int | None) -> Evidence:
    """The paper's document D: the words, followed by at most as many of their expansions."""
    found = expansions(evidence, method, support, min(len(evidence.words), MAX_EXPANSIONS))
    added = [_as_word(evidence, column) for column, _ in found]
    return gather_evidence(evidence.knowledge, evidence.words + added, evidence.mask, method)


def partition(similarity: np.ndarray, above: float) -> np.ndarray:
    """Average-linkage clustering: a cluster number for each row."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    if len(similarity) < 2:
        return np.ones(len(similarity), int)
    distances = squareform(np.clip(1 - similarity, 0, None), checks=False)
    return fcluster(linkage(distances, "average"), 1 - above, "distance")


def similarities(evidence: Evidence, method: str) -> np.ndarray:
    """The cosines of the rows of M; by default, averaged with those of the words' embeddings."""
    profiles = _profiles(evidence)
    profiles /= np.linalg.norm(profiles, axis=1, keepdims=True)
    if method == "paper":
        return profiles @ profiles.T
    vectors = evidence.knowledge.text_vectors([word.mention.key for word in evidence.words])
    return (profiles @ profiles.T + vectors @ vectors.T) / 2


def member_links(evidence: Evidence) -> np.ndarray:
    """A member links to another by the share of its neighbourhood that the other has too."""
    profiles = _profiles(evidence)
    shared = profiles[:, np.count_nonzero(profiles, axis=0) > 1]
    links = np.array([np.minimum(row, shared).sum(axis=1) for row in shared]) / profiles.sum(axis=1)[:, None]
    return np.where(links >= MIN_LINK_WEIGHT, links, 0)


def _profiles(evidence: Evidence) -> np.ndarray:
    """The rows of M without hubs, each word also counting as its own neighbour."""
    activation, network = evidence.activation, evidence.activation.network
    profiles = activation.strengths * ~evidence.knowledge.generality.hub[activation.words]
    itself = np.array([network.word_numbers.get(word.mention.key, -1) for word in evidence.words])
    is_column = itself[:, None] == activation.words
    return np.hstack([np.maximum(profiles, is_column), np.diag(~is_column.any(axis=1))]).astype(np.float32)


def _labels(evidence: Evidence, method: str, support: int | None, k: int) -> list[Related]:
    return [evidence.describe(column, score) for column, score in labels(evidence, method, support, k)]


def _as_word(evidence: Evidence, column: int) -> Word:
    network, word = evidence.activation.network, evidence.activation.words[column]
    nodes = [evidence.activation.node(column), *network.named(network.words[word], TERMS)]
    return Word(Mention(evidence.name(column), network.words[word], ()), 1, dict.fromkeys(nodes, 1.0))
