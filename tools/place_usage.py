"""Remake the table of how English uses each place's name: python tools/place_usage.py booksummaries.txt

Usage is counted in the summaries that are not held out, and looked up in WordNet. Because of this table,
finding places needs neither the summaries nor WordNet.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from loregraph.analytics.books.gazetteer import Sense, load_gazetteer
from loregraph.analytics.books.place_names import FAMOUS, LOCATIVE, scan
from loregraph.analytics.books.settings_evaluation import is_held_out
from loregraph.analytics.text.wordnet import open_wordnet
from loregraph.graph.records.books import Plot
from loregraph.loaders.books.sources import read_plots

TABLE = Path(__file__).parents[1] / "analytics" / "books" / "data" / "usage.tsv"
COLUMNS = ("name", "texts", "as_person", "as_place", "other_meaning", "known_in", "usual_in")
LEAST_TEXTS = 3  # fewer say too little about a name


def in_wordnet(words: tuple[str, ...], senses: list[Sense]) -> tuple[bool, set[str]]:
    """Whether the name also means something that is no place, and in which countries WordNet has it."""
    other, countries = False, set()
    for synset in open_wordnet().synsets("_".join(words)):
        if not (synset.instance_hypernyms() and synset.lexname() == "noun.location"):
            other = True
            continue
        wholes = (synset, *synset.closure(lambda part: part.part_holonyms()))
        names = {name.replace("_", " ") for whole in wholes for name in whole.lemma_names()}
        countries |= {sense.place.country.name for sense in senses if sense.place.country.name in names}
        countries |= {s.place.country.name for s in senses if s.place.parent and s.place.kind == "city"
                      and s.place.parent.name in names}  # fmt: skip
    return other, countries


def main(path: Path) -> None:
    gazetteer = load_gazetteer()
    counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    beside: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for plot in read_plots(path):
        if not isinstance(plot, Plot) or is_held_out(plot):
            continue
        mentions = list(scan(plot.text, gazetteer))
        famous = {m.words: m.sense.place.country.name for m in mentions if m.sense.prominence >= FAMOUS}
        for words in {mention.words for mention in mentions}:
            own = [mention for mention in mentions if mention.words == words]
            counts[words]["texts"] += 1
            counts[words]["person"] += sum(mention.personal for mention in own) / len(own)
            counts[words]["place"] += sum(mention.before in LOCATIVE for mention in own) / len(own)
            beside[words].update({country for name, country in famous.items() if name != words})
    lines = ["\t".join(COLUMNS)]
    for words in sorted(gazetteer.names()):
        senses = gazetteer.senses(words)
        count = counts[words] if counts[words]["texts"] >= LEAST_TEXTS else Counter()
        other, known = in_wordnet(words, senses)
        rivals = sorted(known or {sense.place.country.name for sense in senses})
        usual = max(rivals, key=beside[words].__getitem__)
        usual *= len(rivals) > 1 and beside[words][usual] >= LEAST_TEXTS
        if (count["texts"] or other or known) and not senses[0].adjective:
            numbers = (count["texts"], round(count["person"]), round(count["place"]), int(other))
            lines.append("\t".join((" ".join(words), *map(str, numbers), "|".join(sorted(known)), usual)))
    TABLE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
