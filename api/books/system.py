"""What the books system is made of."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from ... import loaders
from ...analytics.books.enrichers import Settings, Vectors
from ...analytics.books.making import identify_place, identify_year, make_place, make_year
from ...analytics.books.migrations import to_format_2
from ...analytics.books.stored import KINDS
from ...analytics.books.training import update_plot_model
from ...graph import Writer
from ...graph.load import Record
from ...graph.records import Skipped
from ...graph.shape import Label, LinkType, Maker
from ...loaders.books.sink import NovelSink, PlotSink, YearSink
from ..aggregates import Aggregate
from ..system import Kind, LoadOptions, Sample, System
from .questions import DEMO, STORY, Books

SAMPLE = Path(loaders.__file__).parent / "books" / "data" / "novels.csv"


def _read_plots(path: Path, options: LoadOptions) -> Iterable[Record | Skipped]:
    from ...loaders.books.sources import read_plots

    return read_plots(path, columns=options.columns, encoding=options.encoding)


def _read_novels(path: Path, options: LoadOptions) -> Iterable[Record | Skipped]:
    from ...loaders.books.novels import read_novels

    return read_novels(path, columns=options.columns, encoding=options.encoding)


def _read_years(path: Path, options: LoadOptions) -> Iterable[Record | Skipped]:
    from ...loaders.books.sources import read_years

    return read_years(path, columns=options.columns, encoding=options.encoding)


def _store_learnt_plots(writer: Writer) -> None:
    from ...analytics.books.publishing import store_learnt_plots

    store_learnt_plots(writer)


SYSTEM = System(
    name="books",
    questions=Books,
    kinds=(
        Kind(
            "books", partial(PlotSink, "Book"), _read_plots, label="Book", enrichers=("vectors", "settings")
        ),
        Kind(
            "films", partial(PlotSink, "Film"), _read_plots, label="Film", enrichers=("vectors", "settings")
        ),
        Kind(
            "novels",
            NovelSink,
            _read_novels,
            label="Novel",
            enrichers=("vectors", "passages", "characters", "settings", "relations"),
        ),
        Kind("years", YearSink, _read_years),
    ),
    labels=(
        Label(
            "Place",
            "lookup kind vector paper_place",
            findable=True,
            sealed=True,
            maker=Maker(identify_place, make_place),
        ),
        *(Label(name, findable=True) for name in ("Book", "Film")),
        Label(
            "Novel", "page_starts page_numbers", bookkeeping=("page_starts", "page_numbers"), findable=True
        ),
        Label("Chapter", "number title part start end"),
        Label(
            "Year",
            "year vector paper_time",
            findable=True,
            sealed=True,
            maker=Maker(identify_year, make_year),
        ),
        *(Label(name, name.lower(), findable=True, sealed=True) for name in ("Decade", "Century")),
        Label("YearPage", "year text"),
    ),
    link_types=(
        LinkType("SET_IN", "source method weight evidence", rank=-3, ends=("Work", "Place")),
        LinkType("SET_DURING", "source method weight evidence first last", rank=-2, ends=("Work", "Year")),
    ),
    explorer=("cards", "links", "examples"),
    enrichers=(Vectors, Settings),
    sweeps=("books/_sweep_inferred_genres", "books/_sweep_settings"),
    link=update_plot_model,
    aggregates=(
        Aggregate(
            "books' learnt vectors",
            _store_learnt_plots,
            KINDS,
            ("vectors", "plot-model"),
            "learnt_plot",
            ("author:",),
        ),
    ),
    properties=tuple(
        f"Work.{name}" for name in ("learnt_plot", "paper_sum", "paper_plot", "paper_place", "paper_time")
    ),
    near_kinds=("book", "place", "year"),
    samples=(
        Sample("books", SAMPLE, DEMO, gives_way_to=("books", "films", "novels")),
        Sample("novels", SAMPLE.with_name("the-lock-keepers-ledger.txt"), STORY, gives_way_to=("novels",)),
    ),
    commands="loregraph.cli.books",
    routes="loregraph.web.routes.books",
    migrations={2: to_format_2},
)
