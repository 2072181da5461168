"""Putting the vectors that rank books on their nodes, so that Cypher ranks as Python does."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ...graph import Writer
from ...graph.batches import batched
from ...graph.errors import NotFoundError, StoreError
from ...graph.progress import progress
from ...graph.spaces import Space, ensure_space
from ...queries import cypher
from .arrays import unit
from .collection import StoredCollection
from .library import Library

LEARNT = "learnt_plot"
PAPER_PARTS = {"plot": "paper_plot", "place": "paper_place", "time": "paper_time"}
_AT_ONCE = 1000

Vectors = Mapping[str, np.ndarray]


def store_learnt_plots(writer: Writer) -> None:
    """Write the learnt vectors that differ from the stored ones. Works of a hidden sample get none.

    Each work also gets the id of its first copy and the hashes of its main names. With these, a Cypher query
    can leave out copies and sequels.
    """
    stored, rows = dict(writer.store.read(cypher("books/_learnt"))[0]["stamps"]), []
    try:
        library = StoredCollection(writer.store, writer.store.state()).library
    except (NotFoundError, StoreError):  # no work has a vector of the store's encoder
        pass
    else:
        vectors = library.plots.learnt_vectors()
        space = Space("Work", LEARNT, "themes and meaning, by the model books/plots", vectors.shape[1])
        if ensure_space(writer, space, "loregraph_learnt"):
            stored = {}
        rows = [
            row
            for row in _learnt_rows(library, vectors)
            if stored.pop(row[0], None) != row[1]["loregraph_learnt"]
        ]
    gone: dict[str, Any] = dict.fromkeys(
        (LEARNT, "loregraph_learnt", "loregraph_edition", "loregraph_main_names")
    )
    _write(writer, [*rows, *((id, gone, {}) for id in stored)], "Storing the learnt vectors")


def store_paper_vectors(writer: Writer) -> dict[str, int]:
    """Train the paper's vectors, write them to the works, places and years, and return the three counts."""
    collection = StoredCollection(writer.store, writer.store.state())
    paper, works = collection.paper, collection.library.works
    size, model = paper.sums.shape[1], "Risch, Garda and Krestel's"
    ensure_space(writer, Space("Work", "paper_sum", model, size))
    for label, name in (
        *(("Work", name) for name in PAPER_PARTS.values()),
        ("Place", "paper_place"),
        ("Year", "paper_time"),
    ):
        ensure_space(writer, Space(label, name, model, size, indexed=False))
    writer.repeat(cypher("books/_clear_paper"))
    rows = [
        (
            work.id,
            {},
            {"paper_sum": paper.sums[row]} | {name: paper.parts[x][row] for x, name in PAPER_PARTS.items()},
        )
        for row, work in enumerate(works)
    ]
    (found,) = writer.store.read(cypher("books/_places_and_years"))
    settings: dict[str, Callable[[Any], Vectors]] = {
        "places": lambda name: {"paper_place": paper.place_vector(name)},
        "years": lambda year: {"paper_time": paper.time_vector((year, year))},
    }
    rows += [(id, {}, vector(value)) for name, vector in settings.items() for id, value in found[name]]
    _write(writer, rows, "Storing the paper's vectors")
    writer.repeat(cypher("books/_stamp_paper"))
    return {"works": len(works), **{name: len(found[name]) for name in settings}}


def _learnt_rows(library: Library, vectors: np.ndarray) -> Iterator[tuple[str, dict[str, Any], Vectors]]:
    first_copy: dict[int, str] = {}
    for row, (work, edition) in enumerate(zip(library.works, library.related.editions.tolist(), strict=True)):
        names, first = library.related.main_names(row), first_copy.setdefault(edition, work.id)
        stamp = hashlib.sha256(vectors[row].round(4).tobytes() + f"{first}{names}".encode()).hexdigest()[:12]
        marks = {"loregraph_learnt": stamp, "loregraph_edition": first, "loregraph_main_names": names}
        yield work.id, marks, {LEARNT: vectors[row]}


def _write(writer: Writer, rows: Sequence[tuple[str, Mapping[str, Any], Vectors]], doing: str) -> None:
    """An index refuses a vector of zeros, so that stays unset."""
    with progress(doing, len(rows), "nodes") as bar:
        for batch in batched(rows, _AT_ONCE):
            sent = [
                (
                    id,
                    marks,
                    [(name, unit(own).round(5).tolist()) for name, own in vectors.items() if own.any()],
                )
                for id, marks, vectors in batch
            ]
            writer.run(cypher("books/_write_learnt"), rows=sent)
            bar.update(len(batch))
