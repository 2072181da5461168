"""The commands about plays."""

from pathlib import Path
from typing import Annotated

import typer

from ..analytics.plays.results import Candidate, Point, Ranked, Trained
from ..api import Loregraph
from ..api.arguments import checked_choice
from ..api.plays.questions import NETWORK_FORMATS, PICTURES
from .command import CorpusOption, command, group, pairs
from .output import Format, show, tell

app = group("Character networks, and who loves whom.")
Play = Annotated[str, typer.Argument(help="Its title, its id or its file's name without the suffix.")]
NODE_COLUMNS = ("name", "gender", "speeches", "degree", "weighted_degree", "betweenness", "closeness")


@command(app)
def network(
    loregraph: Loregraph,
    output: Format,
    play: Play,
    kind: Annotated[
        str, typer.Option(help="What an edge counts: copresence, turns, or in a novel mentions.")
    ] = "copresence",
    act: Annotated[str | None, typer.Option(help="Only this act: its number or heading.")] = None,
    chapters: Annotated[
        str | None, typer.Option(help="Only these chapters of a novel, as 7 or 3-12.")
    ] = None,
    ego: Annotated[str | None, typer.Option(metavar="CHARACTER", help="Only around this speaker.")] = None,
    part: Annotated[str | None, typer.Option("--show", help="Only metrics, nodes or edges.")] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            "--out",
            "--picture",
            "-o",
            metavar="FILE",
            help="Save as .png, .svg, .pdf, .gexf, .graphml or .csv; repeatable.",
        ),
    ] = None,
) -> None:
    """Show a play's or a novel's character network with its metrics, centralities and communities."""
    part = part and checked_choice(part, ("metrics", "nodes", "edges"), "part")
    files = {path: _format_of(path, NETWORK_FORMATS) for path in out or ()}
    found = loregraph.plays.network(play, kind=kind, act=act, chapters=chapters, ego=ego)
    if found.sample:
        tell(f"{found.title} is an invented sample.")
    for path, format in files.items():
        _save(path, loregraph.plays.render_network(found, format))
    if part:
        show([found.metrics] if part == "metrics" else getattr(found, part), output)
    elif output is Format.json:
        show(found, output)
    elif output is Format.csv:
        show(found.edges, output)
    else:
        show(found.metrics)
        print()
        show(found.nodes, columns=(*NODE_COLUMNS, "eigenvector", "community"))


@command(app, columns=("character", "name", "score", "supported", "why"))
def lovers(
    loregraph: Loregraph,
    play: Play,
    character: Annotated[str | None, typer.Argument(help="Leave it out for each speaker's best.")] = None,
    relation: Annotated[str, typer.Option(help="lover, spouse, parent or sibling.")] = "lover",
    method: Annotated[str, typer.Option(help="default or paper.")] = "default",
    gender: Annotated[bool, typer.Option(help="Whether gender counts as a feature.")] = True,
    k: Annotated[int | None, typer.Option("--k", "-k", help="How many results. Default: all.")] = None,
) -> list[Candidate]:
    """Rank the other speakers as a character's lover or kin, with the reasons and lines."""
    return loregraph.plays.lovers(play, character, relation=relation, method=method, gender=gender, k=k)


@command(app, name="map", columns=("name", "gender", "speeches", "x", "y"))
def draw_map(
    loregraph: Loregraph,
    output: Format,
    play: Play,
    picture: Annotated[
        Path | None, typer.Option("--picture", "--out", "-o", metavar="FILE", help="A .png, .svg or .pdf.")
    ] = None,
) -> list[Point]:
    """Plot a play's speaker vectors. By default it writes plays-map.png."""
    if picture or output is Format.table:
        picture = picture or Path("plays-map.png")
        _save(picture, loregraph.plays.render_map(play, _format_of(picture, PICTURES)))
    return loregraph.plays.map(play)


@command(app)
def train(
    loregraph: Loregraph,
    corpus: Annotated[str, typer.Option(metavar="NAME", help="The plays to learn from.")],
    gold: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table of play, character_a, character_b, relation.")
    ] = None,
    column: Annotated[list[str] | None, typer.Option(metavar="FIELD=NAME", help="Where a field is.")] = None,
    encoding: Annotated[str, typer.Option(help="Of a gold file without a byte order mark.")] = "utf-8",
) -> list[Trained]:
    """Retrain the weights on a corpus's stated relations and on gold labels."""
    return loregraph.plays.train(corpus, gold=gold, columns=pairs(column, "--column"), encoding=encoding)


@command(app)
def rank(
    loregraph: Loregraph,
    corpus: CorpusOption = None,
    shipped: Annotated[bool, typer.Option("--shipped", help="Drop the weights that `train` left.")] = False,
) -> list[Ranked]:
    """Train the speakers' vectors, and rank all lovers with them."""
    return loregraph.plays.rank(corpus, shipped=shipped)


def _format_of(path: Path, formats: tuple[str, ...]) -> str:
    return checked_choice(path.suffix.removeprefix("."), formats, "file type")


def _save(path: Path, data: bytes) -> None:
    path.expanduser().write_bytes(data)
    tell(f"Wrote {path}")
