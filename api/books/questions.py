"""The books system's questions. Scoring is imported only when a question needs it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ...analytics.books.results import GenreLabel, Point, Recommendation, Setting, Trained
from ...analytics.books.stored import KINDS
from ...analytics.books.training import set_word_vectors, write_genres
from ...analytics.characters.results import CastMember
from ...graph import Writer
from ...graph.errors import InputError
from ...graph.frames import tabular
from ...graph.records import Measure
from ...graph.saving import checked_picture
from ..arguments import checked_choice, checked_k, checked_text
from ..questions import Neighbour, Questions, Showcase

if TYPE_CHECKING:
    from .answers import Answers
    from .inputs import Names, Times

DEMO = "demo-books"
STORY = "demo-story"


class Books(Questions):
    @tabular
    def similar(
        self,
        like: Names = (),
        *,
        unlike: Names = (),
        text: str | None = None,
        goodreads: str | Path | None = None,
        encoding: str = "utf-8",
        place: Names | None = None,
        without_place: Names | None = None,
        year: Times | None = None,
        without_year: Times | None = None,
        plot_weight: float | None = None,
        place_weight: float | None = None,
        time_weight: float | None = None,
        same_author: bool = False,
        same_series: bool = False,
        same_work: bool = False,
        corpus: str | None = None,
        kind: str | None = None,
        method: str = "default",
        k: int = 10,
    ) -> list[Recommendation]:
        """Works like those in `like`, a description, or a Goodreads export, moved in place and time."""
        from ...analytics.books.query import RecommendationQuery
        from ...analytics.books.recommend import METHODS
        from . import inputs

        method, k = checked_choice(method, METHODS, "method"), checked_k(k)
        kind = kind and checked_choice(kind, ("books", "films", "plays", "all"), "kind")
        if not (like or text or goodreads):
            raise InputError("Name a book that you like, or give --text or --goodreads.")
        like, unlike, year = inputs.names(like), inputs.names(unlike), inputs.times(year)
        answers = self._answers([*like, *unlike], corpus)
        query = RecommendationQuery(
            preferences=inputs.preferences(answers.find, like, unlike),
            text=checked_text(text) if text else None,
            places=inputs.places(place),
            without_places=inputs.places(without_place),
            years=inputs.spans(year),
            without_years=inputs.spans(without_year),
            periods=inputs.periods(year),
            weights=inputs.weights({"plot": plot_weight, "place": place_weight, "time": time_weight}),
        )
        unread = True
        if goodreads:
            shelf = inputs.shelf(answers.library.works, goodreads, encoding)
            query = replace(query, preferences=shelf.preferences | dict(query.preferences))
            unread = ~answers.library.related.same_work(shelf.read)
        wanted = {"author": same_author, "series": same_series, "work": same_work}
        allowed = [name for name, on in wanted.items() if on]
        among = answers.among(corpus, kind, query.liked()) & unread
        return answers.recommend(query, method, among, allowed, k)

    @tabular
    def setting(self, title: str, *, method: str = "default", by_chapter: bool = False) -> list[Setting]:
        """Where and when a work is set, or each of its chapters or scenes, with the evidence."""
        method = checked_choice(method, ("default", "paper"), "method")
        answers = self._answers([checked_text(title, "title")])
        return answers.chapter_settings(title) if by_chapter else answers.setting(title, method)

    @tabular
    def characters(
        self, work: str, *, picture: str | Path | None = None, k: int | None = None
    ) -> list[CastMember]:
        """A novel's characters, the most mentioned first. `picture` plots who is present along it."""
        from ...analytics.characters.presence import cast_members, draw_presence
        from ...analytics.characters.stored import find_work_with_cast, require_prose

        picture, k, state = checked_picture(picture), k if k is None else checked_k(k), self.store.state()
        named = find_work_with_cast(self.store, checked_text(work, "title"), ["Novel", "Play"])
        if (kind := state.corpora[named.corpus].kind) == "plays":
            raise InputError(
                f"{named.title} is a play. `loregraph query cast --param play=TITLE` lists its cast."
            )
        prose = require_prose(self.store, named)
        flags = {
            "incomplete": named.corpus in state.warn_incomplete(kind),
            "sample": named.sample,
            "behind": self.pipeline.enriching.behind(state, ["characters"], ids=[named.id]),
        }
        if picture:
            draw_presence(named.title + ", invented" * named.sample, prose, picture)
        return cast_members(named.id, prose, flags)[:k]

    @tabular
    def genres(
        self, title: str | None = None, *, corpus: str | None = None, write: bool = False
    ) -> list[GenreLabel]:
        """The genres of one work, or inferred ones for all that have none. `write` stores the inferred."""
        with Writer(self.store, "genres") if write else nullcontext() as writer:
            labels = self._answers([title] if title else [], corpus).genres(title, corpus)
            if writer:
                write_genres(writer, labels)
        return labels

    @tabular
    def map(
        self, *, corpus: str | None = None, picture: str | Path | None = None, page: str | Path | None = None
    ) -> list[Point]:
        """Each work's position on a t-SNE map of plots, which is also drawn to `picture` and `page`."""
        from ...analytics.books.map import draw_page, draw_picture

        picture = checked_picture(picture)
        points = self._answers(corpus=corpus).map(corpus)
        for draw, path in ((draw_picture, picture), (draw_page, page)):
            if path:
                draw(points, Path(path).expanduser())
        return points

    def train(self) -> Trained:
        """Train the paper's plot, place and time vectors, and store them on the nodes for Cypher."""
        from ...analytics.books.publishing import store_paper_vectors

        with Writer(self.store, "paper-vectors") as writer:
            return Trained(**store_paper_vectors(writer))

    def vectors(self, path: str | Path | None) -> int:
        """Store a GloVe or word2vec file for the paper's method, and count its words. None removes it."""
        from . import inputs

        self.store.open()
        return set_word_vectors(self.store, None if path is None else inputs.word_vectors(path))

    def near(
        self, kind: str, name: str, plus: Sequence[str], minus: Sequence[str], k: int
    ) -> list[Neighbour]:
        return self._answers([name, *plus, *minus] if kind == "book" else []).near(kind, name, plus, minus, k)

    def search(self, text: str, corpus: str | None, k: int) -> Mapping[str, Sequence[tuple[str, object]]]:
        corpora = self.store.state().corpora.values()
        if not any(each.kind in KINDS and corpus in (None, each.name) for each in corpora):
            return {}
        return {"meaning": self._answers(corpus=corpus).by_meaning(text, corpus, k)}

    def showcase(self) -> list[Showcase]:
        from ..passages.answers import Answers as PassageAnswers

        columns, theft = ("title", "authors", "why"), "they dig and find where the water is stolen"
        description = "a dog survives in the frozen north"
        return [
            Showcase(
                "Which books are like Oliver Twist, but set in China?",
                'books similar "Oliver Twist" --place China',
                self.similar(f"{DEMO}/oliver-twist", place="China", corpus=DEMO, k=3),
                columns,
            ),
            Showcase(
                "Which books fit a description?",
                f'books similar --text "{description}"',
                self.similar(text=description, corpus=DEMO, k=3),
                columns,
            ),
            Showcase(
                "Where and when is Oliver Twist set?",
                'books setting "Oliver Twist"',
                self.setting(f"{DEMO}/oliver-twist"),
                ("aspect", "name", "weight", "evidence"),
            ),
            Showcase(
                "Where in a short story is the theft of the water found out?",
                f'passages "{theft}" -k 2',
                PassageAnswers(self.pipeline, STORY).passages(theft, 2),
                ("title", "where", "text"),
            ),
        ]

    def evaluate(self, data: Path) -> list[Measure]:
        from .evaluation import evaluate

        return evaluate(self.store, data)

    def further_evaluations(self) -> Mapping[str, Callable[[Path], list[Measure]]]:
        def novels(data: Path) -> list[Measure]:
            from .evaluation import evaluate_novels

            return evaluate_novels(self.store, data)

        return {"novels": novels}

    def _answers(self, titles: Sequence[str] = (), corpus: str | None = None) -> Answers:
        from .answers import Answers

        return Answers(self.pipeline, titles, corpus)
