"""Putting what the paper's method knows of words into the graph, so that Cypher ranks as Python does."""

import numpy as np

from ...graph import Writer
from ...graph.batches import batched
from ...graph.records.concepts import KINDS, TERM
from ...queries import cypher
from .network import TERMS
from .stored import open_knowledge

BATCH = 10_000


def store_words(writer: Writer) -> None:
    """Write the hubs, and the word of each concept that is not just its name in lower case.

    It reads the whole network, which the first question then finds cached.
    """
    store, state = writer.store, writer.store.state()
    if not any(corpus.kind in KINDS for corpus in state.corpora.values()):
        writer.run(cypher("concepts/_write_hubs"), hubs=None, too_common=None)
        return
    knowledge = open_knowledge(store, state)
    network, generality = knowledge.network, knowledge.generality
    writer.change_index(
        "CREATE INDEX loregraph_concept_word IF NOT EXISTS FOR (n:Concept) ON n.loregraph_word"
    )
    columns = zip(network.ids, network.names, network.word.tolist(), network.origin.tolist(), strict=True)
    wanted = {
        id: word
        for id, name, number, origin in columns
        if (word := network.words[number]) != name.lower()
        or not name.isascii()
        or (origin == TERMS and id != f"{TERM}en/{word.replace(' ', '_')}")
    }
    stored = dict(store.read(cypher("concepts/_words"))[0]["words"])
    changed = (id for id in sorted(wanted.keys() | stored.keys()) if wanted.get(id) != stored.get(id))
    for ids in batched(changed, BATCH):
        writer.run(cypher("works/_stamp"), rows=[(id, {"loregraph_word": wanted.get(id)}) for id in ids])
    hubs, too_common = (
        sorted(network.words[at] for at in np.flatnonzero(own))
        for own in (generality.hub, generality.too_common)
    )
    writer.run(cypher("concepts/_write_hubs"), hubs=hubs, too_common=too_common)
