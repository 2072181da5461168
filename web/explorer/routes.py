"""The routes below /api/explorer, which give the page what the systems' own routes do not."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from ...api.arguments import checked_k, checked_text
from ...api.loregraph import Loregraph
from ...graph.guard import Table
from ...queries.works import find_work
from ..demo import Demo, Step
from ..uploads import MOST_BYTES
from . import console, facts, finding, links, reading
from .cards import card
from .overview import overview as read_overview
from .results import Card, Facts, Neighbours, Overview, Page, Subgraph

MOST_NODES = 300


class SubgraphRequest(BaseModel, extra="forbid"):
    ids: list[str] = Field(max_length=MOST_NODES)


class ConsoleRequest(BaseModel, extra="forbid"):
    query: str
    parameters: dict[str, Any] = {}
    example: str | None = None
    embed: dict[str, str] = {}


def explorer_router(loregraph: Loregraph, demo: Demo | None, edit: bool) -> APIRouter:
    router, pipeline = APIRouter(), loregraph.pipeline

    @router.get("/overview")
    def overview() -> Overview:
        """What is loaded, and examples from it for each view."""
        return replace(read_overview(pipeline), upload_bytes=MOST_BYTES if edit else None)

    @router.get("/demo")
    def progress() -> list[Step]:
        """How far the demo that runs this server has come with each system's samples."""
        return demo.progress() if demo else []

    @router.get("/find")
    def find(text: str, kind: Annotated[list[str], Query(default_factory=list)], k: int = 10) -> list[Card]:
        """Nodes of any kind, or of these kinds, by their id or the starts of their name's words."""
        return finding.find(pipeline, checked_text(text), kind, checked_k(k))

    @router.get("/node")
    def node(id: str) -> Facts:
        """A node's facts, each with its source and whether it was given or inferred."""
        return facts.facts(pipeline, id)

    @router.get("/work")
    def work(name: str, kind: Annotated[list[str], Query(default_factory=list)]) -> Card:
        """The work that a title, key or id stands for, of these kinds or of any."""
        labels = [each.title() for each in kind] or ["Work"]
        return card(pipeline, find_work(loregraph.store, checked_text(name, "title"), labels).id)

    @router.get("/text")
    def text(
        id: str,
        page: int | None = None,
        start: int | None = None,
        end: int | None = None,
        quote: str | None = None,
    ) -> Page:
        """A page of the work that this node is or is in: the one with the node, `start` or `quote`."""
        span = None if start is None or end is None else (start, end)
        return reading.page(pipeline, id, page, span, quote)

    @router.get("/neighbours")
    def neighbours(id: str, k: int = 10, type: str | None = None, outgoing: bool | None = None) -> Neighbours:
        """A node's strongest neighbours, by every type of link or by one, and how many more it has."""
        return links.neighbours(pipeline, id, checked_k(k), type, outgoing)

    @router.post("/subgraph")
    def subgraph(body: SubgraphRequest) -> Subgraph:
        """Those of these nodes that exist, and the links among them."""
        return links.subgraph(pipeline, body.ids)

    @router.post("/console")
    def run(body: ConsoleRequest) -> Table:
        """Read-only Cypher as the page shows it: 500 rows, and nodes without vectors and long texts."""
        return console.run(loregraph, body.query, body.parameters, body.example, body.embed)

    return router
