"""Which sense each word has: by the paper's overlap, or by glosses and the sense prior as well."""

from collections.abc import Sequence
from functools import cache
from typing import TypeVar

import numpy as np

from ..text.encoder import MINILM, load_encoder
from .activation import neighbourhoods
from .knowledge import Knowledge
from .mentions import Mention, Passage
from .network import MASKS, Network
from .results import Path, WordSense

T = TypeVar("T")

# A conditional logit, fitted on SemCor by benchmarks/concepts_fit.py. It holds for MiniLM's vectors only.
# A gloss, and the glosses beside it, are compared with the word in its sentence, with the topic, and with
# the word alone, whose weight takes out what a gloss would share with the word in any context.
SENSE_WEIGHTS = {
    "seen": 0.65,
    "rank": 0.53,
    "gloss, in context": 3.2,
    "gloss, topic": 4.81,
    "gloss, alone": -2.16,
    "gloss, window": 3.48,
    "neighbours, in context": 2.01,
    "neighbours, topic": 4.86,
    "neighbours, alone": -1.25,
    "overlap": 0.47,
}
TOPIC_ALONE = 8.0  # the weight of the gloss's likeness to its sentence, where it is the only one, on SemCor
WINDOW = 3  # words on either side
TOPIC_SENTENCES = 4
OVERLAP_SENTENCES = 2
MISCASED = -3.0  # "turkey" is hardly the country, and "Turkey" in mid-sentence hardly the bird


def context_words(network: Network, mentions: Sequence[Mention]) -> np.ndarray:
    """W(c), as numbers of the network's words."""
    numbers = network.word_numbers
    return np.array(sorted({numbers[mention.key] for mention in mentions if mention.key in numbers}), int)


