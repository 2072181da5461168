"""What the scorers need of each work. A row depends only on its work and the model, so rows can be joined."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from pydantic_core import to_json
from scipy import sparse

from ...graph.derived import Arrays, from_json_array, json_array
from ...graph.names import lookup_form
from ...graph.progress import log
from ...graph.records.books import EnrichedWork, WorkMetadata
from ..text.encoder import EncoderModel
from .arrays import hashed_column, pack_matrix, unpack_matrix
from .plots import PlotModel, SameAuthorIndex, fit_plots
from .related import author_matrix, common_names, related_matrices
from .settings import setting_matrices

LOG_ABOVE_WORKS = 2000  # fewer works are indexed so quickly that no message is needed
DIGESTED_DIMENSIONS = 4  # enough to tell one vector from another, and far quicker to read than all


def fit_model(works: Sequence[EnrichedWork], encoder: EncoderModel) -> Arrays:
    if len(works) > LOG_ABOVE_WORKS:
        log.info("Learning the words and themes of %s books and films", f"{len(works):,}")
    texts, vectors = [work.plot.text for work in works], np.stack([work.vector for work in works])
    plots = fit_plots(texts, vectors, SameAuthorIndex(author_matrix(works)), encoder)
    return {**plots, "common_names": json_array(common_names(texts))}


def digest(work: EnrichedWork) -> str:
    """A short hash of the data that the features of a work are computed from."""
    read = (
        work.id,
        work.kind,
        work.plot,
        work.vector[:DIGESTED_DIMENSIONS].tolist(),
        work.places,
        work.times,
    )
    return hashlib.sha256(to_json(read)).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Features:
    """The arrays that the scorers read, with one row for each work.

    `places` gives the id, name and kind of the place in each column of `matrices["places"]`.
    """

    works: list[WorkMetadata]
    dense: np.ndarray
    matrices: dict[str, sparse.csr_array]
    places: dict[int, Sequence[str]]

    @classmethod
    def of(cls, works: Sequence[EnrichedWork], model: PlotModel) -> Self:
        if len(works) > LOG_ABOVE_WORKS:
            log.info("Indexing %s books and films", f"{len(works):,}")
        terms = model.terms([work.plot.text for work in works])
        related = related_matrices(works, set(from_json_array(model.arrays["common_names"])))
        places = {place.id: place for work in works for link in work.places for place in link.place.lineage()}
        return cls(
            [_metadata(work) for work in works],
            model.embed(terms, np.stack([work.vector for work in works])),
            {"terms": terms, **related, **setting_matrices(works)},
            {hashed_column(id): (id, place.name, place.kind) for id, place in places.items()},
        )

    @classmethod
    def unpack(cls, arrays: Arrays) -> Self:
        works, names, places = from_json_array(arrays["features"])
        matrices = {name: unpack_matrix(name, arrays) for name in names}
        return cls([WorkMetadata(*work) for work in works], arrays["dense"], matrices, dict(places))

    def pack(self) -> dict[str, np.ndarray]:
        arrays = {"features": json_array([self.works, list(self.matrices), list(self.places.items())])}
        for name, matrix in self.matrices.items():
            arrays |= pack_matrix(name, matrix)
        return arrays | {"dense": self.dense}

    def take(self, rows: Sequence[int]) -> "Features":
        index = np.array(rows, int)
        matrices = {name: matrix[index] for name, matrix in self.matrices.items()}
        return Features([self.works[row] for row in rows], self.dense[index], matrices, self.places)

    def join(self, other: "Features") -> "Features":
        matrices = {name: sparse.vstack([own, other.matrices[name]]) for name, own in self.matrices.items()}
        dense = np.vstack([self.dense, other.dense])
        return Features(self.works + other.works, dense, matrices, self.places | other.places)  # pyright: ignore[reportArgumentType]

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256("".join([work.digest for work in self.works]).encode()).hexdigest()


def _metadata(work: EnrichedWork) -> WorkMetadata:
    plot, corpus = work.plot, work.id.partition("/")[0]
    names = (work.id, plot.key, corpus, work.kind, plot.title, lookup_form(plot.title))
    return WorkMetadata(
        *names, plot.year, [*plot.authors], [*plot.genres], [*plot.isbns], digest(work), work.whole
    )
