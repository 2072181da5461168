"""The routes below /api/concepts."""

from collections.abc import Callable

from fastapi import APIRouter
from pydantic import BaseModel

from ...analytics.concepts.results import Cluster, Related, WordSense
from ...api.concepts import Concepts


class Question(BaseModel, extra="forbid"):
    kb: str = "both"


class SensesRequest(Question):
    text: str
    method: str = "default"


class ExpandRequest(SensesRequest):
    support: int | None = None
    k: int = 10


class LabelRequest(Question):
    words: list[str]
    support: int | None = None
    k: int = 10
    method: str = "default"


class ClusterRequest(LabelRequest):
    k: int = 3


class TagRequest(Question):
    text: str
    vocabulary: str | None = None
    language: str | None = None
    k: int = 10


def router(concepts: Concepts) -> APIRouter:
    routes = APIRouter()

    @routes.post("/senses")
    def senses(body: SensesRequest) -> list[WordSense]:
        """The WordNet sense of each word and name of a text."""
        return concepts.senses(**body.model_dump())

    @routes.post("/expand")
    def expand(body: ExpandRequest) -> list[Related]:
        """The concepts that a text's words lead to, with the paths that support each."""
        return concepts.expand(**body.model_dump())

    @routes.post("/cluster")
    def cluster(body: ClusterRequest) -> list[Cluster]:
        """Words and their expansions in pruned, labelled clusters."""
        return concepts.cluster(**body.model_dump())

    @routes.post("/label")
    def label(body: LabelRequest) -> list[Related]:
        """Names for what a few words have in common."""
        return concepts.label(**body.model_dump())

    @routes.post("/tag")
    def tag(body: TagRequest) -> list[Related]:
        """Tags for a text, perhaps from a loaded SKOS vocabulary."""
        return concepts.tag(**body.model_dump())

    return routes


def tools(concepts: Concepts) -> list[Callable[..., object]]:
    """What an assistant may ask."""

    def senses(text: str) -> object:
        """The WordNet sense of each word and name of a text."""
        return concepts.senses(text)

    def expand(text: str, k: int = 5) -> object:
        """The concepts that a text's words lead to, though it does not name them."""
        return concepts.expand(text, k=k)

    def label(words: list[str], k: int = 5) -> object:
        """Names for what a few words have in common."""
        return concepts.label(words, k=k)

    def tag(text: str, vocabulary: str | None = None, k: int = 10) -> object:
        """Tags for a text; with `vocabulary`, a loaded corpus of SKOS, only its concepts."""
        return concepts.tag(text, vocabulary=vocabulary, k=k)

    return [senses, expand, label, tag]
