"""`loregraph export`."""

from pathlib import Path
from typing import Annotated

import typer

from ..api import Exported, InputError, Loregraph
from .command import Parameters, command, json_pairs, listed_pairs
from .output import Format

app = typer.Typer()


@command(app)
def export(
    loregraph: Loregraph,
    output: Format,
    corpus: Annotated[str | None, typer.Argument(help="Leave it out with --cypher or --query.")] = None,
    file: Annotated[Path | None, typer.Argument(help="Its suffix picks the syntax. Default: stdout.")] = None,
    cypher: Annotated[str | None, typer.Option(metavar="QUERY", help="The result of this Cypher.")] = None,
    query: Annotated[str | None, typer.Option(metavar="NAME", help="The result of a named query.")] = None,
    parameters: Parameters = None,
    syntax: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="csv, jsonl, graphml, turtle, ntriples, rdfxml, jsonld."),
    ] = None,
    corrections: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your corrections, as a table.")
    ] = None,
    vectors: Annotated[bool, typer.Option("--vectors", help="Include a corpus's vectors.")] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
) -> Exported | None:
    """Write a corpus or a query's result out, uncut, with a manifest to cite."""
    if (cypher or query) and corpus and not file:
        corpus, file = None, Path(corpus)
    if parameters and not (cypher or query):
        raise InputError("--param goes with --cypher or --query.")
    exported = loregraph.export(
        corpus,
        file,
        cypher=cypher,
        query=query,
        parameters=json_pairs(parameters) if cypher else listed_pairs(parameters),
        syntax=syntax or ("csv" if output is Format.csv and not file else None),
        vectors=vectors,
        replace=replace,
        corrections=corrections,
    )
    return exported if file or corrections else None
