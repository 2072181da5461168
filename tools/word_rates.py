"""Remake the table of each stem's usual rate in novels and in plays: python tools/word_rates.py DATA

DATA has the folders novels and plays. The work that uses a stem most is left out of its mean, so that no
work's own subject counts as usual.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from loregraph.analytics.books import keyness
from loregraph.graph.records.plays import Play
from loregraph.loaders.books.gold import evaluation_novels
from loregraph.loaders.plays.sources import read_plays

TABLE = Path(keyness.__file__).parent / "data" / "word_rates.tsv"
LEAST = 4  # uses per million words


def rates(texts: Iterable[str]) -> dict[str, int]:
    counted, found = [keyness.stem_counts(text) for text in texts], defaultdict(list)
    for counts, _, total in counted:
        for stem, count in counts.items():
            found[stem].append(1e6 * count / total)
    return defaultdict(
        int, {stem: round((sum(own) - max(own)) / (len(counted) - 1)) for stem, own in found.items()}
    )


def main(data: Path) -> None:
    plays = (
        p
        for name in ("shakespeare-dracor", "gutenberg-plays")
        for p in read_plays(data / "plays" / f"{name}.tar.xz")
    )
    prose = rates(novel.text for novel in evaluation_novels(data / "novels").values())
    speech = rates(
        " ".join(said.text for said in play.speeches()) for play in plays if isinstance(play, Play)
    )
    kept = [stem for stem in sorted({*prose, *speech}) if max(prose[stem], speech[stem] / 3) >= LEAST]
    lines = ["stem\tin_novels\tin_plays", *(f"{stem}\t{prose[stem]}\t{speech[stem]}" for stem in kept)]
    TABLE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
