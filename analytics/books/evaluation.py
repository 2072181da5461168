"""The measures of `loregraph eval books`. Constants were chosen on even book ids, so these use odd ones."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from ...graph.progress import progress
from ...graph.records import Measure
from ...graph.records.books import BooksGold, Place
from ..intervals import mean_with_interval
from .collection import Collection
from .gazetteer import load_gazetteer
from .query import RecommendationQuery
from .recommend import METHODS, eligible_rows, rank
from .settings_evaluation import YEAR_TOLERANCE
from .times import top_year
from .votes import vote_genres
from .wordnet_similarity import read_senses, similarity

K = 10
COUNTRIES = 11
NATIONS = {"England", "Scotland", "Wales", "Northern Ireland"}  # countries, though the gazetteer has regions
PLACE_QUERIES = 40  # for each country
WORDNET_QUERIES = 50  # as in the paper


def is_odd(key: str) -> bool:
    return (int(key) if key.isdecimal() else zlib.crc32(key.encode())) % 2 == 1


class Evaluation:
    """Queries come from one half of the works; answers come from all of them."""

    def __init__(self, collection: Collection, gold: BooksGold, odd: bool = True) -> None:
        self._collection = collection
        self._library = collection.library
        self._gold = gold
        self._odd = odd
        self._works = self._library.works
        self._rows = {work.key: row for row, work in enumerate(self._works)}
        self._in_query_half = np.array([is_odd(work.key) == odd for work in self._works])
        self._labelled = np.array([bool(work.genres) for work in self._works])

    def genre_precision(self, methods: Sequence[str] = METHODS) -> Iterator[Measure]:
        """The share of the top ten labelled works by other authors that have a genre of the query's."""
        queries = np.flatnonzero(self._in_query_half & self._labelled).tolist()
        for method in methods:
            shares = []
            with progress(f"Genres, {method}", len(queries), "queries") as bar:
                for row in queries:
                    shares.append(
                        self._genre_share(
                            row, self._top(RecommendationQuery({row: 1}), method, self._labelled)
                        )
                    )
                    bar.update()
            yield from self._mean("genre precision@10, other authors", method, shares, queries)

    def without_authors(self) -> Iterator[Measure]:
        """Measure the default method with a model that was fitted without knowing any work's author.

        Works by the query's author are still left out of the answers.
        """
        anonymous = [replace(work, plot=replace(work.plot, authors=())) for work in self._collection.works()]
        blind = copy(self._collection)
        blind.library = copy(self._library)
        blind.library.plots = replace(self._collection, works=lambda: anonymous).library.plots
        evaluation = Evaluation(blind, self._gold, self._odd)
        for measure in (*evaluation.genre_precision(["default"]), *evaluation.similar_recall(["default"])):
            yield replace(measure, method="default without authors")

    def similar_recall(self, methods: Sequence[str] = METHODS) -> Iterator[Measure]:
        wanted: dict[int, set[int]] = defaultdict(set)
        for pair in self._gold.similar:
            row, other = self._rows.get(pair.key), self._rows.get(pair.similar_key)
            if row is not None and other is not None and self._in_query_half[row] and not pair.same_author:
                wanted[row].add(other)
        for method in methods:
            recalls = [
                len(gold & set(self._top(RecommendationQuery({row: 1}), method))) / len(gold)
                for row, gold in wanted.items()
            ]
            yield from self._mean("recall@10 of gold_similar, other authors", method, recalls, list(wanted))

    def place_shift(self, methods: Sequence[str] = METHODS) -> Iterator[Measure]:
        """Ask for a book from elsewhere to be moved to a country. Only books with a gold place answer."""
        set_in = self._gold_countries()
        placed = np.zeros(len(self._works), bool)
        placed[[self._rows[label.key] for label in self._gold.places if label.key in self._rows]] = True
        random = np.random.default_rng(0)
        queries = [
            (row, country)
            for country, rows in set_in.items()
            for row in random.permutation(
                sorted(set(np.flatnonzero(self._in_query_half & self._labelled & placed)) - rows)
            )[:PLACE_QUERIES].tolist()
        ]
        rows = [row for row, _ in queries]
        for method in methods:
            tops = [
                self._top(RecommendationQuery({row: 1}, places=[country]), method, placed)
                for row, country in queries
            ]
            there = [
                len(set_in[country] & set(top)) / K for (_, country), top in zip(queries, tops, strict=True)
            ]
            kept = [self._genre_share(row, top) for row, top in zip(rows, tops, strict=True)]
            yield from self._mean("top 10 in the asked country", method, there, rows)
            yield from self._mean("top 10 keeping a genre, country asked", method, kept, rows)

    def period(self) -> Iterator[Measure]:
        spans: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for label in self._gold.periods:
            if (row := self._rows.get(label.key)) is not None and self._in_query_half[row]:
                spans[row].append((label.first - YEAR_TOLERANCE, label.last + YEAR_TOLERANCE))
        stated = {row: top_year(self._library.times.of(row)) for row in spans}
        by_method: Mapping[str, Sequence[int | None]] = {
            "default": list(stated.values()),
            "paper": [year or int(self._collection.paper.guessed_years[row]) for row, year in stated.items()],
        }
        for method, years in by_method.items():
            hits = [
                any(y and a <= y <= b for a, b in spans[row]) for row, y in zip(spans, years, strict=True)
            ]
            yield from self._mean("top year within 10 of gold_period", method, hits, list(spans))

    def inferred_genres(self) -> Iterator[Measure]:
        queries = np.flatnonzero(self._in_query_half & self._labelled).tolist()
        guesses = [list(vote_genres(self._library, row, self._labelled))[:1] for row in queries]
        right = [
            bool(set(guess) & set(self._works[row].genres))
            for row, guess in zip(queries, guesses, strict=True)
        ]
        yield from self._mean("first inferred genre is a given one", "default", right, queries)

    def wordnet(self, kind: str) -> Iterator[Measure]:
        """As in the paper, any work but the query itself may answer."""
        texts = {work.id: work.plot.text for work in self._collection.works()}
        candidates = [
            row for row in np.flatnonzero(self._in_query_half).tolist() if texts[self._works[row].id]
        ]
        queries = np.random.default_rng(0).permutation(candidates)[:WORDNET_QUERIES].tolist()
        tops = {
            m: [self._top(RecommendationQuery({row: 1}), m, allowed=("author", "series")) for row in queries]
            for m in METHODS
        }
        rows = sorted({*queries, *(row for lists in tops.values() for top in lists for row in top)})
        senses = dict(zip(rows, read_senses(texts[self._works[row].id] for row in rows), strict=True))
        for depth in (1, K):
            for method, lists in tops.items():
                means = [
                    sum(similarity(senses[row], senses[other]) for other in top[:depth])
                    / max(1, len(top[:depth]))
                    for row, top in zip(queries, lists, strict=True)
                ]
                yield from self._mean(f"WordNet similarity@{depth}, {kind}", method, means, queries)

    def _top(
        self,
        query: RecommendationQuery,
        method: str,
        among: np.ndarray | bool = True,
        allowed: Sequence[str] = (),
    ) -> list[int]:
        candidates = eligible_rows(self._library, query, allowed) & among
        return [pick.row for pick in rank(self._collection, query, method, candidates, K)]

    def _genre_share(self, row: int, top: Sequence[int]) -> float:
        return (
            sum(not set(self._works[row].genres).isdisjoint(self._works[other].genres) for other in top) / K
        )

    def _gold_countries(self) -> dict[Place, set[int]]:
        set_in: dict[Place, set[int]] = defaultdict(set)
        for label in self._gold.places:
            place = load_gazetteer().lookup(label.place)
            if place and label.key in self._rows and (place.kind == "country" or place.name in NATIONS):
                set_in[place].add(self._rows[label.key])
        sizes = Counter({place: len(rows) for place, rows in set_in.items()})
        return {place: set_in[place] for place, _ in sizes.most_common(COUNTRIES)}

    def _mean(
        self, measure: str, method: str, values: Sequence[float], rows: Sequence[int]
    ) -> Iterator[Measure]:
        """One author's books are resampled together, since they succeed and fail together."""
        if values:
            groups = [self._works[row].byline or row for row in rows]
            yield mean_with_interval(measure, method, values, groups)
