"""Load time, memory and query time at once and ten times the evaluation data.

    python benchmarks/scale.py DATA [--only books|plays|triples] [--times 1 10] [--keep DIR]

DATA holds the folders books, plays and concepts. Each size gets a new store. Books and triples are copied
under new names into one file; the books' vectors and settings are synthetic, since enrichment costs the same
for every book. The plays are loaded once more, as another corpus, for each copy.
"""

import argparse
import csv
import lzma
import statistics
import sys
import tarfile
import tempfile
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from unittest import mock

import numpy as np
from metering import COMMAND, Cost, metered, running_store

from loregraph.analytics.books import enrichers
from loregraph.analytics.books.evidence import Story
from loregraph.analytics.books.gazetteer import load_gazetteer
from loregraph.analytics.enrichers import WorkText
from loregraph.analytics.text.encoder import EncoderModel
from loregraph.api import Loregraph
from loregraph.cli.main import main as loregraph_main
from loregraph.graph.records.books import PlaceLink, Plot, TimeLink
from loregraph.loaders.books.sources import read_plots

PLACES = "London Paris Rome Berlin Moscow Cairo Tokyo Beijing Delhi Sydney Chicago Toronto Lima Kenya".split()
LATENT = 24  # real plot vectors also lie near a space of few dimensions
PLAYS = ("french-dracor", "french-theatre-classique", "german-dracor")
Questions = dict[str, Callable[[], object]]


def synthetic_vectors(encoder: EncoderModel, works: Sequence[WorkText]) -> list[enrichers.PlotVector]:
    basis = np.random.default_rng(0).normal(size=(LATENT, encoder.dimensions)).astype(np.float32)
    vectors = (_chance(work).normal(size=LATENT).astype(np.float32) @ basis for work in works)
    return [enrichers.PlotVector(vector / np.linalg.norm(vector)) for vector in vectors]


def synthetic_settings(works: Sequence[Story]) -> list[enrichers.WorkSetting]:
    places, settings = [load_gazetteer().find(name) for name in PLACES], []
    for chance in map(_chance, works):
        year = int(chance.integers(1500, 2020))
        where = tuple(PlaceLink(places[n], 0.4, "") for n in chance.choice(len(places), 2, replace=False))
        settings.append((where, (TimeLink(year, year, 0.5, ""),)))
    return settings


def _chance(work: WorkText | Story) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(work.title.encode()))


def books(lg: Loregraph, data: Path, times: int, scratch: Path) -> tuple[Cost, Questions]:
    plots = [plot for plot in read_plots(data / "books" / "booksummaries.txt.xz") if isinstance(plot, Plot)]
    with (path := scratch / "books.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["id", "title", "author", "genres", "summary"])
        for mark in ["", *(f" {n}" for n in range(1, times))]:
            for p in plots:
                authors = "; ".join(name + mark for name in p.authors)
                table.writerow([p.key + mark, p.title + mark, authors, "; ".join(p.genres), p.text])
    cost = metered(lg, [sys.executable, __file__, "load", "books", path])
    return cost, {
        "books similar": lambda: lg.books.similar("Oliver Twist", place="China"),
        "search": lambda: lg.search("a dog survives in the frozen north"),
        "query set-in": lambda: lg.query("set-in", {"place": "Japan"}),
    }


def plays(lg: Loregraph, data: Path, times: int, scratch: Path) -> tuple[Cost, Questions]:
    for name in PLAYS:
        with tarfile.open(data / "plays" / f"{name}.tar.xz") as archive:
            archive.extractall(scratch / "plays" / name, filter="data")
    load = [*COMMAND, "load", "plays", scratch / "plays", "--corpus"]
    cost = sum((metered(lg, [*load, f"copy{n}"]) for n in range(times)), Cost())
    [[play]] = lg.cypher("MATCH (p:Play {corpus: 'copy0', speakers: 12}) RETURN min(p.id)").rows
    return cost, {
        "plays network": lambda: lg.plays.network(play),
        "search": lambda: lg.search("amour jalousie"),
        "query densest-plays": lambda: lg.query("densest-plays"),
    }


def triples(lg: Loregraph, data: Path, times: int, scratch: Path) -> tuple[Cost, Questions]:
    def renamed(name: str, mark: str) -> str:
        return name if name.startswith("wordnet_") else name + mark

    sample = lzma.decompress((data / "concepts" / "yago_sample.tsv.xz").read_bytes()).decode()
    facts = [line.split("\t") for line in sample.split("\n") if line]
    with (path := scratch / "facts.tsv").open("w", encoding="utf-8") as file:
        for mark in ["", *(str(n) for n in range(1, times))]:
            file.writelines(f"{renamed(s, mark)}\t{p}\t{renamed(o, mark)}\n" for s, p, o in facts)
    lg.load("wordnet", data / "concepts" / "wordnet.zip", embed=False)
    return metered(lg, [*COMMAND, "load", "yago", path]), {
        "concepts label": lambda: lg.concepts.label(["Paris", "Berlin", "Madrid"]),
        "concepts expand": lambda: lg.concepts.expand("A cat is chasing a mouse in Amsterdam"),
    }


def seconds(question: Callable[[], object]) -> float:
    started = time.perf_counter()
    question()
    return time.perf_counter() - started


def main() -> None:
    parts = {part.__name__: part for part in (books, plays, triples)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--keep", type=Path, help="a folder to leave the stores in")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        for times in arguments.times:
            with (
                tempfile.TemporaryDirectory() as scratch,
                running_store((arguments.keep or Path(scratch)) / f"{name}-{times}") as lg,
            ):
                cost, questions = parts[name](lg, arguments.data, times, Path(scratch))
                size = sum(corpus.records for corpus in lg.corpora() if corpus.kind != "wordnet")
                print(f"{size:,} {name}: {cost.wall:.0f} s, {cost.cpu:.0f} CPU s, {cost.peak / 1e9:.2f} GB")
                for label, question in questions.items():
                    first, *rest = (seconds(question) for _ in range(10))
                    print(f"  {label}: first {first:.1f} s, then {statistics.median(rest):.3f} s", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["load"]:
        with mock.patch.multiple(enrichers, plot_vectors=synthetic_vectors, find_settings=synthetic_settings):
            loregraph_main()
    else:
        main()
