"""Keeps a store's `Library` up to date, at a cost that depends on how many works have changed.

If the graph holds a plot model, a snapshot of all works' features is kept on disk, and only the works that
differ from it are read. Otherwise the model is fitted here, once for each state of the works.
"""

from collections.abc import Collection
from typing import TypeVar

from ...graph import State, Store
from ...graph.blobs import about_blob, load_blob
from ...graph.derived import Arrays, from_json_array, json_array, unpack_arrays
from ...graph.errors import NotFoundError
from ...graph.records.books import EnrichedWork
from ...queries import cypher
from ..text.encoder import store_encoder
from .features import DIGESTED_DIMENSIONS, Features, digest, fit_model
from .library import Library
from .plots import PlotModel
from .stored import KINDS, PLOT_MODEL, stored_versions, stored_works
from .vectors import plot_space

T = TypeVar("T")

SNAPSHOT = "books-features-1"
MOST_CHANGED = 25  # works; reading more of them again and again would cost more than a new snapshot
NO_WORKS = "No books or films are loaded. Run `loregraph load books FILE` or `loregraph demo`."


class Snapshot:
    """All works' features as they were saved to disk.

    `versions` shows which works Loregraph has written since then. `revision` shows whether anybody else has
    written to the store.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.features = Features.unpack(arrays)
        self.versions, self.revision = from_json_array(arrays["taken"])
        self.genres = {genre for work in self.features.works for genre in work.genres}


def cached_library(store: Store, state: State, prefix: str, left_out: Collection[str]) -> Library:
    """The library without the corpora in `left_out`, cached under names that start with `prefix`."""
    derived, encoder = store.derived, store_encoder(state)
    revision = state.revision(*KINDS, "vectors", "settings", "plot-model")

    def read(first: int = encoder.dimensions) -> list[EnrichedWork]:
        ids = [id for id in stored_versions(store).values() if id.partition("/")[0] not in left_out]
        return _require_works(stored_works(store, ids, first))

    def fit() -> Arrays:
        model = fit_model(works := read(), encoder)
        return {**model, **Features.of(works, PlotModel(model)).pack()}

    def build() -> Library:
        plot_space(encoder).check(state)
        about = about_blob(store, PLOT_MODEL)
        if not about or about["encoder"] != encoder.name:
            inputs = derived.fingerprint(prefix, revision, lambda: map(digest, read(DIGESTED_DIMENSIONS)))
            return derived.on_disk(
                f"{prefix}-fitted-1",
                inputs,
                fit,
                lambda kept: Library(PlotModel(kept), Features.unpack(kept)),
            )
        model = derived.on_disk("books-model", about["id"], lambda: _model(store, about["id"]), PlotModel)
        features = _features(store, state, model, about["id"], left_out)
        inputs = about["id"] + features.fingerprint
        return derived.in_memory(f"{prefix}-folded", inputs, lambda: Library(model, features))

    return derived.in_memory(f"{prefix}-library", revision, build)


def _features(
    store: Store, state: State, model: PlotModel, model_id: str, left_out: Collection[str]
) -> Features:
    versions, revision = stored_versions(store), state.revision("enriched-again")

    def packed(features: Features) -> Arrays:
        return features.pack() | {"taken": json_array([versions, revision])}

    def whole() -> Arrays:
        return packed(Features.of(_require_works(stored_works(store, versions.values())), model))

    snapshot = store.derived.on_disk(SNAPSHOT, model_id, whole, Snapshot)
    changed = {id for _, id in versions.items() ^ snapshot.versions.items()}
    # A load may respell a genre, and so change works that it does not touch.
    respelt = sorted(snapshot.genres.difference(store.read(cypher("books/_genre_names"))[0]["names"]))
    if snapshot.revision != revision or respelt:
        changed.update(_edited(store, snapshot.features, f"{revision} {respelt}"))
    features = snapshot.features
    rows = [row for row, work in enumerate(features.works) if work.id not in changed]
    if works := stored_works(store, changed):
        rows += range(len(features.works), len(features.works) + len(works))
        features = features.join(Features.of(works, model))
        rows.sort(key=[work.id for work in features.works].__getitem__)
    if len(changed) > MOST_CHANGED:
        store.derived.discard(SNAPSHOT)
        store.derived.on_disk(SNAPSHOT, model_id, lambda: packed(features.take(rows)), Snapshot)
    return features.take(_require_works([row for row in rows if features.works[row].corpus not in left_out]))


def _edited(store: Store, features: Features, revision: str) -> list[str]:
    """The ids of the works whose data in the graph differs from `features`. This reads all works once."""

    def build() -> Arrays:
        now = {(work.id, digest(work)) for work in stored_works(store, first=DIGESTED_DIMENSIONS)}
        return {
            "ids": json_array([id for id, _ in now ^ {(work.id, work.digest) for work in features.works}])
        }

    return store.derived.on_disk(
        "books-edited", revision + features.fingerprint, build, lambda kept: from_json_array(kept["ids"])
    )


def _model(store: Store, id: str) -> Arrays:
    blob = load_blob(store, PLOT_MODEL)
    if blob is None or blob.about["id"] != id:
        raise NotFoundError("The books' model was replaced while this was being answered. Ask again.")
    return unpack_arrays(blob.data)


def _require_works(works: list[T]) -> list[T]:
    if not works:
        raise NotFoundError(NO_WORKS)
    return works
