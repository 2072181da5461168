"""The routes below /api/plays."""

from collections.abc import Callable

from fastapi import APIRouter, Response

from ...api.plays import Plays

MEDIA_TYPES = {
    "png": "image/png",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "gexf": "application/gexf+xml",
    "graphml": "application/graphml+xml",
    "csv": "text/csv",
}


def router(plays: Plays) -> APIRouter:
    routes = APIRouter()
    routes.get("/lovers")(plays.lovers)
    routes.get("/network")(plays.network)
    routes.get("/map")(plays.map)

    @routes.get("/network.{format}", response_class=Response)
    def network_file(
        format: str,
        play: str,
        kind: str = "copresence",
        act: str | None = None,
        chapters: str | None = None,
        ego: str | None = None,
    ) -> Response:
        """A character network as png, svg, pdf, gexf, graphml or csv."""
        return _file(
            plays.render_network(plays.network(play, kind=kind, act=act, chapters=chapters, ego=ego), format),
            format,
        )

    @routes.get("/map.{format}", response_class=Response)
    def map_file(format: str, play: str) -> Response:
        """The speakers' vectors on a plane, as png, svg or pdf."""
        return _file(plays.render_map(play, format), format)

    return routes


def _file(data: bytes, format: str) -> Response:
    return Response(data, media_type=MEDIA_TYPES[format.strip().lower()])


def tools(plays: Plays) -> list[Callable[..., object]]:
    """What an assistant may ask."""

    def network(
        play: str, kind: str = "copresence", act: str | None = None, ego: str | None = None
    ) -> object:
        """The character network of a play, or of a novel. For a novel `act` is chapters, such as 3-12."""
        return plays.network(play, kind=kind, act=act, ego=ego)

    def lovers(play: str, character: str | None = None, relation: str = "lover", k: int = 3) -> object:
        """Who is a character's lover, spouse, parent or sibling in a play or a novel, with quoted reasons."""
        return plays.lovers(play, character, relation=relation, k=k)

    return [network, lovers]
