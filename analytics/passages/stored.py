"""Reading works' texts and their passages' vectors from the graph, and keeping the index of both."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ...graph import State, Store
from ...graph.derived import Arrays
from ...graph.progress import progress
from ...queries import cypher
from ..text.encoder import store_encoder
from .index import DividedText, PassageIndex, Section, index_arrays
from .meaning import PassageVectors, passage_space


def stored_texts(store: Store, ids: Sequence[str]) -> Iterator[tuple[str, DividedText]]:
    for row in store.stream(cypher("passages/_texts"), ids=ids):
        sections = [Section(*each) for each in row["chapters"]] or _scenes(row["text"], row["scenes"])
        pages = (
            page for page in zip(row["page_starts"], row["page_numbers"], strict=False) if None not in page
        )
        yield row["id"], DividedText(row["text"], tuple(sections), tuple(pages))


def cached_index(store: Store, revision: str, ids: Sequence[str]) -> PassageIndex:
    def works() -> Iterator[tuple[str, DividedText]]:
        with progress("Indexing words", len(ids), "works") as bar:
            for work in stored_texts(store, ids):
                yield work
                bar.update()

    return store.derived.on_disk("passage-words-1", revision, lambda: index_arrays(works()), PassageIndex)


def cached_vectors(store: Store, state: State, revision: str, index: PassageIndex) -> PassageVectors | None:
    """The vectors of the index's passages, or None if the store's encoder has made none."""
    space = passage_space(store_encoder(state))
    if state.properties.get(space.entry()) != space.description():
        return None

    def build() -> Arrays:
        vectors = np.zeros((len(index), space.dimensions), np.int8)
        for work in store.stream(cypher("passages/_vectors"), ids=index.ids):
            number = index.work_numbers[work["id"]]
            first, last = index.first_row[number : number + 2]
            rows = {tuple(span): row for row, span in enumerate(index.spans[first:last].tolist(), first)}
            for *span, data in work["passages"]:
                if all(isinstance(at, int) for at in span) and (row := rows.get(tuple(span))) is not None:
                    vectors[row] = np.frombuffer(data, np.int8)
        return {"vectors": vectors}

    revision += state.own_revision("passages")
    return store.derived.on_disk(
        "passage-vectors-1", revision, build, lambda kept: PassageVectors(kept["vectors"])
    )


def _scenes(text: str, scenes: Iterable[Sequence[Any]]) -> list[Section]:
    """A play's text is its speeches in a row. After a user's edit, scenes are found by their words."""
    sections: list[Section] = []
    start = 0
    for id, name, first, length in scenes:
        if not text.startswith(first, start):
            found = text.find(first, sections[-1].start + 1 if sections else 0)
            start = found if found >= 0 else start
        sections.append(Section(id, name, start, start + length - 2))
        start += length
    return sections
