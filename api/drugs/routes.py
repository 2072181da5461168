"""The routes below /api/drugs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from ...analytics.drugs.results import Interaction, PairCheck

if TYPE_CHECKING:
    from . import Drugs


class ExtractRequest(BaseModel, extra="forbid"):
    text: str
    method: str = "default"


def drugs_router(drugs: Drugs) -> APIRouter:
    router = APIRouter()

    @router.post("/extract")
    def extract(body: ExtractRequest) -> list[Interaction]:
        """The interactions that a text states."""
        return drugs.extract(body.text, method=body.method)

    @router.get("/check")
    def check(drug: Annotated[list[str], Query()], k: int = 10) -> list[PairCheck]:
        """What the loaded texts report of each pair. This is literature mining, not medical advice."""
        return drugs.check(drug, k=k)

    return router
