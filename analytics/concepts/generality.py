"""How little a concept says: the paper's noisy hubs, and the labels that would fit any cluster."""

from dataclasses import dataclass

import numpy as np

from .lexicon import TAXONOMY_DEPTH, Lexicon
from .network import ENTITIES, SYNSETS, TERMS, Network

# A hub has more links than a knowledge base's number of words to the power HUB_EXPONENT. The paper's filter
# also drops the labels above a percentile of links. Each is the lowest of the values that label the fitting
# lists best, in `benchmarks/concepts_fit.py hubs`.
HUB_EXPONENT = 0.7
PERCENTILE = 99.99
MIN_HUB_LINKS = 25
TAXONOMY_SHARE = 0.06  # more of WordNet's nouns lie under "person" or "object", fewer under "animal"
# The empty name of blank nodes, and the words that ConceptNet's templates leave behind.
PLACEHOLDERS = [
    "",
    *"anything be do everything get go have it make not one other people somebody someone something".split(),
    *"stuff that they thing this we you yourself".split(),
]


@dataclass(frozen=True)
class Generality:
    """Arrays with one entry for each word of the network.

    `links` counts its links, other than MEANS and the IS_A from its hyponyms. `below` counts what lies under
    it in the taxonomies. A `hub` is never an expansion or a label, and with the paper's method a word that is
    `too_common` is no label either.
    """

    links: np.ndarray
    below: np.ndarray
    hub: np.ndarray
    too_common: np.ndarray


def measure_generality(network: Network, lexicon: Lexicon) -> Generality:
    words = len(network.words)
    downward = network.is_a & ~network.forward
    associations = ~downward & (network.relation != network.means)
    hub, too_common = np.zeros(words, bool), np.zeros(words, bool)
    hub[[network.word_numbers[word] for word in PLACEHOLDERS if word in network.word_numbers]] = True
    source = network.word[network.source]
    associations &= ~hub[source]
    for origin in (TERMS, ENTITIES):
        links = np.bincount(source[associations & (network.kb == origin)], minlength=words)
        if links.any():
            hub |= links > max(MIN_HUB_LINKS, np.count_nonzero(links) ** HUB_EXPONENT)
            too_common |= links > max(MIN_HUB_LINKS, np.percentile(links[links > 0], PERCENTILE))
    descendants = _descendants(network, len(lexicon))
    nouns = sum(key[-4] == "n" for key in lexicon.keys)
    hub[network.word[np.flatnonzero(descendants > max(MIN_HUB_LINKS * 10, TAXONOMY_SHARE * nouns))]] = True
    below = np.bincount(source[downward & (network.kb != SYNSETS)], minlength=words).astype(float)
    below += np.bincount(network.word[: len(lexicon)], descendants, minlength=words)
    return Generality(np.bincount(source[associations], minlength=words), below, hub, too_common | hub)


def _descendants(network: Network, synsets: int) -> np.ndarray:
    """How many synsets lie under each. One with two parents counts half for each."""
    up = network.is_a & network.forward & (network.kb == SYNSETS)
    child, parent = network.source[up], network.target[up]
    share = 1 / np.bincount(child, minlength=synsets)[child]
    total, level = np.zeros(synsets), np.ones(synsets)
    for _ in range(TAXONOMY_DEPTH):
        level = np.bincount(parent, level[child] * share, minlength=synsets)
        total += level
    return total
