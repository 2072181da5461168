"""The books system's questions, asked of one revision of the store."""

import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ...analytics.books.arrays import best_rows
from ...analytics.books.collection import StoredCollection
from ...analytics.books.gazetteer import load_gazetteer
from ...analytics.books.library import FORMS, PLAYS, Library
from ...analytics.books.map import main_genres
from ...analytics.books.neighbours import near_places, near_years
from ...analytics.books.nonsense import is_mostly_words, nonsense_level
from ...analytics.books.query import RecommendationQuery
from ...analytics.books.recommend import eligible_rows, explain, rank
from ...analytics.books.results import GenreLabel, Point, Recommendation, Setting
from ...analytics.books.stored import KINDS, stored_place_vectors, stored_setting, stored_stories
from ...analytics.books.stories import chapter_settings
from ...analytics.books.times import span_name
from ...analytics.books.vectors import place_space, place_vector, plot_vector
from ...analytics.books.votes import vote_genres
from ...analytics.passages.stored import stored_texts
from ...graph.errors import NotFoundError, StoreError
from ...graph.progress import log, progress
from ...graph.records.books import Place, PlaceLink, TimeLink
from ...queries.works import WorkName, find_work, named_works
from ..pipeline import Pipeline
from ..questions import Neighbour
from . import inputs

LABELS = ("Book", "Film", "Play")
MOST_BY_CHAPTER = 3  # places, and as many times
VOTED = "nearest plots"
SHOWN_NEIGHBOURS = 3


