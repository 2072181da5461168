"""Loading the YAGO sample and the UNESCO thesaurus, against rdflib-neo4j on the same server.

    python benchmarks/concepts_load.py DATA [--runs 1] [--store DIR]

After a warm-up, the peer reads a file into an empty database, and then Loregraph does. rdflib-neo4j cannot
read YAGO's TSV, so both get it as N-Triples. The thesaurus, being small, gets thrice the runs.
YAGO's `type` is given as an ordinary predicate: rdflib-neo4j would make a label of each of the 39,000 classes
of an rdf:type, with a query for each, and take many times as long.
Loregraph's load ends by building the cache that questions use, which the peer has nothing like. That is
timed apart.
The store is emptied: give none that you want to keep.
"""

import argparse
import logging
import re
import statistics
import tarfile
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from rdflib import Graph
from rdflib_neo4j import HANDLE_MULTIVAL_STRATEGY, HANDLE_VOCAB_URI_STRATEGY, Neo4jStore, Neo4jStoreConfig

from loregraph.analytics.concepts.lexicon import gloss_text
from loregraph.analytics.concepts.linking import link_concepts
from loregraph.analytics.concepts.stored import open_lexicon
from loregraph.analytics.text.encoder import MINILM, load_encoder
from loregraph.api import Loregraph
from loregraph.api.aggregates import refresh_after
from loregraph.api.concepts import SYSTEM
from loregraph.api.export.rdf import write_rdf
from loregraph.graph import Writer
from loregraph.graph.records.triples import RDF
from loregraph.graph.server import USER
from loregraph.loaders.concepts.names import YAGO_BASE, resource_iri
from loregraph.loaders.concepts.yago import read_yago

EMPTY = "MATCH (n) WHERE NOT (n:Store OR n:Lock) CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
PEER_CONSTRAINT = "CREATE CONSTRAINT n10s_unique_uri IF NOT EXISTS FOR (r:Resource) REQUIRE r.uri IS UNIQUE"
GLOSSES = 500
WARM_UPS = 1


class Cost(NamedTuple):
    """Seconds on the clock, and of processor time in Python and in Neo4j, which other work disturbs less."""

    wall: float
    processor: float

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.processor:.1f} s of processor time)"


def cost(loregraph: Loregraph, work: Callable[[], object]) -> Cost:
    server = loregraph.store.server.process()

    def now() -> tuple[float, float]:
        return time.perf_counter(), time.process_time() + sum(server.cpu_times()[:2])

    before = now()
    work()
    return Cost(*(end - start for start, end in zip(before, now(), strict=True)))


def peer_load(loregraph: Loregraph, path: Path) -> None:
    """With batching, and keeping repeated values as Loregraph does."""
    server = loregraph.store.server
    login = {
        "uri": server.uri(),
        "database": "neo4j",
        "user": USER,
        "pwd": server.password_file.read_text().strip(),
    }
    config = Neo4jStoreConfig(
        auth_data=login,
        batching=True,
        handle_vocab_uri_strategy=HANDLE_VOCAB_URI_STRATEGY.IGNORE,
        handle_multival_strategy=HANDLE_MULTIVAL_STRATEGY.ARRAY,
    )
    with redirect_stdout(None):
        graph = Graph(store=Neo4jStore(config=config))
        graph.parse(path)
        graph.close(True)


def _iri(identifier: str) -> str:
    """rdflib takes no kind of space in an IRI, and a few of YAGO's names have an ideographic one."""
    return re.sub(r"\s", lambda space: quote(space[0]), resource_iri(identifier))


def inputs(data: Path, folder: Path) -> dict[str, Path]:
    with tarfile.open(data / "rdf_samples.tar.xz") as archive:
        archive.extract("unesco-thesaurus.ttl", folder, filter="data")
    triples = (
        triple._replace(
            predicate=YAGO_BASE + "type" if triple.predicate == RDF + "type" else triple.predicate,
            subject=_iri(triple.subject),
            object=triple.object if triple.tag else _iri(triple.object),
        )
        for triple in read_yago(data / "yago_sample.tsv.xz", lambda *_: 0)
    )
    with (folder / "yago.nt").open("wb") as stream:
        write_rdf(triples, "ntriples", stream)
    return {"rdf": folder / "unesco-thesaurus.ttl", "yago": folder / "yago.nt"}


def compare(loregraph: Loregraph, kind: str, path: Path, runs: int) -> list[Cost]:
    """The medians of the peer's load, of Loregraph's, and of building Loregraph's cache."""
    steps = (
        lambda: peer_load(loregraph, path),
        lambda: loregraph.load(kind, path, enrich=False),
        lambda: refresh_after(loregraph.store, loregraph.pipeline.aggregates, kind),
    )
    rounds = []
    for _ in range(runs):
        loregraph.cypher(EMPTY, write=True, timeout=3600)
        rounds.append([cost(loregraph, step) for step in steps])
    return [Cost(*map(statistics.median, zip(*step, strict=True))) for step in zip(*rounds, strict=True)]


def link_and_embed(loregraph: Loregraph) -> None:
    """Add WordNet to what is loaded."""
    concepts = loregraph.concepts

    def link(writer: Writer, corpus: str) -> None:
        print("Linking to WordNet:", cost(loregraph, lambda: link_concepts(writer, corpus)))

    loregraph.pipeline.systems = [replace(SYSTEM, link=link)]
    print(
        "Loading WordNet, linking included:", cost(loregraph, lambda: loregraph.load("wordnet", embed=False))
    )
    print("The first question:", cost(loregraph, lambda: concepts.label(["Paris", "Rome"], method="paper")))
    lexicon, encoder = open_lexicon(loregraph.store, loregraph.store.state()), load_encoder(MINILM)
    sample = range(0, len(lexicon), len(lexicon) // GLOSSES)
    texts = [gloss_text(lexicon.lemmas[synset], lexicon.glosses[synset]) for synset in sample]
    start = time.thread_time()
    encoder.encode(texts)
    each = (time.thread_time() - start) / len(texts)
    print(f"Embedding: {1000 * each:.1f} ms a gloss, {each * len(lexicon) / 60:.1f} core-minutes in all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--store", type=Path)
    arguments = parser.parse_args()
    logging.getLogger("neo4j").setLevel(logging.ERROR)
    with (
        tempfile.TemporaryDirectory() as folder,
        Loregraph(arguments.store or Path(folder) / "store") as loregraph,
    ):
        try:
            files = inputs(arguments.data, Path(folder))
            with Writer(loregraph.store, create=True) as writer:
                writer.change_index(PEER_CONSTRAINT)
            compare(loregraph, "rdf", files["rdf"], WARM_UPS)
            for (kind, path), runs in zip(files.items(), (3 * arguments.runs, arguments.runs), strict=True):
                theirs, ours, cache = compare(loregraph, kind, path, runs)
                ratios = f"{theirs.wall / ours.wall:.1f} × ({theirs.processor / ours.processor:.1f} ×)"
                print(f"{path.name}: {ours}, rdflib-neo4j {theirs}: {ratios}")
                whole = theirs.wall / (ours.wall + cache.wall)
                print(f"  the cache: {cache}; with it, {whole:.1f} ×", flush=True)
            link_and_embed(loregraph)
        finally:
            if not arguments.store:
                loregraph.stop()


if __name__ == "__main__":
    main()
