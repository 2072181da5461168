"""The routes of `loregraph correct`. Those that change the store answer only under `serve --edit`."""

from collections.abc import Sequence

from fastapi import APIRouter
from fastapi.params import Depends
from pydantic import BaseModel, JsonValue

from ..api.corrections.questions import Corrections
from ..api.corrections.storing import Correction


class Request(BaseModel, extra="forbid"):
    note: str | None = None
    by: str | None = None
    work: str | None = None


class LinkRequest(Request):
    subject: str
    type: str
    object: str | int


class MergeRequest(Request):
    keep: str
    other: str


class SetRequest(Request):
    subject: str
    property: str
    value: JsonValue


class UndoRequest(BaseModel, extra="forbid"):
    id: str


def correct_router(corrections: Corrections, editing: Sequence[Depends]) -> APIRouter:
    """`editing` refuses a request unless the server may edit."""
    router = APIRouter()

    @router.get("/list")
    def list_corrections() -> list[Correction]:
        """All corrections, the oldest first."""
        return corrections.list()

    @router.post("/add", dependencies=editing)
    def add(body: LinkRequest) -> Correction:
        """State a link."""
        return corrections.add(**dict(body))

    @router.post("/deny", dependencies=editing)
    def deny(body: LinkRequest) -> Correction:
        """Take a link out of the graph, and keep it out."""
        return corrections.deny(**dict(body))

    @router.post("/merge", dependencies=editing)
    def merge(body: MergeRequest) -> Correction:
        """Make one of two characters, authors, genres or drugs."""
        return corrections.merge(**dict(body))

    @router.post("/set", dependencies=editing)
    def set_property(body: SetRequest) -> Correction:
        """Give a property a value, or with null keep it empty."""
        return corrections.set(**dict(body))

    @router.post("/undo", dependencies=editing)
    def undo(body: UndoRequest) -> Correction:
        """Delete a correction, and bring back what it replaced."""
        return corrections.undo(body.id)

    return router
