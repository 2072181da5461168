"""The real load protocol and book sink, with a cheap enrichment, in small batches.

As a script it kills itself, for real, inside its Nth transaction: quick_load.py STORE N (load FILE | remove)
"""

import os
import signal
import sys
import zlib
from pathlib import Path

import numpy as np

from loregraph.analytics.books.enrich import SPACES, year_vector
from loregraph.analytics.books.times import find_times
from loregraph.api import Loregraph
from loregraph.api.books import Books
from loregraph.api.loading import Loading
from loregraph.api.system import LoadOptions, System
from loregraph.graph import Writer
from loregraph.graph.enriched_records import EnrichedBatch, EnrichedPlot, Place, PlaceLink
from loregraph.loaders.books.sink import PlotSink

ASIA = Place("test:asia", "Asia", "continent")
JAPAN = Place("test:japan", "Japan", "country", ASIA)
PLACES = [JAPAN, Place("test:kyoto", "Kyoto", "city", JAPAN), Place("test:china", "China", "country", ASIA)]


def vector(text):
    return np.random.default_rng(zlib.crc32(text.encode())).normal(size=384).astype(np.float32)


def enrich(plots):
    enriched = [
        EnrichedPlot(
            p, vector(p.text), tuple(PlaceLink(at, 0.5, "") for at in PLACES if at.name in p.text), times
        )
        for p in plots
        for times in [find_times(p.text)]
    ]
    years = {link.year: year_vector(link.year) for plot in enriched for link in plot.times}
    return EnrichedBatch(enriched, {place.id: vector(place.id) for place in [ASIA, *PLACES]}, years)


class QuickBooks(Books):
    load = System.load

    def sink(self, kind):
        sink = PlotSink("Film" if kind == "films" else "Book", enrich, SPACES, "quick")
        sink.batch_size = 4
        return sink


def loading(loregraph):
    return Loading(loregraph.store, [QuickBooks(loregraph)])


def load(loregraph, path, corpus="shelf", replace=False, kind="books"):
    return loading(loregraph).load(kind, [Path(path)], corpus, LoadOptions(), replace)[0]


def write_books(path, numbers, edition=1):
    rows = [
        f"{n},Book {n},Writer {n % 5 * edition},Genre {n % 3},"
        f"A tale told in {PLACES[(n * edition) % 3].name} in {1800 + 7 * n * edition}."
        for n in numbers
    ]
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["id,title,author,genre,summary", *rows]))
    return path


if __name__ == "__main__":
    store, left, action, *arguments = sys.argv[1:]
    left, transact = int(left), Writer.transact

    def fatal(self, work, kind=None):
        def doomed(transaction):
            global left
            result = work(transaction)
            left -= 1
            if not left:
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        return transact(self, doomed, kind)

    Writer.transact = fatal
    loregraph = Loregraph(uri=store) if "://" in store else Loregraph(store)
    load(loregraph, *arguments) if action == "load" else loading(loregraph).remove("shelf")
