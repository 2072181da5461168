"""Reading books, their places and their models from the graph, whatever a user has changed in them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ...graph import Store
from ...graph.blobs import load_blob
from ...graph.derived import from_json_array, unpack_arrays
from ...graph.records.books import EnrichedWork, Place, PlaceLink, Plot, TimeLink, WordVectors
from ...queries import cypher
from ..text.encoder import store_encoder
from .evidence import Story

KINDS = ("books", "films", "novels", "plays")  # the kinds of corpus whose works can be recommended
PLOT_MODEL = "books/plots"
WORD_VECTORS = "books/word-vectors"
LARGEST = 10**6  # a year or a weight beyond this is treated as a mistake


def stored_versions(store: Store) -> dict[str, str]:
    """Maps a version string to the id of each work that has a vector.

    The string changes when the work is reloaded with other data, or an enricher stamps it anew.
    """
    return {each: each.partition("\n")[2] for each in store.read(cypher("books/_versions"))[0]["versions"]}


def stored_works(store: Store, ids: Iterable[str] | None = None, first: int = LARGEST) -> list[EnrichedWork]:
    """These books and films, or all, in the order of their ids, with the `first` dimensions of their vectors.

    One that has no usable vector is left out.
    """
    ids = sorted(stored_versions(store).values() if ids is None else ids)
    dimensions = store_encoder(store.state()).dimensions
    rows = [
        row | {"vector": np.array(row["vector"], np.float32)}  # an eighth of the list's memory
        for row in store.stream(cypher("books/_works"), ids=ids, dimensions=dimensions, first=first)
    ]
    places = stored_places(store, {id for row in rows for id, _ in row["places"]})
    return [_work(row, places) for row in rows if np.isfinite(row["vector"]).all()]


def stored_setting(store: Store, id: str) -> tuple[bool, list[tuple[PlaceLink | TimeLink, str | None]]]:
    """Whether `settings` has read the work; and its places and times with their methods, heaviest first."""
    rows = store.read(cypher("books/_evidence"), id=id)
    facts = [fact for row in rows for fact in row["facts"]]
    places = stored_places(store, [fact["id"] for fact in facts])
    links: list[tuple[PlaceLink | TimeLink, str | None]] = []
    for fact in facts:
        weight, evidence = _weight(fact["weight"]), fact["evidence"]
        if fact["id"] in places:
            links.append((PlaceLink(places[fact["id"]], weight, evidence), fact["method"]))
        links += [(link, fact["method"]) for link in _times([(*fact["years"], weight)], evidence)]
    return any(row["read"] for row in rows), sorted(links, key=lambda link: -link[0].weight)


def stored_stories(store: Store, ids: list[str]) -> dict[str, Story]:
    return {row.pop("id"): Story(**row) for row in store.read(cypher("books/_stories"), ids=ids)}


def stored_places(store: Store, ids: Iterable[str]) -> dict[str, Place]:
    """These places and those that hold them. A circle of PART_OF ends where it would repeat."""
    rows = {row["id"]: row for row in store.read(cypher("books/_places"), ids=list(ids))}

    def place(id: str, inner: Sequence[str]) -> Place:
        row, path = rows[id], (*inner, id)
        parent = next((other for other in row["parents"] if other in rows and other not in path), None)
        return Place(id, row["name"], row["kind"], parent and place(parent, path))

    return {id: place(id, ()) for id in rows}


def stored_place_vectors(store: Store, dimensions: int) -> dict[Place, np.ndarray]:
    rows = store.read(cypher("books/_place_vectors"), dimensions=dimensions)
    vectors = {row["id"]: np.array(row["vector"], np.float32) for row in rows}
    places = stored_places(store, vectors)
    return {places[id]: vector for id, vector in vectors.items() if id in places}


def stored_pages(store: Store) -> list[tuple[int, str]]:
    return [(row["year"], row["text"]) for row in store.stream(cypher("books/_pages"))]


def stored_word_vectors(store: Store) -> WordVectors | None:
    if (blob := load_blob(store, WORD_VECTORS)) is None:
        return None
    arrays = unpack_arrays(blob.data)
    words, matrix = from_json_array(arrays["words"]), arrays["matrix"].astype(np.float32)
    return WordVectors(words, matrix, blob.about["name"])


def _work(row: Mapping[str, Any], places: Mapping[str, Place]) -> EnrichedWork:
    plot = Plot(
        key=row["id"].partition("/")[2],
        authors=tuple(sorted(sorted(row["authors"]), key=row["byline"].find)),
        genres=tuple(sorted(set(row["genres"]))),
        isbns=tuple(row["isbns"]),
        **row["plot"],
    )
    weights = sorted((id, _weight(weight)) for id, weight in row["places"] if id in places)
    links = tuple(PlaceLink(places[id], weight, "") for id, weight in weights)
    return EnrichedWork(
        row["id"], row["kind"], plot, row["vector"], links, _times(row["times"]), row["whole"]
    )


def _times(links: Iterable[Sequence[Any]], evidence: str = "") -> tuple[TimeLink, ...]:
    spans = [
        (*sorted(years), _weight(weight))
        for *years, weight in links
        if all(year is not None and abs(year) < LARGEST for year in years)
    ]
    return tuple(TimeLink(first, last, weight, evidence) for first, last, weight in sorted(spans))


def _weight(weight: float | None) -> float:
    """A link without a usable weight counts in full."""
    return weight if weight is not None and 0 <= weight < LARGEST else 1.0
