"""`loregraph books …`"""

from pathlib import Path
from typing import Annotated

import typer

from ..api import InputError, Loregraph
from ..api.books import CastMember, GenreLabel, Point, Recommendation, Trained
from .command import CorpusOption, K, command, group
from .output import Format, show

app = group("Books and films, by plot, place and time.")
Repeated = list[str] | None
Method = Annotated[str, typer.Option(help="default, paper, tfidf or combined.")]


@command(app, columns=("id", "title", "authors", "score", "why"))
def similar(
    loregraph: Loregraph,
    titles: Annotated[Repeated, typer.Argument(help="Liked works, by title or id.")] = None,
    like: Annotated[Repeated, typer.Option(metavar="TITLE", help="The same as a title.")] = None,
    unlike: Annotated[Repeated, typer.Option(metavar="TITLE", help="A work to move away from.")] = None,
    text: Annotated[str | None, typer.Option(help="A description of the plot.")] = None,
    goodreads: Annotated[Path | None, typer.Option(metavar="FILE", help="An export, as your taste.")] = None,
    encoding: Annotated[str, typer.Option(help="Of the Goodreads export.")] = "utf-8",
    place: Annotated[Repeated, typer.Option(metavar="P", help="Keep to works set here.")] = None,
    without_place: Annotated[Repeated, typer.Option(metavar="P", help="Leave out works set here.")] = None,
    year: Annotated[Repeated, typer.Option(metavar="Y", help="Favour 1944, 1940s or Victorian.")] = None,
    without_year: Annotated[Repeated, typer.Option(metavar="Y", help="Move away from this time.")] = None,
    plot_weight: Annotated[float | None, typer.Option(help="Default: 1.")] = None,
    place_weight: Annotated[float | None, typer.Option(help="Default: small, unless --place.")] = None,
    time_weight: Annotated[float | None, typer.Option(help="Default: small, unless --year.")] = None,
    same_author: Annotated[bool, typer.Option("--same-author", help="Allow the same author.")] = False,
    same_series: Annotated[bool, typer.Option("--same-series", help="Allow the same series.")] = False,
    same_work: Annotated[bool, typer.Option("--same-work", help="Allow other copies of it.")] = False,
    corpus: CorpusOption = None,
    kind: Annotated[
        str | None, typer.Option(help="books, films, plays or all. Default: as the liked.")
    ] = None,
    method: Method = "default",
    k: K = 10,
) -> list[Recommendation]:
    """Recommend works like these, moved in place and time. Options that name something can be repeated."""
    return loregraph.books.similar(
        [*(titles or ()), *(like or ())],
        unlike=unlike or (),
        text=text,
        goodreads=goodreads,
        encoding=encoding,
        place=place,
        without_place=without_place,
        year=year,
        without_year=without_year,
        plot_weight=plot_weight,
        place_weight=place_weight,
        time_weight=time_weight,
        same_author=same_author,
        same_series=same_series,
        same_work=same_work,
        corpus=corpus,
        kind=kind,
        method=method,
        k=k,
    )


@command(app)
def setting(
    loregraph: Loregraph,
    output: Format,
    title: str,
    method: Annotated[str, typer.Option(help="default or paper.")] = "default",
    by_chapter: Annotated[bool, typer.Option("--by-chapter", help="For each chapter or scene.")] = False,
) -> None:
    """Say where and when a work is set, with the evidence."""
    columns = ("where",) * by_chapter + ("aspect", "name", "within", "weight", "method", "evidence")
    show(loregraph.books.setting(title, method=method, by_chapter=by_chapter), output, columns)


@command(app, columns=("name", "aliases", "gender", "mentions", "speeches", "first"))
def characters(
    loregraph: Loregraph,
    work: Annotated[str, typer.Argument(help="A novel, by its title, its id or its file's name.")],
    picture: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Plot who is present along it.")
    ] = None,
    k: Annotated[int | None, typer.Option("--k", "-k", help="How many results. Default: all.")] = None,
) -> list[CastMember]:
    """List a novel's characters, the most mentioned first."""
    return loregraph.books.characters(work, picture=picture, k=k)


@command(app, columns=("id", "title", "genre", "score", "inferred", "because"))
def genres(
    loregraph: Loregraph,
    title: Annotated[str | None, typer.Argument(help="Default: every work without a genre.")] = None,
    corpus: CorpusOption = None,
    write: Annotated[bool | None, typer.Option(help="Store them. Default: unless a title is given.")] = None,
) -> list[GenreLabel]:
    """Infer genres from the nearest labelled plots."""
    return loregraph.books.genres(title, corpus=corpus, write=title is None if write is None else write)


@command(app, name="map")
def draw_map(
    loregraph: Loregraph,
    output: Format,
    picture: Annotated[Path | None, typer.Option(metavar="FILE", help="A .png, .svg or .pdf.")] = None,
    page: Annotated[Path | None, typer.Option(metavar="FILE", help="An interactive .html page.")] = None,
    corpus: CorpusOption = None,
) -> list[Point] | None:
    """Map the works by plot. By default it writes books-map.png and books-map.html."""
    if output is not Format.table:
        return loregraph.books.map(corpus=corpus, picture=picture, page=page)
    if not (picture or page):
        picture, page = Path("books-map.png"), Path("books-map.html")
    loregraph.books.map(corpus=corpus, picture=picture, page=page)
    print(*(path for path in (picture, page) if path), sep="\n")
    return None


@command(app)
def train(loregraph: Loregraph) -> Trained:
    """Train the paper's plot, place and time vectors, and store them on the nodes for Cypher."""
    return loregraph.books.train()


@command(app)
def vectors(
    loregraph: Loregraph,
    path: Annotated[Path | None, typer.Argument(help="A GloVe or word2vec file.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to spaCy's vectors.")] = False,
) -> None:
    """Choose the word vectors of --method paper."""
    if reset == (path is not None):
        raise InputError("Name a GloVe or word2vec file, or give --reset.")
    words = loregraph.books.vectors(path)
    print(
        f"The paper's method now uses {words:,} words of {path.name}." if path else "It uses spaCy's vectors."
    )
