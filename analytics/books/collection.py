"""The books and films to recommend from, with what is computed from all of them, each on first use."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from ...graph import State, Store
from ...graph.derived import Arrays
from ...graph.errors import NotFoundError
from ...graph.progress import log
from ...graph.records.books import EnrichedWork, WordVectors
from ..text.encoder import MINILM, EncoderModel, store_encoder
from .cache import cached_library
from .features import Features, fit_model
from .library import Library
from .plots import PlotModel
from .stored import stored_pages, stored_word_vectors, stored_works

if TYPE_CHECKING:
    from .paper import PaperSpace, TfidfIndex

T = TypeVar("T")


@dataclass
class Collection:
    """A collection that is held in memory, as for an evaluation. `works` are in the library's order."""

    works: Callable[[], Sequence[EnrichedWork]]
    year_pages: Callable[[], Sequence[tuple[int, str]]] = tuple
    word_vectors: Callable[[], WordVectors | None] = lambda: None
    encoder: EncoderModel = MINILM

    @cached_property
    def library(self) -> Library:
        model = PlotModel(fit_model(self.works(), self.encoder))
        return Library(model, Features.of(self.works(), model))

    @cached_property
    def tfidf(self) -> TfidfIndex:
        from .paper import TfidfIndex, tfidf_arrays

        return self._cached("tfidf", lambda: tfidf_arrays(self.works()), TfidfIndex)

    @cached_property
    def paper(self) -> PaperSpace:
        from .paper import PaperSpace, paper_arrays

        def build() -> Arrays:
            log.info(
                "Training the paper's paragraph vectors, once for these works. `books train` stores them."
            )
            return paper_arrays(self.works(), self.year_pages(), self.word_vectors())

        return self._cached("paper", build, lambda arrays: PaperSpace(arrays, self.word_vectors))

    @cached_property
    def layout(self) -> np.ndarray:
        from .map import layout

        return self._cached("map", lambda: {"xy": layout(self.library.plots.themes)}, lambda kept: kept["xy"])

    def _cached(self, name: str, build: Callable[[], Arrays], wrap: Callable[[Arrays], T]) -> T:
        return wrap(build())


class StoredCollection(Collection):
    """A store's books and films at one revision. What is computed is cached for as long as they stay so."""

    def __init__(self, store: Store, state: State, with_hidden: bool = False) -> None:
        super().__init__(
            self._works, lambda: stored_pages(store), lambda: stored_word_vectors(store), store_encoder(state)
        )
        self._store, self._state = store, state
        self._prefix = "books-with-hidden" if with_hidden else "books"
        self._left_out = {name for name, corpus in state.corpora.items() if corpus.hidden and not with_hidden}

    @cached_property
    def library(self) -> Library:
        return cached_library(self._store, self._state, self._prefix, self._left_out)

    def _works(self) -> list[EnrichedWork]:
        works = stored_works(self._store, self.library.rows)
        if len(works) < len(self.library.rows):
            raise NotFoundError("Works were removed while this was being answered. Ask again.")
        return works

    def _cached(self, name: str, build: Callable[[], Arrays], wrap: Callable[[Arrays], T]) -> T:
        derived, inputs = self._store.derived, self.library.fingerprint
        if name == "paper":
            inputs += derived.fingerprint("books-pages", self._state.revision("years"), self.year_pages)
            inputs += self._state.properties.get("revision_word-vectors", "")
        elif name == "map":
            inputs = hashlib.sha256(self.library.plots.themes.tobytes()).hexdigest()
        return derived.on_disk(f"{self._prefix}-{name}-2", inputs, build, wrap)
