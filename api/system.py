"""How a system declares itself: its kinds, labels, enrichers, sweeps, samples and commands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..analytics.enrichers import AnyEnricher
from ..graph import Store, Writer
from ..graph.load import FollowUp, LoadReport, Mode, Record, Sink, load
from ..graph.names import author_id, genre_id
from ..graph.records import Skipped
from ..graph.records.triples import Triple
from ..graph.shape import Label, LinkType, Shape
from ..graph.sources import Source
from ..loaders.works import named_maker
from .aggregates import Aggregate


@dataclass(frozen=True, slots=True)
class LoadOptions:
    """How to read a source. `columns` maps a field to the name of its column."""

    encoding: str = "utf-8"
    columns: Mapping[str, str] = field(default_factory=dict)
    embed: bool = True  # whether a knowledge base's glosses get their vectors now, rather than on demand
    spark: str | None = None  # the master of the cluster that runs the enrichers
    enrich: bool = True
    mode: Mode = field(default_factory=Mode)


@dataclass(frozen=True, slots=True)
class Load:
    """One source on its way into a store. `remove` removes a corpus that it takes the place of."""

    store: Store
    source: Source
    path: Path
    options: LoadOptions
    follow_up: FollowUp
    remove: Callable[[str], object]

    def run(self, read: Callable[[], Iterable[Record | Skipped]], sink: Sink[Any]) -> LoadReport:
        """Run the load protocol. `read` is called twice, and must yield the same both times."""
        return load(self.store, self.source, read, sink, self.follow_up, self.options.mode)


@dataclass(frozen=True, slots=True)
class Statements:
    """How a knowledge base is exported. The queries take the place of `export/_rows` and `export/_links`."""

    rows: str
    links: str
    triples: Callable[[Store, str], Iterable[Triple]] | None = None  # of a corpus that was loaded as RDF


@dataclass(frozen=True, slots=True)
class Kind:
    """A KIND of `loregraph load`. Most give `read`; one that needs more than `Load.run` gives `load`."""

    name: str
    sink: Callable[[], Sink[Any]]
    read: Callable[[Path, LoadOptions], Iterable[Record | Skipped]] | None = None
    load: Callable[[Load], LoadReport] | None = None
    label: str | None = None  # the label that its works have beside `Work`, if it holds works
    enrichers: tuple[str, ...] = ()  # those that each load runs
    sweeps: tuple[str, ...] = ()  # like the system's, but too slow to run after other kinds' loads
    builtin: Callable[[], Path] | None = None  # the data of a kind that needs no file
    statements: Statements | None = None  # if it is a knowledge base


@dataclass(frozen=True, slots=True)
class Sample:
    """A bundled file that the demo loads. Its corpus starts with `demo-`.

    An invented sample is left out of answers once the user has data of a kind in `gives_way_to`. One that is
    not `invented` is real data that the user's own corpora may come to rely on.
    """

    kind: str
    path: Path | None
    corpus: str
    gives_way_to: tuple[str, ...] = ()
    invented: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class System:
    """All that shared code knows of a system. Every command imports this, so that must stay cheap."""

    name: str
    questions: Callable[[Any], Any]  # a subclass of `Questions`, which users meet as `Loregraph.<name>`
    kinds: tuple[Kind, ...] = ()
    labels: tuple[Label, ...] = ()
    link_types: tuple[LinkType, ...] = ()
    # What it adds to the explorer. Each is a query, `queries/<name>/_explorer_<part>.cypher`.
    explorer: tuple[Literal["cards", "facts", "links", "examples"], ...] = ()
    enrichers: tuple[type[AnyEnricher], ...] = ()
    # Queries that find what no source supports any more, for `Writer.sweep` to delete.
    sweeps: tuple[str, ...] = ()
    # Brings derived links up to date with a corpus that was loaded, enriched or removed. The writer's
    # topic is that corpus's kind.
    link: Callable[[Writer, str], None] | None = None
    # For `loregraph enrich`: mends derived links that were outdated from outside, or with True rebuilds them.
    # Unlike `link`, it may read the whole store.
    repair: Callable[[Writer, bool], None] | None = None
    aggregates: tuple[Aggregate, ...] = ()
    properties: tuple[str, ...] = ()  # those that it writes on shared labels, as "Work.paper_sum"
    near_kinds: tuple[str, ...] = ()
    samples: tuple[Sample, ...] = ()
    commands: str | None = None  # the module whose `app` has its commands
    routes: str | None = None  # the module whose `router(questions)` has its routes
    body_bytes: int | None = None  # of a request to those routes, where they take more than others
    # The step that brings its part of a store up to each format. One that was killed runs again.
    migrations: Mapping[int, Callable[[Writer], None]] = field(default_factory=dict)


# What the works of all systems share, and the store's own nodes.
SHARED_LABELS = (
    Label(
        "Author", "lookup", findable=True, sealed=True, mergeable=True, maker=named_maker("Author", author_id)
    ),
    Label(
        "Genre", "lookup", findable=True, sealed=True, mergeable=True, maker=named_maker("Genre", genre_id)
    ),
    Label("Corpus", "kind", findable=True, sealed=True),
    Label("Work", "key corpus title lookup byline year text series isbns"),
    Label("Passage", "text start end where vector"),
    Label("Source", "corpus kind path sha256 complete", sealed=True),
    Label("Model", "about"),
    Label("Correction", "verdict subject type relation object value note by at"),
    Label("Merged"),
    Label("Chunk", "number data", internal=True),
    *(Label(name, internal=True) for name in ("Store", "Lock", "Anchor", "Withheld")),
)
SHARED_LINK_TYPES = (
    LinkType("BY", "source method name lookup", rank=-5, ends=("Work", "Author"), listed_in="byline"),
    LinkType("HAS_GENRE", "source method name lookup score", rank=-1, ends=("Work", "Genre")),
    LinkType("PART_OF", "source", part="start"),
    LinkType("IN", "source", rank=1),
)


def shape_of(systems: Sequence[System], enrichers: Sequence[type[AnyEnricher]] = ()) -> Shape:
    """What these systems write, and these enrichers that belong to none."""
    labels = [*(label for system in systems for label in system.labels), *SHARED_LABELS]
    every = (*(enricher for system in systems for enricher in system.enrichers), *enrichers)
    written = [*(each for x in every for each in x.writes), *(each for x in systems for each in x.properties)]
    labels += [
        Label(label, property) for label, _, property in (x.partition(".") for x in written) if property
    ]
    return Shape(labels, [*(link for system in systems for link in system.link_types), *SHARED_LINK_TYPES])
