"""`eval concepts`: a folder's gold sets, scored on its knowledge bases in a temporary store."""

import tempfile
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from ...analytics.concepts.evaluation import measure_labels, measure_senses, measure_subjects, measure_tags
from ...analytics.concepts.paper_experiment import measure_grid
from ...analytics.concepts.stored import open_knowledge
from ...graph import Store
from ...graph.errors import InputError
from ...graph.progress import log
from ...graph.records import Measure
from ...loaders.concepts.gold import read_categories, read_sense_corpora, read_tagged
from ...loaders.concepts.subject_labels import read_labelled_works
from ...loaders.files import plain_name, walk
from ...queries import cypher
from ..migrations import migrate
from ..pipeline import Pipeline
from ..system import LoadOptions, System, shape_of

T = TypeVar("T")

KNOWLEDGE_BASES = (("conceptnet", "conceptnet*"), ("conceptnet", "omcs*"), ("yago", "yago*"))
THESAURUS = "unesco-thesaurus"
KINDS_OF_WORK = {"summaries and blurbs": ("summary", "blurb"), "whole works": ("novel", "play")}
GOLD = ("wsd*", "battig*", "tags_*")


def evaluate(systems: Sequence[System], data: Path) -> list[Measure]:
    data = data / "concepts" if (data / "concepts").is_dir() else data
    if not any(any(data.glob(pattern)) for pattern in GOLD):
        raise InputError(f"{data} holds no gold set for concepts. Give a folder with {', '.join(GOLD)}.")
    with tempfile.TemporaryDirectory(prefix="loregraph-") as folder:
        scratch = Store(Path(folder) / "store", None, False, partial(migrate, systems), shape_of(systems))
        try:
            load_knowledge_bases(Pipeline(scratch, systems), data)
            return list(measures(scratch, data))
        finally:
            scratch.close()
            assert scratch.server
            scratch.server.stop()


def load_knowledge_bases(pipeline: Pipeline, data: Path) -> None:
    """Load the folder's knowledge bases. Only the last load links them, so that this is done once."""
    for kind, pattern in KNOWLEDGE_BASES:
        for path in sorted(data.glob(pattern)):
            log.info("Loading %s", path.name)
            pipeline.load(kind, [path], kind, LoadOptions(enrich=False))
    for archive in data.glob("rdf_samples*"):  # the others are samples of syntax, and hold little knowledge
        with tempfile.TemporaryDirectory() as folder:
            for file in walk(archive, [".ttl"]):
                if file.stem == THESAURUS:
                    (copy := Path(folder) / f"{THESAURUS}.ttl").write_bytes(file.data())
                    pipeline.load("rdf", [copy], None, LoadOptions(enrich=False))
    pipeline.load("wordnet", sorted(data.glob("wordnet*"))[:1], None, LoadOptions(embed=False))


def measures(store: Store, data: Path) -> Iterator[Measure]:
    knowledge = open_knowledge(store, store.state())
    for path in sorted(data.glob("wsd*")):
        log.info("Choosing senses in %s", path.name)
        synsets = dict(store.read(cypher("concepts/_sense_keys"))[0]["senses"])
        yield from measure_senses(knowledge, read_sense_corpora(path), synsets)
    for path in sorted(data.glob("battig*")):
        yield from measure_labels(knowledge, _two_or_more(read_categories(path), path))
    labelled = list(read_labelled_works(data.absolute().parent, "test"))
    for name, kinds in KINDS_OF_WORK.items():
        if works := [work for work in labelled if work.kind in kinds]:
            yield from measure_subjects(knowledge, name, works)
    tagged = {
        plain_name(path).removeprefix("tags_"): _two_or_more(list(read_tagged(path)), path)
        for path in sorted(data.glob("tags_*"))
    }
    for measure in (measure_tags, measure_grid):
        for name, items in tagged.items():
            yield from measure(knowledge, name, items)


def _two_or_more(items: list[T], path: Path) -> list[T]:
    if len(items) < 2:
        raise InputError(f"{path} has no odd-numbered entry, and only those are scored. Give at least two.")
    return items
