"""What the books system learns and keeps in the graph: the plots' model, word vectors and genres."""

import hashlib
from collections.abc import Sequence

import numpy as np

from ...graph import Store, Writer
from ...graph.batches import batched
from ...graph.blobs import Blob, about_blob, delete_blob, save_blob
from ...graph.derived import json_array, pack_arrays
from ...graph.names import genre_id
from ...graph.records.books import WordVectors
from ...queries import cypher
from ..enrichment import edited_works
from ..text.encoder import store_encoder
from .enrichers import Settings, Vectors
from .results import GenreLabel
from .stored import KINDS, PLOT_MODEL, WORD_VECTORS, stored_works
from .vectors import plot_space
from .words import WORD

LEAST_FOR_MODEL = 500  # with fewer works, the model is so quick to fit that it is not stored
# The model is fitted again once this share of its works has been added, removed or changed.
REFIT_SHARE = 0.1
# Of a file of word vectors, all numbers and the stored works' words are kept. This many of its most frequent
# words are kept too, for works that are loaded later.
COMMON_WORDS = 50_000


def update_plot_model(writer: Writer, corpus: str) -> None:
    """Fit the model anew if it is due, now that `corpus` was loaded, enriched or removed."""
    if writer.topic not in KINDS:
        return
    store, state = writer.store, writer.store.state()
    encoder, about = store_encoder(state), about_blob(store, PLOT_MODEL)
    [counts] = store.read(cypher("books/_model_changes"), model=f"model:{PLOT_MODEL}", prefix=f"{corpus}/")
    if about:
        changed = max(counts["written"], abs(counts["works"] - about["works"]))
        removed = corpus in about["corpora"] and not counts["has_works"]
        if about["encoder"] == encoder.name and changed < REFIT_SHARE * about["works"] and not removed:
            return
    space, works = plot_space(encoder), []
    if counts["works"] >= LEAST_FOR_MODEL and state.properties.get(space.entry()) == space.description():
        hidden = tuple(f"{name}/" for name, each in state.corpora.items() if each.hidden)
        works = [work for work in stored_works(store) if not work.id.startswith(hidden)]
    if len(works) < LEAST_FOR_MODEL:
        if about:
            delete_blob(writer, PLOT_MODEL, "plot-model")
        return
    from .features import fit_model

    data, corpora = pack_arrays(fit_model(works, encoder)), sorted({w.id.partition("/")[0] for w in works})
    del works
    about = {"encoder": encoder.name, "works": counts["works"], "corpora": corpora}
    save_blob(writer, PLOT_MODEL, Blob(data, about | {"id": hashlib.sha256(data).hexdigest()}), "plot-model")
    # Fill these caches too, so that the first question is quick.
    for enricher in (kind(store, name, {}, encoder) for name in corpora for kind in (Vectors, Settings)):
        edited_works(enricher)


def set_word_vectors(store: Store, vectors: WordVectors | None) -> int:
    """Store the vectors for the paper's method, and count the words that are kept. None removes them."""
    with Writer(store) as writer:
        if vectors is None:
            delete_blob(writer, WORD_VECTORS, "word-vectors")
            return 0
        used = {
            word for work in stored_works(store, first=1) for word in WORD.findall(work.plot.text.lower())
        }
        rows = [
            row
            for row, word in enumerate(vectors.words)
            if row < COMMON_WORDS or word.isdecimal() or word.lower() in used
        ]
        words, matrix = json_array([vectors.words[row] for row in rows]), vectors.matrix[rows]
        data = pack_arrays({"words": words, "matrix": matrix.astype(np.float16)})
        save_blob(writer, WORD_VECTORS, Blob(data, {"name": vectors.name}), "word-vectors")
    return len(rows)


def write_genres(writer: Writer, labels: Sequence[GenreLabel]) -> None:
    """Replace the inferred genres of the works that `labels` name."""
    works: dict[str, list[tuple[str, float, str]]] = {label.id: [] for label in labels}
    for label in (label for label in labels if label.inferred):
        works[label.id].append((genre_id(label.genre), label.score, label.method))
    for batch in batched(({"id": id, "genres": genres} for id, genres in works.items()), 1000):
        writer.relink([work["id"] for work in batch], "genres", cypher("books/_write_genres"), works=batch)
