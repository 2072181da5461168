"""Finding works through their tags."""

import numpy as np

from ...graph import State, Store
from ...queries import cypher
from .activation import activate_hyponyms
from .enrichers import Subjects
from .knowledge import Knowledge
from .mentions import read_query, read_word_list
from .network import MASKS
from .projection import project

# From this cosine on, glosses are of one subject. "Wolf" and "lion" pass it for "predator"; "dog" does not.
SIMILAR = 0.5
SIMILAR_WEIGHT = 0.8
MAX_QUERY_WORDS = 10
MAX_MATCHES = 2000


def works_about(
    store: Store, state: State, knowledge: Knowledge, text: str, corpus: str | None, k: int
) -> list[tuple[str, object]]:
    """Works about what the text's nouns name, about kinds of that, or about something much like it."""
    network, lexicon, mask = knowledge.network, knowledge.lexicon, MASKS["both"]
    revision = state.revision(Subjects.name)
    used = store.derived.in_memory(
        "about", revision, lambda: store.read(cypher("concepts/_about_concepts"))[0]["ids"]
    )
    nodes = np.array([network.positions[concept] for concept in used if concept in network.positions], int)
    synsets = nodes[nodes < len(lexicon)]
    vectors = knowledge.gloss_vectors(synsets.tolist())
    passage = (
        read_query(text, lexicon, knowledge.knows) if " " in text.strip() else read_word_list([text], lexicon)
    )
    words = [
        word
        for word in project(knowledge, passage, mask, "default", quick=True)
        if word.mention.pos in ("n", None)
    ]
    matches = []
    for word in words[:MAX_QUERY_WORDS]:
        strength = activate_hyponyms(network, word.seeds, mask)
        for sense, share in word.seeds.items():
            if sense < len(lexicon):
                cosines = vectors @ knowledge.gloss_vectors([sense])[0]
                strength[synsets] = np.maximum(
                    strength[synsets], SIMILAR_WEIGHT * share * cosines * (cosines >= SIMILAR)
                )
        best = nodes[np.argsort(-strength[nodes], kind="stable")[:MAX_MATCHES]]
        matches += [
            [word.mention.key, network.ids[node], float(strength[node])] for node in best if strength[node]
        ]
    rows = store.read(cypher("concepts/_works_about"), matches=matches, corpus=corpus, k=k)
    return [(row["id"], row["concepts"]) for row in rows]
