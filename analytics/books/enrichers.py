"""The enrichers that give any work its plot vector, and its places and times."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...graph import Transaction, Writer
from ...graph.batches import batched
from ...graph.spaces import ensure_space
from ...queries import cypher
from ..enrichers import Enricher, TextEnricher, WorkText
from ..text.encoder import EncoderModel
from ..text.languages import may_be_english
from .evidence import Story, WorkSetting
from .keyness import key_words
from .making import make_settings
from .stored import PLOT_MODEL, stored_places, stored_stories
from .vectors import YEAR_SPACE, place_space, place_vector, plot_space, plot_vector, whole_work_vector

_loading = threading.Lock()  # so that threads share one copy of the gazetteer


@dataclass(frozen=True, slots=True)
class PlotVector:
    """A work's vector. A whole novel or play in English also has `key_words`, which replace its text."""

    vector: np.ndarray
    key_words: str | None = None


class Vectors(TextEnricher[PlotVector | None]):
    name = "vectors"
    version = 1
    writes = ("Work.plot",)
    serves_search = True
    parallel = True

    def models(self) -> object:
        return self.encoder.name

    def analyser(self) -> Callable[[list[WorkText]], list[PlotVector | None]]:
        return partial(plot_vectors, self.encoder)

    def setup(self, writer: Writer) -> None:
        ensure_space(writer, plot_space(self.encoder), self.stamp_property())

    def write(self, transaction: Transaction, found: Mapping[str, PlotVector | None]) -> None:
        rows = [(id, own.vector.tolist()) for id, own in found.items() if own]
        words = [(id, {"loregraph_key_words": own and own.key_words}) for id, own in found.items()]
        transaction.run(cypher("works/_stamp"), rows=words)
        transaction.run(cypher("books/_write_vectors"), rows=rows, property="plot")
        transaction.run(cypher("books/_count_written"), ids=list(found), model=f"model:{PLOT_MODEL}")
        transaction.run(cypher("books/_note_enriched_again"), ids=list(found), stamp=self.stamp_property())


class Settings(Enricher[Story, WorkSetting]):
    name = "settings"
    version = 2
    writes = ("SET_IN", "SET_DURING")
    parallel = True

    def read(self, ids: list[str]) -> dict[str, Story]:
        return stored_stories(self.store, ids)

    def analyser(self) -> Callable[[list[Story]], list[WorkSetting]]:
        return find_settings

    def setup(self, writer: Writer) -> None:
        ensure_space(writer, YEAR_SPACE)

    def write(self, transaction: Transaction, found: Mapping[str, WorkSetting]) -> None:
        places = (link.place for links, _ in found.values() for link in links)
        make_settings(transaction, places, (time.year for _, times in found.values() for time in times))
        rows = [
            {
                "id": id,
                "places": [(link.place.id, link.weight, link.evidence) for link in links],
                "times": [(f"year:{t.year}", t.weight, t.evidence, t.first, t.last) for t in times],
            }
            for id, (links, times) in found.items()
        ]
        transaction.run(cypher("books/_write_settings"), works=rows)
        transaction.run(cypher("books/_note_enriched_again"), ids=list(found), stamp=self.stamp_property())

    def finish(self, writer: Writer) -> None:
        """Places get their vectors here, so that a new encoder need not find the places again."""
        ensure_space(writer, place_space(self.encoder))
        for ids in batched(self.store.read(cypher("books/_places_without_vector"))[0]["ids"], 500):
            places = stored_places(self.store, ids)
            rows = [(id, place_vector(self.encoder, places[id]).tolist()) for id in ids]
            writer.run(cypher("books/_write_vectors"), rows=rows, property="vector")


def plot_vectors(encoder: EncoderModel, works: Sequence[WorkText]) -> list[PlotVector | None]:
    """The vector of each work, or None for a work with neither a title nor a text."""
    return [_plot_vector(encoder, work) if work.text or work.title else None for work in works]


def _plot_vector(encoder: EncoderModel, work: WorkText) -> PlotVector:
    if (
        work.whole
        and may_be_english(work.text, work.language)
        and (words := key_words(work.text, work.dialogue))
    ):
        return PlotVector(whole_work_vector(encoder, words), " ".join(words))
    return PlotVector(plot_vector(encoder, work.text, work.title))


def find_settings(stories: Sequence[Story]) -> list[WorkSetting]:
    from .gazetteer import load_gazetteer
    from .stories import find_setting

    with _loading:
        load_gazetteer()
    return [find_setting(story) for story in stories]
