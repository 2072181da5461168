"""What the plays system is made of."""

from collections.abc import Iterable
from pathlib import Path

from ...analytics.plays.enrichers import Relations
from ...analytics.plays.migrations import to_format_2
from ...graph import Writer
from ...graph.records import Skipped
from ...graph.records.plays import Play
from ...graph.shape import Label, LinkType
from ...loaders.plays.sink import PlaySink
from ..system import Kind, LoadOptions, System
from .questions import SAMPLE, Plays

CHARACTERS = ("Character", "Character")
METRICS = """segments speakers edges density average_degree max_degree diameter average_path_length
    average_clustering components"""


def _read(path: Path, options: LoadOptions) -> Iterable[Play | Skipped]:
    from ...loaders.plays.sources import read_plays

    return read_plays(path, options.encoding)


def _link(writer: Writer, corpus: str) -> None:
    if writer.topic == "plays":
        from ...analytics.plays.refresh import refresh_plays

        refresh_plays(writer)


def _to_format_2(writer: Writer) -> None:
    from ...loaders.plays.renumbering import renamed_parts

    to_format_2(writer, renamed_parts)


SYSTEM = System(
    name="plays",
    questions=Plays,
    # `relations` comes first, since `settings` needs the language that it guesses.
    kinds=(Kind("plays", PlaySink, _read, label="Play", enrichers=("relations", "vectors", "settings")),),
    labels=(
        Label("Play", f"language identifier words {METRICS}", findable=True),
        Label(
            "Character",
            "key lookup position group narrator aliases description gender gender_method speeches degree "
            "weighted_degree betweenness closeness eigenvector",
            findable=True,
            synonyms="aliases",
            speaks="SPEAKS",
            mergeable=True,
        ),
        *(Label(name, "title number position") for name in ("Act", "Scene")),
        Label("Speech", "position text start end where conversation"),
        Label("Novel", METRICS),
    ),
    link_types=(
        LinkType("LOVES", "source method score", rank=-4, ends=CHARACTERS),
        LinkType("RELATED_TO", "source method relation mutual", ends=CHARACTERS, needs_relation="parent_of"),
        LinkType("CHARACTER_OF", "source", rank=-3, part="start"),
        LinkType("SPEAKS_WITH", "source scenes turns", mutual=True, measures=("scenes", "turns")),
        LinkType("SPEAKS", "method score", rank=1, ends=("Character", "Speech")),
        LinkType("ADDRESSED_TO", "method score", rank=2, ends=("Speech", "Character")),
        LinkType("APPEARS_IN", rank=1),
    ),
    explorer=("cards", "facts", "examples"),
    enrichers=(Relations,),
    sweeps=("plays/_sweep_characters",),
    link=_link,
    near_kinds=("character",),
    samples=(SAMPLE,),
    commands="loregraph.cli.plays",
    routes="loregraph.web.routes.plays",
    migrations={2: _to_format_2},
)
