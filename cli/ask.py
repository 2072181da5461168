"""The questions that belong to no one system."""

from pathlib import Path
from typing import Annotated

import typer

from ..api import ROW_LIMIT, TIMEOUT_SECONDS, Loregraph, Measure, Neighbour, Table
from .command import CorpusOption, K, Parameters, command, json_pairs, listed_pairs, pairs
from .output import Format, show

app = typer.Typer()


@command(app)
def search(
    loregraph: Loregraph,
    output: Format,
    text: Annotated[list[str], typer.Argument(help="Words, a title or a description.")],
    corpus: CorpusOption = None,
    k: K = 10,
) -> None:
    """Find works by their words and their meaning."""
    hits = loregraph.search(" ".join(text), corpus=corpus, k=k)
    columns = ("id", "title", "authors", "score", "why")
    show(hits, output, (*columns, "passage") if any(hit.passage for hit in hits) else columns)


@command(app, columns=("id", "name", "score"))
def near(
    loregraph: Loregraph,
    kind: Annotated[str, typer.Argument(help="Such as book, place or year.")],
    name: str,
    plus: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Add this; repeatable.")] = None,
    minus: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Subtract this; repeatable.")
    ] = None,
    k: K = 10,
) -> list[Neighbour]:
    """Find neighbours, or do arithmetic, among things of one kind."""
    return loregraph.near(kind, name, plus=plus or (), minus=minus or (), k=k)


@command(app)
def query(
    loregraph: Loregraph,
    output: Format,
    name: Annotated[str | None, typer.Argument(help="Leave it out to see the list.")] = None,
    parameters: Parameters = None,
) -> Table | None:
    """Run a named query, or list them with their questions."""
    if name is None:
        show(loregraph.queries(), output, ("name", "question", "parameters"))
        return None
    return loregraph.query(name, listed_pairs(parameters))


@command(app)
def cypher(
    loregraph: Loregraph,
    query: str,
    parameters: Parameters = None,
    embed: Annotated[
        list[str] | None, typer.Option(metavar="NAME=TEXT", help="Pass a text as its vector; repeatable.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow changes.")] = False,
    limit: Annotated[int, typer.Option(help="The most rows to return.")] = ROW_LIMIT,
    timeout: Annotated[float, typer.Option(help="In seconds.")] = TIMEOUT_SECONDS,
) -> Table:
    """Run Cypher, read-only unless --write. A parameter is JSON if it reads as JSON, else text."""
    return loregraph.cypher(
        query,
        json_pairs(parameters),
        embed=pairs(embed, "--embed"),
        write=write,
        limit=limit,
        timeout=timeout,
    )


@command(app, name="eval")
def evaluate(
    loregraph: Loregraph,
    system: str,
    data: Annotated[Path, typer.Option(metavar="DIR", help="The folder of corpora and gold labels.")],
) -> list[Measure]:
    """Measure a system against gold labels, each method with its 95% interval."""
    return loregraph.eval(system, data)
