"""A load whose plots are enriched on a Spark cluster. Reading and writing stay with this process."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...analytics.books.enrich import ENRICHMENT_VERSION, SPACES, enrich
from ...graph import Store, Writer
from ...graph.enriched_records import EnrichedBatch
from ...graph.load import LoadReport, Reader, load
from ...graph.records import Plot
from ...graph.sources import Source
from ...loaders.books.sink import PlotSink
from ..spark import cluster, spread


class _SpreadSink(PlotSink):
    def __init__(self, label: str, context: Any) -> None:
        super().__init__(label, enrich, SPACES, ENRICHMENT_VERSION)
        self._context = context

    def prepare_all(self, batches: Iterable[list[Plot]]) -> Iterator[tuple[list[Plot], EnrichedBatch]]:
        return spread(self._context, enrich, batches)


def load_on_spark(
    master: str,
    store: Store,
    source: Source,
    read: Reader[Any],
    label: str,
    settle: Callable[[Writer], None],
    replace: bool,
) -> LoadReport:
    with cluster(master) as context:
        return load(store, source, read, _SpreadSink(label, context), settle, replace)
