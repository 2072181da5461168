"""All that the scorers need to know, whether it comes from a store or from a test."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from ...graph.batches import batched, cores
from ..text.encoder import MINILM, load_encoder
from .generality import Generality, measure_generality
from .lexicon import Lexicon, gloss_text
from .network import ENTITIES, SYNSETS, TERMS, Network
from .sense_linking import SenseLinker

Key = TypeVar("Key", bound=Hashable)
StoredVectors = Callable[[list[str]], dict[str, Sequence[float]]]

KEPT_VECTORS = 60_000  # 90 MB
TEXTS_PER_TASK = 8


def embed(texts: Sequence[str]) -> np.ndarray:
    """MiniLM's vectors, whatever the store's encoder is, since this system's weights were fitted to them."""
    if not texts:
        return np.zeros((0, MINILM.dimensions), np.float32)
    encoder = load_encoder(MINILM)
    if len(texts) <= TEXTS_PER_TASK:
        return encoder.encode(texts)
    with ThreadPoolExecutor(cores()) as pool:
        return np.concatenate(list(pool.map(encoder.encode, batched(texts, TEXTS_PER_TASK))))


class VectorCache(Generic[Key]):
    """Caches the vectors that `compute` gives, and starts afresh once it holds over KEPT_VECTORS."""

    def __init__(self, compute: Callable[[list[Key]], np.ndarray]) -> None:
        self._compute = compute
        self._kept: dict[Key, np.ndarray] = {}

    def __call__(self, keys: Sequence[Key]) -> np.ndarray:
        if len(self._kept) > KEPT_VECTORS:
            self._kept = {}
        kept = self._kept  # another thread may replace it
        if missing := [key for key in dict.fromkeys(keys) if key not in kept]:
            kept.update(zip(missing, self._compute(missing), strict=True))
        return np.array([kept[key] for key in keys], np.float32).reshape(len(keys), MINILM.dimensions)


class Knowledge:
    """The network is fetched, and a gloss without a stored vector is embedded, when it is first needed."""

    def __init__(self, lexicon: Lexicon, network: Callable[[], Network], stored: StoredVectors) -> None:
        self.lexicon = lexicon
        self._network, self._stored = network, stored
        self.linker = SenseLinker(lexicon)
        self.gloss_vectors = VectorCache(self._glosses)
        self.text_vectors = VectorCache[str](embed)

    def __reduce__(self) -> tuple[object, ...]:
        """A Spark executor has no store, so it is sent the network, and embeds the glosses that it needs."""
        return Knowledge.without_store, (self.lexicon, self.network)

    @staticmethod
    def without_store(lexicon: Lexicon, network: Network) -> "Knowledge":
        return Knowledge(lexicon, lambda: network, lambda _: {})

    @cached_property
    def network(self) -> Network:
        return self._network()

    @cached_property
    def generality(self) -> Generality:
        return measure_generality(self.network, self.lexicon)

    def knows(self, key: str, as_name: bool) -> bool:
        return bool(self.network.named(key, TERMS) or (as_name and self.network.named(key, ENTITIES)))

    def name(self, node: int) -> str:
        """As WordNet spells it, if it has the word in that case; a term is named in the singular."""
        network = self.network
        word = network.words[network.word[node]]
        if network.origin[node] == SYNSETS or not network.general[node]:
            return network.names[node]
        senses = self.lexicon.senses(word)
        return senses[0].lemma if senses else word if network.origin[node] == TERMS else network.names[node]

    def neighbour_vectors(self, synsets: Sequence[int]) -> np.ndarray:
        """For each synset, the direction of its neighbours' glosses."""
        groups = [self.lexicon.neighbours[synset] or [synset] for synset in synsets]
        vectors = self.gloss_vectors([synset for group in groups for synset in group])
        sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, groups[:-1])])) if groups else vectors
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def _glosses(self, synsets: list[int]) -> np.ndarray:
        lexicon = self.lexicon
        ids = [lexicon.id(synset) for synset in synsets]
        vectors = self._stored(ids)
        missing = [
            synset for synset, identifier in zip(synsets, ids, strict=True) if identifier not in vectors
        ]
        texts = [gloss_text(lexicon.lemmas[synset], lexicon.glosses[synset]) for synset in missing]
        vectors |= zip(map(lexicon.id, missing), embed(texts), strict=True)
        return np.array([vectors[identifier] for identifier in ids], np.float32)
