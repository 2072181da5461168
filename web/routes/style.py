"""The routes below /api/style."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from ...analytics.style.results import Feature, Merge, ModelInfo, Prediction, Stretch, Verification
from ...api.style import OUTSIDER, Style
from ..jobs import Job, Jobs


class PredictRequest(BaseModel, extra="forbid"):
    model: str
    text: str
    k: int = 10
    outsider: float = OUTSIDER


class AlongRequest(BaseModel, extra="forbid"):
    model: str
    text: str
    window: int | None = None
    outsider: float = OUTSIDER


class VerifyRequest(BaseModel, extra="forbid"):
    text: str
    corpus: str | list[str]
    author: str | None = None
    known: list[str] = []
    k: int = 10


class TrainRequest(BaseModel, extra="forbid"):
    model: str
    corpus: str | list[str]
    label: str | None = None
    replace: bool = False


def router(style: Style) -> APIRouter:
    routes = APIRouter()

    @routes.get("/models")
    def models() -> list[ModelInfo]:
        """The trained models."""
        return style.models()

    @routes.post("/predict")
    def predict(body: PredictRequest) -> list[Prediction]:
        """The likeliest labels of a text, with the n-grams that tell."""
        return style.predict(body.model, body.text, k=body.k, outsider=body.outsider)

    @routes.post("/along")
    def along(body: AlongRequest) -> list[Stretch]:
        """The likeliest label in each stretch of a long text."""
        return style.along(body.model, body.text, window=body.window, outsider=body.outsider)

    @routes.get("/features")
    def features(model: str, label: str | None = None, k: int = 10) -> list[Feature]:
        """The n-grams that speak most for each label."""
        return style.features(model, label, k=k)

    @routes.post("/verify")
    def verify(body: VerifyRequest) -> list[Verification]:
        """Whether a text is by an author, against the corpus's other authors as impostors."""
        return style.verify(body.text, corpus=body.corpus, author=body.author, known=body.known, k=body.k)

    @routes.get("/tree")
    def tree(
        corpus: Annotated[list[str], Query()],
        label: str | None = None,
        join: bool = False,
        method: str = "cosine-delta",
        words: int = 500,
    ) -> list[Merge]:
        """The forks of a dendrogram of a corpus, from the closest pair up."""
        return style.tree(corpus=corpus, label=label, join=join, method=method, words=words)

    return routes


def editing_router(style: Style, jobs: Jobs) -> APIRouter:
    routes = APIRouter()

    @routes.post("/train")
    def train(body: TrainRequest) -> Job:
        """Start to train a model. It answers only under `serve --edit`."""
        return jobs.start(f"Training {body.model[:200]}", lambda: style.train(**body.model_dump()))

    return routes


def tools(style: Style) -> list[Callable[..., object]]:
    """What an assistant may ask."""

    def models() -> object:
        """The trained models of style."""
        return style.models()

    def predict(model: str, text: str, k: int = 3) -> object:
        """The likeliest authors or other labels of a text, by a trained model."""
        return style.predict(model, text, k=k)

    def verify(text: str, corpus: str, author: str | None = None, k: int = 3) -> object:
        """Whether a text is by an author, against the corpus's other authors."""
        return style.verify(text, corpus=corpus, author=author, k=k)

    return [models, predict, verify]
