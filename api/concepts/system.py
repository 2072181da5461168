"""What the concepts system is made of."""

from functools import partial
from pathlib import Path
from typing import Any

from ... import loaders
from ...analytics.concepts.enrichers import Subjects
from ...analytics.concepts.linking import link_concepts
from ...analytics.concepts.migrations import to_format_2
from ...analytics.concepts.publishing import store_words
from ...analytics.concepts.stored import MEANINGS, cache_lexicon
from ...analytics.text.wordnet import wordnet_folder
from ...graph.load import LoadReport, Sink
from ...graph.records.concepts import DEMO_WORDNET, KINDS, RESOURCE, SYNSET, TERM, YAGO
from ...graph.shape import Label, LinkType
from ...loaders.concepts.export import stored_triples
from ...loaders.concepts.names import name_in_id, name_of_term
from ..aggregates import Aggregate
from ..system import Kind, Load, Sample, Statements, System
from .inputs import checked_columns
from .questions import Concepts

SAMPLES = Path(loaders.__file__).parent / "concepts" / "data"
FACT_KINDS = ("conceptnet", "yago", "rdf")
STATEMENT = "relation predicate weight denied kb start_sense end_sense source bundle"
STATEMENTS = Statements("concepts/_export_rows", "concepts/_export_links")
TRIPLES = Statements(STATEMENTS.rows, STATEMENTS.links, stored_triples)


def _sink(kind: str) -> Sink[Any]:
    from ...loaders.concepts.sink import SINKS

    return SINKS[kind]()


def _load_facts(job: Load) -> LoadReport:
    from ...loaders.concepts.loading import load_statements
    from ...loaders.concepts.sources import spool_statements

    fill = partial(spool_statements, job.source.kind, job.path, checked_columns(job), job.options.encoding)
    return load_statements(job.store, job.source, fill, job.follow_up, job.options.mode)


def _load_wordnet(job: Load) -> LoadReport:
    from ...analytics.concepts.glosses import embed_glosses
    from ...loaders.concepts.loading import load_wordnet

    checked_columns(job)
    store, mode = job.store, job.options.mode
    report = load_wordnet(store, job.source, job.path, job.follow_up, mode, job.remove, cache_lexicon)
    if job.options.embed and not mode.dry_run:
        embed_glosses(store)
    return report


SYSTEM = System(
    name="concepts",
    questions=Concepts,
    kinds=(
        Kind(
            "wordnet",
            partial(_sink, "wordnet"),
            load=_load_wordnet,
            sweeps=("concepts/_sweep_synsets",),
            builtin=wordnet_folder,
            statements=STATEMENTS,
        ),
        *(
            Kind(
                kind,
                partial(_sink, kind),
                load=_load_facts,
                sweeps=("concepts/_sweep_unstated",),
                statements=STATEMENTS if kind == "conceptnet" else TRIPLES,
            )
            for kind in FACT_KINDS
        ),
    ),
    labels=(
        Label(
            "Synset",
            "key pos offset lexname gloss lemmas senses ranks counts forms embedded vector",
            findable=True,
            vocabulary=True,
            synonyms="lemmas",
            bookkeeping=("embedded",),
        ),
        Label(
            "Term",
            "language",
            findable=True,
            vocabulary=True,
            find="concepts/_explorer_terms",
            name_of=name_of_term,
        ),
        Label("Entity", "offset", findable=True, vocabulary=True, name_of=name_in_id),
        Label("Concept"),
        Label("Literals", "rank title plain labels predicates values tags", internal=True),
        Label("Bundle", "key size subjects kb", internal=True),
    ),
    link_types=(
        LinkType(
            "IS_A", STATEMENT, rank=-1, ends=("Concept", "Concept"), curated=lambda _: {"relation": "IsA"}
        ),
        LinkType("RELATED", STATEMENT, ends=("Concept", "Concept"), needs_relation="PartOf"),
        LinkType("HAS_LITERALS", "source bundle"),
        LinkType("ABOUT", "weight method words vocabulary", ends=("Work", "Concept")),
        LinkType("MEANS", "weight method", ends=("Term Entity Place Genre Author Drug Work", "Concept")),
    ),
    explorer=("cards", "facts", "links", "examples"),
    enrichers=(Subjects,),
    link=link_concepts,
    aggregates=(
        Aggregate(
            "concepts' words and hubs",
            store_words,
            KINDS,
            (MEANINGS,),
            "loregraph_word",
            (SYNSET, TERM, YAGO, RESOURCE),
        ),
    ),
    near_kinds=("concept",),
    samples=(
        Sample("conceptnet", SAMPLES / "commonsense.tsv", "demo-commonsense", gives_way_to=FACT_KINDS),
        Sample("yago", SAMPLES / "encyclopedic.tsv", "demo-encyclopedic", gives_way_to=FACT_KINDS),
        Sample("rdf", SAMPLES / "subjects.ttl", "demo-subjects", gives_way_to=FACT_KINDS),
        # Last, so that the others are linked to it only once.
        Sample("wordnet", None, DEMO_WORDNET, invented=False),
    ),
    commands="loregraph.cli.concepts",
    routes="loregraph.web.routes.concepts",
    migrations={2: to_format_2},
)
