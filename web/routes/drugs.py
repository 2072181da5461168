"""The routes below /api/drugs."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from ...analytics.drugs.results import Interaction, PairCheck
from ...api.drugs import Drugs


class ExtractRequest(BaseModel, extra="forbid"):
    text: str
    method: str = "default"


def router(drugs: Drugs) -> APIRouter:
    routes = APIRouter()

    @routes.post("/extract")
    def extract(body: ExtractRequest) -> list[Interaction]:
        """The interactions that a text states."""
        return drugs.extract(body.text, method=body.method)

    @routes.get("/check")
    def check(drug: Annotated[list[str], Query()], k: int = 10) -> list[PairCheck]:
        """What the loaded texts report of each pair. This is literature mining, not medical advice."""
        return drugs.check(drug, k=k)

    @routes.get("/report", response_class=Response)
    def report(drug: Annotated[list[str], Query()], format: str = "html", k: int = 3) -> Response:
        """One cited page on these medicines, as html or csv."""
        page = drugs.render_report(drug, format=format, k=k)
        return Response(page, media_type=f"text/{format.strip().lower()}")

    return routes


def tools(drugs: Drugs) -> list[Callable[..., object]]:
    """What an assistant may ask."""

    def check(names: list[str], k: int = 3) -> object:
        """What the loaded texts report of each pair of drugs. It is not medical advice: no report is no
        proof of safety.
        """
        return drugs.check(names, k=k)

    def extract(text: str) -> object:
        """The drug interactions that a text states."""
        return drugs.extract(text)

    return [check, extract]
