"""The vectors of synsets: storing them, and finding the nearest."""

from collections.abc import Sequence

import numpy as np

from ...graph import Store, Writer
from ...graph.batches import batched, worked_ahead
from ...graph.errors import InputError, NotFoundError
from ...graph.progress import progress
from ...graph.records.concepts import SYNSET
from ...graph.spaces import ensure_space
from ...queries import cypher
from .activation import Seeds, spread
from .knowledge import Knowledge, embed
from .lexicon import gloss_text, word_key
from .mentions import read_word_list
from .network import MASKS
from .projection import project
from .stored import GLOSSES

BATCH = 500
MIN_INDEX_RESULTS = 100  # the index finds the true top ten only if it is asked for more
BORROWED = 3  # a term or an entity adds the vectors of this many nearest synsets to that of its name
CANDIDATES = 300  # glosses that are embedded for one question, while not all are stored


def embed_glosses(store: Store) -> None:
    """Embed the synsets that lack a vector. What is done stays done if this is interrupted."""

    def embedded(batch: list[dict]) -> np.ndarray:
        return embed([gloss_text(row["lemmas"], row["gloss"]) for row in batch])

    with Writer(store, "glosses") as writer:
        rows = store.read(cypher("concepts/_unembedded"))
        with progress("Embedding WordNet", len(rows), "glosses") as bar:
            for batch, vectors in worked_ahead(embedded, batched(rows, BATCH), 1):
                store_vectors(writer, [row["id"] for row in batch], vectors)
                bar.update(len(batch))


def store_vectors(writer: Writer, ids: Sequence[str], vectors: np.ndarray) -> None:
    ensure_space(writer, GLOSSES)
    writer.run(cypher("concepts/_write_vectors"), rows=list(zip(ids, vectors.tolist(), strict=True)))


def nearest_synsets(
    store: Store, knowledge: Knowledge, added: Sequence[str], taken: Sequence[str], k: int
) -> list[tuple[int, float]]:
    """The synsets nearest to a sum and difference of concepts, with their cosines."""
    vectors, seeds = zip(*(_concept_vector(knowledge, name) for name in (*added, *taken)), strict=True)
    vector = np.repeat([1, -1], [len(added), len(taken)]) @ np.array(vectors)
    if np.linalg.norm(vector) < 1e-4:
        raise InputError("These concepts cancel out, so nothing is near. Change --plus or --minus.")
    given = {node for nodes in seeds for node in nodes}
    found = _nearest(store, knowledge, vector / np.linalg.norm(vector), seeds[: len(added)], k + len(given))
    return [(synset, cosine) for synset, cosine in found if synset not in given][:k]


def _nearest(
    store: Store, knowledge: Knowledge, vector: np.ndarray, seeds: Sequence[Seeds], k: int
) -> list[tuple[int, float]]:
    """Unless all synsets are embedded, only those a few links from the seeds are tried."""
    lexicon = knowledge.lexicon
    if GLOSSES.check(store.state()) and store.read(cypher("concepts/_embedded"))[0]["complete"]:
        asked = max(MIN_INDEX_RESULTS, 2 * k)
        rows = store.read(cypher("concepts/_nearest"), index=GLOSSES.index(), k=asked, vector=vector.tolist())
        known = lexicon.positions  # which lacks the synsets of a load that is running
        return [(known[row["key"]], 2 * row["score"] - 1) for row in rows if row["key"] in known][:k]
    network = knowledge.network
    near = spread(network, seeds, MASKS["both"]).traversal
    closest = near.node[np.argsort(-near.strength, kind="stable")][:CANDIDATES]
    around = [*closest, *network.target[network.arcs(closest)[0]]]
    synsets = [int(node) for node in dict.fromkeys(around) if node < len(lexicon)][: CANDIDATES + k]
    cosines = knowledge.gloss_vectors(synsets) @ vector
    return [(synsets[at], float(cosines[at])) for at in np.argsort(-cosines, kind="stable")[:k]]


def _concept_vector(knowledge: Knowledge, name: str) -> tuple[np.ndarray, Seeds]:
    """The vector of a synset or of a word's most frequent sense. Other concepts borrow from synsets."""
    lexicon = knowledge.lexicon
    passage = read_word_list([name.strip().removeprefix(SYNSET)], lexicon)
    senses = [sense for mention in passage.mentions for sense in mention.senses]
    if senses:
        capital = name.strip()[:1].isupper()
        best = max(
            senses, key=lambda sense: (sense.pos == "n", sense.lemma[0].isupper() == capital, sense.seen)
        )
        return knowledge.gloss_vectors([best.synset])[0], {best.synset: 1.0}
    network = knowledge.network
    if name.strip() in network.positions:
        seeds: Seeds = {network.positions[name.strip()]: 1.0}
    else:
        seeds = next((word.seeds for word in project(knowledge, passage, MASKS["both"], "default")), {})
    if not seeds:
        nearest = "; ".join(_close_names(name, network.words))
        raise NotFoundError(f"No concept is called {name[:200]!r}. Nearest names: {nearest}.")
    traversal = spread(network, [seeds], MASKS["both"]).traversal
    reached = np.flatnonzero(traversal.node < len(lexicon))
    borrowed = reached[np.argsort(-traversal.strength[reached], kind="stable")[:BORROWED]]
    vector = knowledge.text_vectors([network.names[next(iter(seeds))]])[0]
    glosses = knowledge.gloss_vectors(traversal.node[borrowed].tolist())
    vector = vector + traversal.strength[borrowed] @ glosses / max(len(borrowed), 1)
    return vector / np.linalg.norm(vector), seeds


def _close_names(name: str, words: Sequence[str]) -> list[str]:
    from rapidfuzz import fuzz, process

    return [match for match, *_ in process.extract(word_key(name[:200]), words, scorer=fuzz.ratio, limit=3)]
