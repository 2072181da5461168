"""The HTTP routes over `Loregraph`, with one shape for every error."""

from dataclasses import replace
from importlib import import_module
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from ..api import KeptAside, Occurrence, Passage, WorkCount
from ..api.corpora import Corpus, Status
from ..api.loregraph import Loregraph
from ..api.questions import Neighbour
from ..api.search import Hit
from ..graph.errors import LoregraphError, RefusedError
from ..graph.guard import ROW_LIMIT, Table
from ..queries.named import NamedQuery
from .correct import correct_router
from .demo import Demo
from .explorer.page import page_router
from .explorer.routes import explorer_router
from .gate import UNEXPECTED_ERROR, Gate, error_response
from .jobs import Jobs
from .notices import Notices
from .uploads import MOST_BYTES
from .workbench import workbench_router


class CypherRequest(BaseModel, extra="forbid"):
    query: str
    parameters: dict[str, Any] | None = None
    embed: dict[str, str] | None = None


class Problem(BaseModel):
    code: str
    message: str


class Failure(BaseModel):
    error: Problem


def create_app(
    loregraph: Loregraph, token: str | None = None, demo: Demo | None = None, edit: bool = False
) -> FastAPI:
    """No route changes the store unless both `edit` and a token are given."""
    # FastAPI's own documentation pages would load scripts from a CDN.
    app = FastAPI(
        title="Loregraph",
        version=version("loregraph"),
        docs_url=None,
        redoc_url=None,
        dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [],  # describes what Gate does
        responses={"4XX": {"model": Failure}, "5XX": {"model": Failure}},
    )
    larger = {f"/api/{each.name}/": each.body_bytes for each in loregraph.pipeline.systems if each.body_bytes}
    edit, jobs = edit and bool(token), Jobs()

    def may_edit() -> None:
        if not edit:
            raise RefusedError("This server only reads. Start it with `loregraph serve --edit`.")

    editing = [Depends(may_edit)]
    app.add_middleware(Notices)
    app.add_middleware(Gate, token=token, larger=larger | {"/api/workbench/upload": MOST_BYTES + 1})
    app.include_router(_router(loregraph), prefix="/api")
    for system in (each for each in loregraph.pipeline.systems if each.routes):
        routes, questions = import_module(system.routes or ""), loregraph.system(system.name)
        below: dict[str, Any] = {"prefix": f"/api/{system.name}", "tags": [system.name]}
        app.include_router(routes.router(questions), **below)
        if hasattr(routes, "editing_router"):
            app.include_router(routes.editing_router(questions, jobs), dependencies=editing, **below)
    app.include_router(correct_router(loregraph.correct, editing), prefix="/api/correct", tags=["correct"])
    app.include_router(
        workbench_router(loregraph, jobs), prefix="/api/workbench", tags=["workbench"], dependencies=editing
    )
    app.include_router(explorer_router(loregraph, demo, edit), prefix="/api/explorer", tags=["explorer"])
    app.include_router(page_router())

    @app.exception_handler(LoregraphError)
    def ours(_: Request, error: LoregraphError) -> JSONResponse:
        return error_response(error.status, error.code, str(error))

    @app.exception_handler(RequestValidationError)
    def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
        return error_response(400, "bad_input", "; ".join(faults))

    @app.exception_handler(HTTPException)
    def unrouted(_: Request, error: HTTPException) -> JSONResponse:
        code = {404: "not_found", 413: "over_limit"}.get(error.status_code, "bad_input")
        return error_response(error.status_code, code, error.detail, error.headers)

    @app.exception_handler(Exception)
    def unexpected(_: Request, __: Exception) -> JSONResponse:
        return error_response(500, "internal", UNEXPECTED_ERROR)

    return app


def _router(loregraph: Loregraph) -> APIRouter:
    router = APIRouter()

    @router.get("/status")
    def status() -> Status:
        """The store, and whether each corpus is complete. `token` is always null."""
        return replace(loregraph.status(), token=None)  # under --no-token, anyone could read it here

    @router.get("/corpora")
    def corpora() -> list[Corpus]:
        """What is loaded, and from which files."""
        return loregraph.corpora()

    @router.get("/aside")
    def aside() -> list[KeptAside]:
        """What you added to nodes and links that are gone."""
        return loregraph.aside()

    @router.get("/search")
    def search(text: str, corpus: str | None = None, k: int = 10) -> list[Hit]:
        """Works by their words and their meaning."""
        return loregraph.search(text, corpus=corpus, k=k)

    @router.get("/passages")
    def passages(text: str, corpus: str | None = None, work: str | None = None, k: int = 10) -> list[Passage]:
        """Passages of whole works by their words and meaning. A phrase in double quotes must be there."""
        return loregraph.passages(text, corpus=corpus, work=work, k=k)

    @router.get("/concordance")
    def concordance(
        phrase: str,
        corpus: str | None = None,
        work: str | None = None,
        k: Annotated[int, Query(le=ROW_LIMIT)] = ROW_LIMIT,
    ) -> list[Occurrence]:
        """The first `k` occurrences of a phrase, in their context."""
        return loregraph.concordance(phrase, corpus=corpus, work=work, k=k)

    @router.get("/dispersion")
    def dispersion(phrase: str, corpus: str | None = None, work: str | None = None) -> list[WorkCount]:
        """How often each work has a phrase, and where."""
        return loregraph.dispersion(phrase, corpus=corpus, work=work)

    @router.get("/near")
    def near(
        kind: str,
        name: str,
        plus: Annotated[list[str], Query(default_factory=list)],
        minus: Annotated[list[str], Query(default_factory=list)],
        k: int = 10,
    ) -> list[Neighbour]:
        """Neighbours and arithmetic among things of one kind."""
        return loregraph.near(kind, name, plus=plus, minus=minus, k=k)

    @router.get("/query")
    def queries() -> list[NamedQuery]:
        """The named queries, with their questions and parameters."""
        return loregraph.queries()

    @router.get("/query/{name}")
    def query(name: str, request: Request) -> Table:
        """Run a named query. Its parameters go in the query string, and a list by repeating one."""
        given = request.query_params
        return loregraph.query(
            name, {key: own if len(own := given.getlist(key)) > 1 else own[0] for key in given}
        )

    @router.post("/cypher")
    def cypher(body: CypherRequest) -> Table:
        """Run read-only Cypher. `embed` has texts to pass as their vectors."""
        return loregraph.cypher(body.query, body.parameters, embed=body.embed)

    return router
