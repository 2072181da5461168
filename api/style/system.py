"""The style system."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..system import System

if TYPE_CHECKING:
    from fastapi import APIRouter


class Style(System):
    def router(self) -> APIRouter:
        from fastapi import APIRouter

        return APIRouter()
