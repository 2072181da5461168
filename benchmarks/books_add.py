"""What adding one book costs in a large store, against a store a tenth its size.

    python benchmarks/books_add.py --data DIR [--store DIR]

Both stores are filled from booksummaries.txt.xz. The large one may be given, which saves its load.

A round loads a new file of one book and asks `books similar` for it, in a running process or from the shell.
It counts the CPU time of the client and of Neo4j, and reports the median round after a warm-up.
"""

import argparse
import csv
import statistics
import subprocess
import tempfile
import uuid
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import psutil
from metering import COMMAND, running_store

from loregraph.api import Loregraph
from loregraph.graph.records.books import Plot
from loregraph.loaders.books.sources import read_plots

CORPUS = "benchmark-added"
SUMMARY = "In 1851 an orphan leaves London on a whaling ship, survives a mutiny and finds a home in Japan."


def in_process(loregraph: Loregraph, path: Path) -> None:
    loregraph.load("books", path, corpus=CORPUS)
    assert loregraph.books.similar(path.stem)


def from_shell(loregraph: Loregraph, path: Path) -> None:
    for words in (["load", "books", path, "--corpus", CORPUS], ["books", "similar", path.stem]):
        subprocess.run(
            [*COMMAND, *words, "--store", loregraph.store.location], check=True, capture_output=True
        )


def one_round(loregraph: Loregraph, add: Callable[[Loregraph, Path], None], folder: Path) -> float:
    name = uuid.uuid4().hex
    (path := folder / f"{name}.csv").write_text(f'id,title,summary\n{name},{name},"{SUMMARY}"')
    processes = (psutil.Process(), psutil.Process(loregraph.status().pid))

    def seconds() -> float:
        return sum(sum(process.cpu_times()[:4]) for process in processes)

    before = seconds()
    add(loregraph, path)
    return seconds() - before


def fill(small: Loregraph, large: Loregraph, data: Path, folder: Path) -> None:
    books = data / "booksummaries.txt.xz"
    tenth = [plot for plot in read_plots(books) if isinstance(plot, Plot)][::10]
    with (path := folder / "tenth.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [(p.key, p.title, "; ".join(p.authors), "; ".join(p.genres), p.text) for p in tenth]
        csv.writer(file).writerows([("id", "title", "author", "genres", "summary"), *rows])
    small.load("books", path)
    large.load("books", books)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of booksummaries.txt.xz")
    parser.add_argument("--store", type=Path, help="the large store")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        paths = folder / "small", arguments.store or folder / "large"
        stores = [stack.enter_context(running_store(path)) for path in paths]
        fill(stores[0], stores[1], arguments.data, folder)
        sizes = [store.cypher("MATCH (book:Book) RETURN count(book)").rows[0][0] for store in stores]
        for name, add, warm_up, rounds in (("in a process", in_process, 10, 9), ("shell", from_shell, 0, 3)):
            costs = [[one_round(store, add, folder) for store in stores] for _ in range(warm_up + rounds)]
            small, large = map(statistics.median, zip(*costs[warm_up:], strict=True))
            print(
                f"{name}: {small:.2f} CPU seconds with {sizes[0]:,} books, {large:.2f} with {sizes[1]:,}, "
                f"ratio {large / small:.2f}",
                flush=True,
            )
        stores[1].remove(CORPUS)


if __name__ == "__main__":
    main()
