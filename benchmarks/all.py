"""Every benchmark, each beside its peer, one after another. It takes about two hours on two cores.

    python benchmarks/all.py DATA [--only NAME...] [--store DIR]

DATA holds a folder for each system. It needs `pip install ".[benchmarks,spark]" txtai`. The store, which
those that ask questions share, is filled with all the corpora; give --store to keep it for the next run.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from concepts_expand import load as load_knowledge_bases
from metering import COMMAND, running_store

from loregraph.api import Loregraph

HERE = Path(__file__).parent
CORPORA = {
    "books": ["books/booksummaries.txt.xz"],
    "films": ["books/wiki_movie_plots_british.csv.xz"],
    "years": ["books/year_events.tsv.xz"],
    "plays": ["plays/*.tar.xz"],
    "drugs": ["drugs/ddi2013.tar.xz", "drugs/drugbank*", "drugs/spl*"],
    "texts": [
        "style/c50.tar.xz",
        "style/scaledata.tar.xz",
        "style/sst*",
        "style/blogs-960*",
        "style/federalist*",
    ],
}
QUESTIONS = ("books_query", "concepts_expand", "named_queries", "clients")  # these need the full store


def fill(store: Path, data: Path) -> None:
    """The books are there already if `books_load` has run, and are then only checked."""
    for kind, patterns in CORPORA.items():
        paths = [path for pattern in patterns for path in sorted(data.glob(pattern))]
        subprocess.run([*COMMAND, "load", kind, *paths, "--store", store], check=True)
    with Loregraph(store) as loregraph:
        load_knowledge_bases(loregraph, data / "concepts")
        loregraph.style.train("reporters", corpus="c50")


def benchmarks(data: Path, store: Path, is_empty: bool = True) -> dict[str, list[str | Path]]:
    """A store that an earlier run has filled would leave `books_load` nothing to load."""
    books = ["--data", data / "books", *(["--store", store] if is_empty else [])]
    return {
        "books_load": books,
        "books_add": books,
        "concepts_load": [data / "concepts"],
        "passages": [data / "novels"],
        "characters": [data / "novels"],
        "plays": [data / "plays"],
        "drugs_add": ["--data", data / "drugs"],
        "drugs_speed": ["--data", data / "drugs"],
        "style_counting": [data / "style" / "c50.tar.xz"],
        "style_spark": [data / "style" / "blogs-960.tar.xz"],
        "scale": [data],
        "waits": [],
        "books_query": ["--store", store],
        "concepts_expand": [data / "concepts", "--store", store, "--loaded"],
        "named_queries": [data, "--store", store],
        "clients": ["--store", store],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=benchmarks(Path(), Path()))
    parser.add_argument("--store", type=Path)
    arguments = parser.parse_args()
    failed, filled = [], False
    with (
        tempfile.TemporaryDirectory() as scratch,
        running_store(store := arguments.store or Path(scratch)) as loregraph,
    ):
        for name, options in benchmarks(arguments.data, store, is_empty=not loregraph.corpora()).items():
            if name in (arguments.only or [name]):
                if name in QUESTIONS and not filled:
                    fill(store, arguments.data)
                    filled = True
                print(f"\n## {name}", flush=True)
                if subprocess.call([sys.executable, HERE / f"{name}.py", *options]):
                    failed.append(name)
    if failed:
        print("Failed:", *failed, file=sys.stderr)
    return len(failed)


if __name__ == "__main__":
    sys.exit(main())