def overlaps(
    network: Network, nodes: Sequence[int], context: np.ndarray, mask: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each node, how many words of the context are among its neighbours; and its degree."""
    sources = np.array(nodes, int)
    arcs, owners = network.arcs(sources)
    usable = network.mask[arcs] & mask > 0
    words, owners = network.word[network.target[arcs[usable]]], owners[usable]
    shared = np.isin(words, context) & (words != network.word[sources][owners])
    pairs = np.unique(owners[shared] * len(network.words) + words[shared])
    counts = np.bincount(pairs // len(network.words), minlength=len(nodes))
    return counts, np.bincount(owners, minlength=len(nodes))


def best_overlap(network: Network, nodes: Sequence[int], context: np.ndarray, mask: int) -> int:
    """F(w, KB): the position of the node that overlaps most with the context; of equals, the best linked."""
    shared, degree = overlaps(network, nodes, context, mask)
    return max(range(len(nodes)), key=lambda at: (shared[at], degree[at]))


def paper_senses(knowledge: Knowledge, passage: Passage, mask: int = MASKS["both"]) -> list[np.ndarray]:
    """For each mention, 1 for the chosen sense and 0 for the others."""
    network = knowledge.network
    context = context_words(network, passage.mentions)
    return [
        np.eye(len(nodes))[best_overlap(network, nodes, context, mask)] if nodes else np.zeros(0)
        for nodes in ([sense.synset for sense in mention.senses] for mention in passage.mentions)
    ]


def choose_senses(knowledge: Knowledge, passage: Passage, mask: int, method: str) -> list[WordSense]:
    lexicon, network = knowledge.lexicon, knowledge.network
    shares = (
        paper_senses(knowledge, passage, mask)
        if method == "paper"
        else sense_probabilities(knowledge, passage)
    )
    spelled = {network.word_numbers.get(mention.key): mention.text for mention in passage.mentions}
    chosen = []
    for mention, share in zip(passage.mentions, shares, strict=True):
        if mention.senses:
            synset = mention.senses[share.argmax()].synset
            near = neighbourhoods(network, [{synset: 1.0}], mask)
            because = [
                Path(spelled[word], round(float(near.strengths[0, column]), 3), near.path(0, column))
                for column, word in enumerate(near.words.tolist())
                if spelled.get(word, mention.text) != mention.text
            ]
            about = lexicon.keys[synset], round(float(share.max()), 4), lexicon.definition(synset), because
            chosen.append(WordSense(mention.start, mention.end, mention.text, *about))
    return chosen


def sense_probabilities(knowledge: Knowledge, passage: Passage) -> list[np.ndarray]:
    """For each mention, the probability of each of its senses."""
    weights = np.array(list(SENSE_WEIGHTS.values()))
    return [
        softmax(features @ weights + MISCASED * _miscased(mention))
        for mention, features in zip(passage.mentions, sense_features(knowledge, passage), strict=True)
    ]


def topical_probabilities(knowledge: Knowledge, passage: Passage) -> list[np.ndarray]:
    """Like `sense_probabilities`, from the prior and the list of mentions alone: thirty times as quick."""
    ambiguous = [mention for mention in passage.mentions if len(mention.senses) > 1]
    knowledge.gloss_vectors([sense.synset for mention in ambiguous for sense in mention.senses])
    listing = ", ".join(dict.fromkeys(mention.key for mention in passage.mentions))
    return [
        softmax(
            _prior(mention) @ [SENSE_WEIGHTS["seen"], SENSE_WEIGHTS["rank"]]
            + TOPIC_ALONE
            * knowledge.gloss_vectors([sense.synset for sense in mention.senses])
            @ knowledge.text_vectors([listing])[0]
            + MISCASED * _miscased(mention)
        )
        if len(mention.senses) > 1
        else np.ones(len(mention.senses))
        for mention in passage.mentions
    ]


def sense_features(knowledge: Knowledge, passage: Passage) -> list[np.ndarray]:
    """For each mention, a table with a row for each sense and a column for each of SENSE_WEIGHTS."""
    sentences = passage.sentences
    synsets = [s.synset for mention in passage.mentions if len(mention.senses) > 1 for s in mention.senses]
    knowledge.gloss_vectors([*synsets, *(near for s in synsets for near in knowledge.lexicon.neighbours[s])])
    in_context = cache(lambda number: load_encoder(MINILM).words(sentences[number]))
    keys: list[set[str]] = [set() for _ in sentences]
    for mention in passage.mentions:
        keys[mention.sentence].add(mention.key)

    def features(mention: Mention) -> np.ndarray:
        if len(mention.senses) < 2:
            return np.zeros((len(mention.senses), len(SENSE_WEIGHTS)))
        number, (start, end) = mention.sentence, mention.tokens
        window = " ".join(sentences[number][max(0, start - WINDOW) : end + WINDOW])
        topic = knowledge.text_vectors(
            [" ".join(words) for words in _around(sentences, number, TOPIC_SENTENCES)]
        )
        contexts = np.array(
            [
                in_context(number)[start:end].mean(axis=0),
                topic.mean(axis=0),
                *knowledge.text_vectors([mention.key, window]),
            ]
        )
        candidates = [sense.synset for sense in mention.senses]
        nearby = set().union(*_around(keys, number, OVERLAP_SENTENCES)) - {mention.key}
        return np.column_stack(
            [
                _prior(mention),
                knowledge.gloss_vectors(candidates) @ contexts.T,
                knowledge.neighbour_vectors(candidates) @ contexts[:3].T,
                np.log1p([len(nearby & knowledge.linker.signature(synset)) for synset in candidates]),
            ]
        )

    return list(map(features, passage.mentions))


def _prior(mention: Mention) -> np.ndarray:
    return np.log([(sense.seen + 0.5, 1 / sense.rank) for sense in mention.senses]).reshape(-1, 2)


def _around(items: list[T], at: int, reach: int) -> list[T]:
    return items[max(0, at - reach) : at + reach + 1]


def _miscased(mention: Mention) -> np.ndarray:
    if mention.pos is None or mention.capitalised != mention.proper:  # lists and first words tell nothing
        return np.zeros(len(mention.senses))
    return np.array([sense.lemma[0].isupper() != mention.proper for sense in mention.senses], float)


def softmax(scores: np.ndarray) -> np.ndarray:
    shares = np.exp(scores - scores.max(initial=-np.inf))
    return shares / shares.sum() if len(shares) else shares
