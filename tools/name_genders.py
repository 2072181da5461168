"""List the given names that are mostly a woman's or a man's: python tools/name_genders.py FILE

FILE holds plot summaries. A name's gender is that of the possessive pronouns that follow it.
"""

import re
import sys
from collections import Counter, defaultdict

from loregraph.analytics.characters.english import NAME_GENDERS
from loregraph.graph.records.books import Plot
from loregraph.loaders.books.sources import read_plots

FOLLOWED = re.compile(r"(?<=[a-z,] )([A-Z][a-z]+)(?: [A-Z][a-z]+)?,?(?: [a-z]+,?){1,6}? (his|her) [a-z]")
LEAST_COUNT, LEAST_SHARE = 4, 0.7


def main(path: str) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for plot in (each for each in read_plots(path) if isinstance(each, Plot)):
        # A name counts once a plot, so that one character does not decide.
        own: dict[str, Counter[str]] = defaultdict(Counter)
        for name, pronoun in FOLLOWED.findall(plot.text):
            own[name.lower()][pronoun] += 1
        for name, pronouns in own.items():
            counts[name][pronouns.most_common(1)[0][0]] += 1
    rows = (
        f"{name}\t{gender}\n"
        for name, own in sorted(counts.items())
        for pronoun, gender in (("her", "female"), ("his", "male"))
        if own.total() >= LEAST_COUNT and own[pronoun] >= LEAST_SHARE * own.total()
    )
    NAME_GENDERS.write_text("".join(rows), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
