"""The named queries in plain Cypher, against the Python that they stand in for.

    python benchmarks/named_queries.py DATA --store DIR [--only books|concepts]

The store must hold the CMU summaries, and the knowledge bases of DATA/concepts. DATA has Battig's lists.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from loregraph.analytics.books.evaluation import is_odd
from loregraph.analytics.concepts.lexicon import word_key
from loregraph.analytics.concepts.stored import open_knowledge
from loregraph.api import Loregraph
from loregraph.loaders.concepts.gold import read_categories

BOOKS = 200
MEMBERS = 10  # of each of Battig's lists
GENRES = (
    "MATCH (book:Book)-[:HAS_GENRE {method: 'given'}]->(genre) RETURN book.id AS id, collect(genre.id) AS own"
)


def timed(ask: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    started = time.perf_counter()
    return ask(*arguments, **options), time.perf_counter() - started


def books(loregraph: Loregraph) -> None:
    """Genre precision is that of the first ten answers that have a genre, as in `eval books`."""
    genres = {row["id"]: set(row["own"]) for row in loregraph.store.read(GENRES)}
    asked = random.Random(0).sample(sorted(id for id in genres if is_odd(id.partition("/")[2])), BOOKS)
    rows = []
    for id in asked:
        default, own_time = timed(loregraph.books.similar, id, k=40)
        table, cypher_time = timed(loregraph.query, "similar-books", {"title": id, "k": 40})
        answers = [each.id for each in default], [row["id"] for row in table.objects()]
        precisions = [
            statistics.mean([bool(genres[id] & genres[other]) for other in own if other in genres][:10])
            for own in answers
        ]
        rows.append((len({*answers[0][:10]} & {*answers[1][:10]}), *precisions, own_time, cypher_time))
    shared, default, cypher, *times = zip(*rows, strict=True)
    print(
        f"similar-books shares {statistics.mean(shared):.1f} of 10 with the default. Genre precision "
        f"{statistics.mean(cypher):.3f} against {statistics.mean(default):.3f}, "
        f"ratio {sum(cypher) / sum(default):.3f}. Median times: Python "
        f"{1000 * statistics.median(times[0]):.0f} ms, Cypher {1000 * statistics.median(times[1]):.0f} ms"
    )


def concepts(loregraph: Loregraph, data: Path) -> None:
    """Each member of a list is given in its most frequent sense as a noun."""
    knowledge = open_knowledge(loregraph.store, loregraph.store.state())
    lexicon, network = knowledge.lexicon, knowledge.network
    lists = []
    for category in read_categories(min((data / "concepts").glob("battig*"))):
        senses = (lexicon.senses(lexicon.singular(word_key(word)), "n") for word in category.members)
        lists.append(list(dict.fromkeys(lexicon.keys[own[0].synset] for own in senses if own))[:MEMBERS])
    for name, ask in (("expand-words", loregraph.concepts.expand), ("label-words", loregraph.concepts.label)):
        loregraph.query(name, {"words": lists[0]})  # Neo4j plans it
        for kb in ("both", "commonsense", "encyclopedic"):
            same, times = 0, []
            for words in filter(None, lists):
                table, seconds = timed(loregraph.query, name, {"words": words, "kb": kb})
                found = [(row["name"], row["support"], round(row["score"], 3)) for row in table.objects()]
                expected = [
                    (
                        network.words[network.word[network.positions[each.id]]],
                        each.support,
                        round(each.score, 3),
                    )
                    for each in ask(", ".join(words), kb=kb, method="paper")
                ]
                same += found == expected
                times.append(seconds)
            print(
                f"{name}, {kb}: the same ten names and scores for {same} of {len(times)} lists. "
                f"Median {statistics.median(times):.2f} s, worst {max(times):.2f} s",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--store", type=Path, required=True)
    parser.add_argument("--only", choices=("books", "concepts"))
    arguments = parser.parse_args()
    with Loregraph(arguments.store) as loregraph:
        if arguments.only != "concepts":
            books(loregraph)
        if arguments.only != "books":
            concepts(loregraph, arguments.data)


if __name__ == "__main__":
    main()