class Answers:
    """Answers questions about books and films from one revision of the store.

    Works of a hidden sample corpus are left out, unless `corpus` is that corpus or one of `titles` matches
    only its works.
    """

    def __init__(self, pipeline: Pipeline, titles: Sequence[str], corpus: str | None) -> None:
        self._store, self._enriching = pipeline.store, pipeline.enriching
        self._state = self._store.state()
        corpora = [each for each in self._state.corpora.values() if each.kind in KINDS]
        hidden = {each.name for each in corpora if each.hidden}
        named = (named_works(self._store, title, LABELS) for title in titles if hidden)
        with_hidden = corpus in hidden or any({work.hidden for work in works} == {True} for works in named)
        self._corpora = [each.name for each in corpora if with_hidden or not each.hidden]
        self._collection = StoredCollection(self._store, self._state, with_hidden)

    @cached_property
    def library(self) -> Library:
        try:
            return self._collection.library
        except NotFoundError:
            if self._behind:
                raise NotFoundError(f"No book or film has a plot vector yet. {self._behind}") from None
            raise

    def find(self, name: str) -> int:
        """The row of a work. For a stored work that has no vector, the error says why it has none."""
        library = self.library
        try:
            return library.find(name, self._state.corpora)
        except NotFoundError:
            for work in named_works(self._store, name, LABELS):
                if work.id not in library.rows:
                    if self._state.corpora[work.corpus].kind in ("novels", "plays") and not self._behind:
                        raise NotFoundError(f"{work} is not in English, the one language of plots.") from None
                    again = () if self._behind else ("--again",)
                    command = shlex.join(("loregraph", "enrich", "--corpus", work.corpus, *again))
                    raise NotFoundError(f"{work} has no plot vector yet. Run `{command}`.") from None
            raise

    def recommend(
        self, query: RecommendationQuery, method: str, among: np.ndarray, allowed: Collection[str], k: int
    ) -> list[Recommendation]:
        picks = rank(self._collection, query, method, among & eligible_rows(self.library, query, allowed), k)
        self._state.warn_incomplete(*KINDS)
        behind = self._behind  # it is logged even if nothing is found
        return [
            Recommendation(
                *(work.id, work.key, work.title, work.byline, work.year, work.corpus),
                score=round(pick.score, 4),
                why=why,
                **self._flags(work.corpus, behind),
            )
            for pick, why in zip(picks, explain(self.library, query, picks), strict=True)
            for work in [self.library.works[pick.row]]
        ]

    def among(self, corpus: str | None, kind: str | None = None, liked: Collection[int] = ()) -> np.ndarray:
        """A mask of the works of that corpus and kind.

        Given neither, it has the works of the same kinds as the `liked` ones. With no liked work either,
        plays are left out unless the store has nothing else.
        """
        kinds = self.library.kinds
        rows = np.ones(len(kinds), bool) if corpus is None else self.library.corpora == corpus
        if not rows.any():
            unknown = f"No books or films are in a corpus {corpus!r}. `loregraph corpora` lists them."
            raise NotFoundError((corpus in self._corpora and self._behind) or unknown)
        if kind in FORMS:
            return rows & (kinds == FORMS.index(kind))
        if kind or corpus:
            return rows
        return np.isin(kinds, kinds[list(liked)]) if liked else (kinds != PLAYS) | (kinds == PLAYS).all()

    def by_meaning(self, text: str, corpus: str | None, k: int) -> list[tuple[str, object]]:
        try:
            library = self._collection.library
        except (NotFoundError, StoreError):  # no work has this encoder's vector, which the search says itself
            return []
        among = np.ones(len(library.works), bool) if corpus is None else library.corpora == corpus

        def scores_of(text: str) -> np.ndarray:
            query = library.plots.query({}, (text, plot_vector(self._collection.encoder, text)))
            return np.where(among, library.plots.scores(query), -np.inf)

        scores = scores_of(text)
        if among.any() and not is_mostly_words(text, library.plots.model):
            scores[scores <= nonsense_level(scores_of)] = -np.inf
        return [(library.works[row].id, round(float(scores[row]), 3)) for row in best_rows(scores, k)]

    def chapter_settings(self, title: str) -> list[Setting]:
        """Find each chapter's setting in the text, since the graph has only that of the whole work."""
        work = self._named(title, ("Novel", "Play"))
        (story,), (text,) = (
            stored_stories(self._store, [work.id]).values(),
            stored_texts(self._store, [work.id]),
        )
        if not (sections := text[1].sections):
            raise NotFoundError(f"{work} has neither chapters nor scenes. Leave out --by-chapter.")
        found = chapter_settings(story, [(section.start, section.end) for section in sections])
        flags = self._flags(work.corpus, None)
        return [
            replace(setting, where=section.name)
            for section, links in zip(sections, found, strict=True)
            for setting in _settings(
                [
                    (link, method)
                    for method, own in zip(("gazetteer", "dates"), links, strict=True)
                    for link in own[:MOST_BY_CHAPTER]
                ],
                flags,
            )
        ]

    def setting(self, title: str, method: str) -> list[Setting]:
        """A work of any kind may be named, but a book or film comes before a play of its title."""
        work = self._named(title, ("Book", "Film"))
        read, links = stored_setting(self._store, work.id)
        behind = self._enriching.behind(self._state, ["settings"], ids=[work.id])
        if not (work.corpus in self._state.warn_incomplete() or read or behind):
            command = shlex.join(("loregraph", "enrich", "--corpus", work.corpus, "--with", "settings"))
            log.warning("%s", behind := f"{work} has not been read for its setting. Run `{command}`.")
        flags = self._flags(work.corpus, behind)
        settings = _settings(links, flags)
        if method == "paper" and read and settings[-1].name == "unknown" and work.corpus in self._corpora:
            settings[-1:] = self._classified_time(work.id, flags) or settings[-1:]
        return settings

    def genres(self, title: str | None, corpus: str | None) -> list[GenreLabel]:
        works = self.library.works
        labelled = np.array([bool(work.genres) for work in works])
        if not labelled.any():
            raise NotFoundError("No loaded work has a genre to learn from. Load books with a genres column.")
        rows = [self.find(title)] if title else np.flatnonzero(self.among(corpus) & ~labelled).tolist()
        rows = [row for row in rows if self.library.kinds[row] != PLAYS]
        self._state.warn_incomplete(*KINDS)
        labels, behind = [], self._behind
        with progress("Inferring genres", len(rows), "works") as bar:
            for row in rows:
                work = works[row]
                found = [(genre, 1.0, "given", False, []) for genre in work.genres] or [
                    (genre, vote.share, VOTED, True, self._titles(vote.rows))
                    for genre, vote in vote_genres(self.library, row, labelled).items()
                ]
                flags = self._flags(work.corpus, behind)
                labels += [GenreLabel(work.id, work.title, *each, **flags) for each in found]
                bar.update()
        return labels

    def map(self, corpus: str | None) -> list[Point]:
        rows = np.flatnonzero(self.among(corpus))
        works, positions = [self.library.works[row] for row in rows], self._collection.layout[rows].tolist()
        self._state.warn_incomplete(*KINDS)
        return [
            Point(
                w.id,
                w.title,
                w.byline,
                genre,
                round(x, 2),
                round(y, 2),
                **self._flags(w.corpus, self._behind),
            )
            for w, genre, (x, y) in zip(works, main_genres(works), positions, strict=True)
        ]

    def near(
        self, kind: str, name: str, plus: Sequence[str], minus: Sequence[str], k: int
    ) -> list[Neighbour]:
        if kind == "book":
            query = inputs.arithmetic(self.find, name, plus, minus)
            found = self.recommend(
                query, "default", self.among(None, None, query.liked()), ("author", "series"), k
            )
            return [Neighbour(w.id, w.title, w.score, w.incomplete, w.sample, w.behind) for w in found]
        if kind == "year":
            added, taken = (
                [sum(span) // 2 for span in inputs.spans(terms)] for terms in ([name, *plus], minus)
            )
            years = near_years(self.library, added, taken)
            scores = {(f"year:{year}", span_name(year, year)): score for year, score in years.items()}
        else:
            scores = {(p.id, p.name): score for p, score in self._near_places([name, *plus], minus).items()}
        best = sorted(scores, key=lambda key: -scores[key])[:k]
        sample = any(self._state.corpora[corpus].sample for corpus in self._corpora)
        flags = (bool(self._state.warn_incomplete(*KINDS)), sample, self._behind)
        return [Neighbour(*key, round(scores[key], 4), *flags) for key in best]

    def _named(self, title: str, first: Sequence[str]) -> WorkName:
        """A work with one of the labels in `first` comes before another of its title."""
        is_there = any(not work.hidden for work in named_works(self._store, title, first))
        return find_work(self._store, title, first if is_there else ["Work"])

    @cached_property
    def _behind(self) -> str | None:
        return self._enriching.behind(self._state, ("vectors", "settings"), self._corpora)

    def _flags(self, corpus: str, behind: str | None) -> dict[str, Any]:
        """The status fields of a result. A corpus that the state lacks has only just begun to load."""
        known = self._state.corpora.get(corpus)
        return {
            "incomplete": not (known and known.complete),
            "sample": bool(known and known.sample),
            "behind": behind,
        }

    def _near_places(self, plus: Sequence[str], minus: Sequence[str]) -> Mapping[Place, float]:
        encoder = self._collection.encoder
        place_space(encoder).check(self._state)
        vectors = self._store.derived.in_memory(
            "books-places",
            self._state.revision(*KINDS, "settings"),
            lambda: stored_place_vectors(self._store, encoder.dimensions),
        )
        terms = {load_gazetteer().find(name): 1.0 for name in inputs.names(plus)}
        terms |= {load_gazetteer().find(name): -1.0 for name in inputs.names(minus)}
        missing = {place: place_vector(encoder, place) for place in terms if place not in vectors}
        return near_places(self.library, vectors | missing, terms)

    def _classified_time(self, id: str, flags: Mapping[str, Any]) -> list[Setting]:
        """The paper's guess, for a work that names no year."""
        flags = {**flags, "behind": self._behind}  # it relies on all works
        try:
            row = self._collection.library.rows[id]
        except (NotFoundError, StoreError, KeyError):  # the work has no vector, as `behind` says
            return [Setting("time", "unknown", **flags)]
        year = int(self._collection.paper.guessed_years[row])
        return (
            [Setting("time", span_name(year, year), None, "naive Bayes", year=year, **flags)] if year else []
        )

    def _titles(self, rows: Sequence[int]) -> list[str]:
        return [self.library.works[row].title for row in rows[:SHOWN_NEIGHBOURS]]


def _settings(
    links: Sequence[tuple[PlaceLink | TimeLink, str | None]], flags: Mapping[str, Any]
) -> list[Setting]:
    """The places and then the times of these links and methods, with "unknown" where there are none."""
    where = [
        Setting("place", name, link.weight, found_by, link.evidence, within, **flags)
        for link, found_by in links
        if isinstance(link, PlaceLink)
        for name, *within in [[place.name for place in link.place.lineage()]]
    ]
    when = [
        Setting(
            "time",
            span_name(link.first, link.last),
            link.weight,
            found_by,
            link.evidence,
            year=link.year,
            **flags,
        )
        for link, found_by in links
        if isinstance(link, TimeLink)
    ]
    return (where or [Setting("place", "unknown", **flags)]) + (when or [Setting("time", "unknown", **flags)])
