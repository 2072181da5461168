"""The routes below /api/books. They take no file paths, and write nothing."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from ...analytics.books.results import GenreLabel, Point, Recommendation, Setting
from ...analytics.characters.results import CastMember
from ...api.arguments import checked_text
from ...api.books import Books


class Similar(BaseModel, extra="forbid"):
    """A misspelt parameter is refused, since ignoring a filter would give a wrong answer."""

    like: list[str] = []
    unlike: list[str] = []
    text: str | None = None
    place: list[str] = []
    without_place: list[str] = []
    year: list[str] = []
    without_year: list[str] = []
    plot_weight: float | None = None
    place_weight: float | None = None
    time_weight: float | None = None
    same_author: bool = False
    same_series: bool = False
    same_work: bool = False
    corpus: str | None = None
    kind: str | None = None
    method: str = "default"
    k: int = 10


def router(books: Books) -> APIRouter:
    routes = APIRouter()

    @routes.get("/similar")
    def similar(options: Annotated[Similar, Query()]) -> list[Recommendation]:
        """Works like those in `like` or a description, moved in place and time."""
        return books.similar(**options.model_dump())

    @routes.get("/setting")
    def setting(title: str, method: str = "default", by_chapter: bool = False) -> list[Setting]:
        """Where and when a work is set, with the evidence."""
        return books.setting(title, method=method, by_chapter=by_chapter)

    @routes.get("/characters")
    def characters(work: str, k: int | None = None) -> list[CastMember]:
        """A novel's characters, the most mentioned first."""
        return books.characters(work, k=k)

    @routes.get("/genres")
    def genres(title: str | None = None, corpus: str | None = None) -> list[GenreLabel]:
        """The genres of one work, or inferred ones for all that have none."""
        return books.genres(title, corpus=corpus)

    @routes.get("/map")
    def map(corpus: str | None = None) -> list[Point]:
        """Each work's position on a t-SNE map of plots."""
        return books.map(corpus=corpus)

    return routes


def tools(books: Books) -> list[Callable[..., object]]:
    """What an assistant may ask."""

    def similar(
        like: list[str] | None = None,
        text: str | None = None,
        place: str | None = None,
        year: str | None = None,
        corpus: str | None = None,
        k: int = 5,
    ) -> object:
        """Works like those in `like`, or like a description, perhaps set in a place or near a year."""
        return books.similar(like or (), text=text, place=place, year=year, corpus=corpus, k=k)

    def setting(title: str) -> object:
        """Where and when a work is set, with the evidence."""
        return books.setting(title)

    def genres(title: str) -> object:
        """A work's genres, as given or as inferred."""
        return books.genres(checked_text(title, "title"))

    def characters(work: str, k: int = 15) -> object:
        """A novel's characters, the most mentioned first."""
        return books.characters(work, k=k)

    return [similar, setting, genres, characters]
