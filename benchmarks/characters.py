"""Finding a novel's characters, speakers and lovers, against a parse of its text by spaCy.

    python benchmarks/characters.py DIR

DIR has gutenberg.tar.xz. Both use the same spaCy model, in one process, with the models loaded beforehand.
To show how time grows with length, the novels are then joined into one text.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from loregraph.analytics.characters.finding import find_prose
from loregraph.analytics.passages.index import DividedText
from loregraph.analytics.plays.analysis import analyse_novel
from loregraph.analytics.text.language import COMPONENTS, load_spacy
from loregraph.graph.records.books import Novel
from loregraph.loaders.books.novels import read_novels

EVERY = 4  # of the novels, one in so many is timed


def seconds(read: Callable[[str], object], text: str) -> float:
    started = time.perf_counter()
    read(text)
    return time.perf_counter() - started


def ours(text: str) -> object:
    return analyse_novel(find_prose(DividedText(text)))


def spacys(text: str) -> object:
    nlp = load_spacy([name for name in COMPONENTS if name != "senter"])
    return sum(map(len, nlp.pipe(text.split("\n\n"))))


def main(folder: Path) -> None:
    novels = [each for each in read_novels(folder / "gutenberg.tar.xz") if isinstance(each, Novel)][::EVERY]
    for read in (ours, spacys):
        read(novels[0].text[:20_000])
    times = [(seconds(ours, novel.text), seconds(spacys, novel.text)) for novel in novels]
    for novel, (own, peer) in zip(novels, times, strict=True):
        print(f"{novel.title[:40]}: loregraph {own:.1f} s, spaCy {peer:.1f} s, ratio {own / peer:.2f}")
    own, peer = map(sum, zip(*times, strict=True))
    joined = seconds(ours, "\n\n".join(novel.text for novel in novels))
    print(f"all: ratio {own / peer:.2f}. Joined into one text, they take {joined / own:.2f} times as long.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
