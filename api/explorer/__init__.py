"""The explorer: a page over the API."""

from fastapi import FastAPI
from fastapi.responses import RedirectResponse

from ..loregraph import Loregraph


def install(app: FastAPI, loregraph: Loregraph) -> None:
    @app.get("/", include_in_schema=False)
    def home() -> RedirectResponse:
        return RedirectResponse("/openapi.json")
