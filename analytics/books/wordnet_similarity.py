"""The paper's evaluation measure: how near two texts' words lie in WordNet's is-a hierarchy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from ..text.language import load_spacy
from ..text.wordnet import open_wordnet

PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

Ancestry = Mapping[str, int]  # the steps from a synset up to itself and to each synset above it


@dataclass(frozen=True, slots=True)
class Senses:
    """A text's synsets, and for each synset above any of them the fewest steps down to one."""

    synsets: Sequence[Ancestry]
    steps: Ancestry

    @staticmethod
    def of(synsets: Sequence[Ancestry]) -> Senses:
        steps: dict[str, int] = {}
        for ancestry in synsets:
            for name, up in ancestry.items():
                steps[name] = min(up, steps.get(name, up))
        return Senses(synsets, steps)


def similarity(a: Senses, b: Senses) -> float:
    """Each synset's best path similarity in the other text, averaged, and then over both directions."""
    return (_toward(a, b) + _toward(b, a)) / 2


def read_senses(texts: Iterable[str]) -> list[Senses]:
    """The first synset of each noun, verb, adjective and adverb."""
    nlp = load_spacy(["tok2vec", "tagger", "attribute_ruler"])
    documents = nlp.pipe((text[: nlp.max_length] for text in texts), batch_size=16)
    tagged = (
        [(t.lower_, PARTS_OF_SPEECH[t.pos_]) for t in doc if t.pos_ in PARTS_OF_SPEECH] for doc in documents
    )
    return [Senses.of([found for word in words if (found := ancestry(*word))]) for words in tagged]


@cache
def ancestry(word: str, part_of_speech: str) -> Ancestry:
    synsets = [synset for synset in open_wordnet().synsets(word, part_of_speech) if synset]
    distances = sorted(synsets[0].hypernym_distances(), key=lambda pair: -pair[1]) if synsets else ()
    return {synset.name(): steps for synset, steps in distances}


def _toward(a: Senses, b: Senses) -> float:
    """A path climbs from a synset to an ancestor and descends into the other text, so no pair is compared."""
    best = [
        max((1 / (1 + up + b.steps[name]) for name, up in synset.items() if name in b.steps), default=0)
        for synset in a.synsets
    ]
    return sum(best) / len(best) if best else 0
