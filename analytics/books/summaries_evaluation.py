"""Whether a whole novel finds its own summary."""

from collections.abc import Iterator, Mapping

import numpy as np

from ...graph.names import bare_title
from ...graph.records import Measure
from ...graph.records.books import EnrichedWork, Novel, Plot
from ..enrichers import WorkText
from ..text.encoder import MINILM
from .collection import Collection
from .enrichers import plot_vectors
from .query import RecommendationQuery
from .recommend import rank
from .related import person
from .settings_evaluation import novel_shares

LEAST_TITLE = 10  # letters; a summary's title of this length may lack the novel's subtitle


def own_summaries(novels: Mapping[str, Novel], summaries: list[EnrichedWork]) -> Iterator[Measure]:
    """Measure how often a novel's own summary is among the ten most similar to it.

    The query has no title, author or setting, and the novel's key words include no names.
    """
    own = {key: rows for key, novel in novels.items() if (rows := _rows_of(novel, summaries))}
    found = plot_vectors(MINILM, [WorkText("", novels[key].text, whole=True) for key in own])
    asked = [
        EnrichedWork(f"novels/{key}", "books", Plot(key, "", each.key_words or ""), each.vector, whole=True)
        for key, each in zip(own, found, strict=True)
        if each
    ]
    collection = Collection(lambda: [*summaries, *asked])
    among, hits = np.arange(len(summaries) + len(asked)) < len(summaries), {}
    for row, (key, rows) in enumerate(own.items(), len(summaries)):
        top = rank(collection, RecommendationQuery({row: 1}), "default", among, 10)
        hits[key] = any(pick.row in rows for pick in top)
    return novel_shares({"own summary in the top 10": hits})


def _rows_of(novel: Novel, summaries: list[EnrichedWork]) -> list[int]:
    """The rows of the summaries with the novel's title, except those that name a different author."""
    title, people = bare_title(novel.title).replace(" ", ""), set(map(person, novel.authors))
    return [
        row
        for row, work in enumerate(summaries)
        for other in [bare_title(work.plot.title).replace(" ", "")]
        if title.startswith(other) and len(other) >= min(LEAST_TITLE, len(title))
        if not (people and work.plot.authors and people.isdisjoint(map(person, work.plot.authors)))
    ]
