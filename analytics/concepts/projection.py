"""F(w, KB): from the words of a passage to nodes of the knowledge bases."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from .activation import Seeds
from .generality import PLACEHOLDERS
from .knowledge import Knowledge
from .lexicon import word_key
from .mentions import Mention, Passage
from .network import COMMONSENSE, ENCYCLOPEDIC, ENTITIES, TERMS, Network
from .senses import best_overlap, context_words, paper_senses, sense_probabilities, topical_probabilities

MAX_WORDS = 200  # of a longer text, the most frequent
MENTIONS_PER_WORD = 3  # a word seldom changes its sense within one text
LIST_EXPONENT = 0.4  # flattens the sense probabilities of words in a list, which has no grammar to go by
UNMARKED_NAME = 0.3  # how surely a common word, not written as a name, stands for an entity


@dataclass(frozen=True, slots=True)
class Word:
    """A distinct word of the input: its first mention, how many there are, and the nodes it stands for."""

    mention: Mention
    count: int
    seeds: Seeds

    @property
    def node(self) -> int | None:
        """The one concept that it most likely is; of equals, the synset."""
        return max(self.seeds, key=self.seeds.__getitem__, default=None)


def project(
    knowledge: Knowledge, passage: Passage, mask: int, method: str, *, quick: bool = False
) -> list[Word]:
    """The words in the order of the text. One that no knowledge base has gets no seeds."""
    groups: dict[tuple[str, int], list[Mention]] = defaultdict(list)
    for at, mention in enumerate(passage.mentions):
        if mention.pos is None or mention.key not in PLACEHOLDERS:
            groups[mention.key, -1 if mention.pos else at].append(mention)
    frequent = set(sorted(groups, key=lambda key: -len(groups[key]))[:MAX_WORDS])
    chosen = [mentions for key, mentions in groups.items() if key in frequent]
    sample = replace(
        passage, mentions=[mention for mentions in chosen for mention in mentions[:MENTIONS_PER_WORD]]
    )
    paper = method == "paper"
    probabilities = topical_probabilities if quick else sense_probabilities
    shares = iter(paper_senses(knowledge, sample, mask) if paper else probabilities(knowledge, sample))
    context = context_words(knowledge.network, sample.mentions)
    words = []
    for mentions in chosen:
        seeds: dict[int, float] = defaultdict(float)
        for mention in mentions[:MENTIONS_PER_WORD]:
            for sense, share in zip(mention.senses, next(shares), strict=True):
                seeds[sense.synset] += share
        best = max(seeds.values(), default=1)
        exponent = 1 if mentions[0].pos else LIST_EXPONENT
        seeds = {synset: (share / best) ** exponent for synset, share in seeds.items() if share}
        seeds |= other_nodes(knowledge, mentions[0], context, mask, paper)
        words.append(Word(mentions[0], len(mentions), seeds))
    return words


def other_nodes(
    knowledge: Knowledge, mention: Mention, context: np.ndarray, mask: int, paper: bool = False
) -> Seeds:
    """The word's terms, and the one entity of its name that fits the context best."""
    network, seeds = knowledge.network, {}
    keys = dict.fromkeys([mention.key, word_key(mention.text)])
    if mask & COMMONSENSE:
        seeds |= {node: 1.0 for key in keys for node in network.named(key, TERMS)}
    if paper and mention.is_sense:
        return seeds | dict.fromkeys(_entities_meaning(network, mention.senses[0].synset, mask), 1.0)
    entities = [node for key in keys for node in network.named(key, ENTITIES)] if mask & ENCYCLOPEDIC else []
    if entities:
        node = entities[best_overlap(network, entities, context, mask)]
        common = bool(mention.senses) and not mention.senses[0].lemma[0].isupper() and not mention.proper
        if paper or not common or network.general[node]:
            seeds[node] = 1.0
        elif mention.pos is None:
            seeds[node] = UNMARKED_NAME
    return seeds


def _entities_meaning(network: Network, synset: int, mask: int) -> list[int]:
    """Where the sense is given, no context need choose: the entities of its name are those that mean it."""
    arcs, _ = network.arcs(np.array([synset]))
    others = network.target[arcs[network.relation[arcs] == network.means]]
    fitting = (network.origin[others] == ENTITIES) & (network.word[others] == network.word[synset])
    return others[fitting].tolist() if mask & ENCYCLOPEDIC else []
