"""The plays system's questions. Scoring is imported only when a question needs it."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast, get_args

from ...analytics.plays.results import Candidate, Edges, Method, Network, Point, Ranked, RelationType, Trained
from ...graph.errors import InputError
from ...graph.frames import tabular
from ...graph.records import Measure
from ...loaders.plays import SAMPLE_PLAY
from ...queries import cypher
from ..arguments import checked_choice, checked_k
from ..questions import Neighbour, Questions, Showcase
from ..system import Sample

PICTURES = ("png", "svg", "pdf")
NETWORK_FORMATS = (*PICTURES, "gexf", "graphml", "csv")
OTHER_NAMES = {"conversation": "copresence", "comention": "mentions"}  # of kinds of network
SAMPLE = Sample("plays", SAMPLE_PLAY, "demo-plays", gives_way_to=("plays",))


class Plays(Questions):
    def network(
        self,
        play: str,
        *,
        kind: str = "copresence",
        act: str | int | None = None,
        chapters: str | int | None = None,
        ego: str | None = None,
    ) -> Network:
        """Who shares scenes (`copresence`) or exchanges `turns`: in all, in an `act`, or around `ego`.

        A novel's scenes are its conversations. It also has `mentions`, and takes `chapters` such as "3-12".
        """
        from .answers import asked_play, network

        kind = kind.strip().lower().replace("-", "")
        edges = cast(Edges, checked_choice(OTHER_NAMES.get(kind, kind), get_args(Edges), "kind of network"))
        if act is not None and chapters is not None:
            raise InputError("Give an act or chapters, not both.")
        part = chapters if act is None else act
        return network(asked_play(self.pipeline, play), edges, None if part is None else str(part), ego)

    def render_network(self, network: Network, format: str) -> bytes:
        """A picture (png, svg, pdf) or an export (gexf, graphml, csv)."""
        format = checked_choice(format, NETWORK_FORMATS, "network format")
        if format in PICTURES:
            from ...analytics.plays.pictures import draw_network

            return draw_network(network, format)
        from ...analytics.plays.exports import export_network

        return export_network(network, format)

    @tabular
    def lovers(
        self,
        play: str,
        character: str | None = None,
        *,
        relation: str = "lover",
        method: str = "default",
        gender: bool = True,
        k: int | None = None,
    ) -> list[Candidate]:
        """Every other speaker as `character`'s lover, spouse, parent or sibling, best first.

        Without a character it is each speaker's best candidate. `gender=False` ranks without gender.
        """
        from .answers import asked_play, lovers

        kind = cast(RelationType, checked_choice(relation, get_args(RelationType), "relation"))
        chosen = cast(Method, checked_choice(method, get_args(Method), "method"))
        k = None if k is None else checked_k(k)
        return lovers(self.store, asked_play(self.pipeline, play), character, kind, chosen, gender, k)

    @tabular
    def map(self, play: str) -> list[Point]:
        """The speakers' vectors on their first two principal components, the largest part first."""
        from .answers import asked_play, speaker_map

        return speaker_map(self.store, asked_play(self.pipeline, play))

    def render_map(self, play: str, format: str) -> bytes:
        """`map` as a picture (png, svg, pdf), with an arrow for each LOVES."""
        from ...analytics.plays.pictures import draw_map
        from .answers import asked_play, speaker_map

        format = checked_choice(format, PICTURES, "picture format")
        asked = asked_play(self.pipeline, play)
        loves = [(row["a"], row["b"]) for row in self.store.read(cypher("plays/_loves"), id=asked.id)]
        title = f"{asked.play.title}, invented" if asked.flags["sample"] else asked.play.title
        return draw_map(title, speaker_map(self.store, asked), loves, format)

    @tabular
    def train(
        self,
        corpus: str,
        *,
        gold: str | Path | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str = "utf-8",
    ) -> list[Trained]:
        """Learn this store's weights from the relations that a corpus states, and from a `gold` file."""
        from .answers import train

        self._checked_corpus(corpus)
        return train(self.pipeline, corpus, None if gold is None else Path(gold), columns, encoding)

    @tabular
    def rank(self, corpus: str | None = None, *, shipped: bool = False) -> list[Ranked]:
        """Train the vectors of a corpus's languages, or of all, and renew LOVES with them.

        `shipped` first drops the weights that `train` left.
        """
        from .answers import rank

        return rank(self.pipeline, self._checked_corpus(corpus), shipped)

    def near(
        self, kind: str, name: str, plus: Sequence[str], minus: Sequence[str], k: int
    ) -> list[Neighbour]:
        from .answers import near_character

        return near_character(self.pipeline, name, plus, minus, k)

    def showcase(self) -> list[Showcase]:
        play = f"{SAMPLE.corpus}/the-tide-table"
        return [
            Showcase(
                "Whom does Nora love, in the short play The Tide Table?",
                shlex.join(("plays", "lovers", play, "Nora", "-k", "3")),
                self.lovers(play, "Nora", k=3),
                ("name", "score", "why"),
            )
        ]

    def evaluate(self, data: Path) -> list[Measure]:
        from .evaluation import evaluate

        return evaluate(data)
