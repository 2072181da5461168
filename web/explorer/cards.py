"""A card sums up a node in one line: its name, its kind, what tells it from namesakes, and its sources."""

from collections.abc import Collection, Iterable
from typing import Any, get_args

from ...api.arguments import checked_text
from ...api.pipeline import Pipeline
from ...graph import State
from ...graph.errors import NotFoundError
from ...queries import cypher
from .results import Card, Origin

DETAIL_LENGTH = 160
VALUE_LENGTH = 300
ID_LENGTH = 8000  # a key longer than this does not fit in Neo4j's index


def ask_systems(pipeline: Pipeline, part: str, **parameters: Any) -> list[dict[str, Any]]:
    """The rows of the query for that part of the explorer, from each system that declares one."""
    queries = (cypher(f"{each.name}/_explorer_{part}") for each in pipeline.systems if part in each.explorer)
    return [row for query in queries for row in pipeline.store.read(query, **parameters)]


def internal_labels(pipeline: Pipeline) -> list[str]:
    return [label.name for label in pipeline.labels if label.internal]


def shortened(value: object, length: int = VALUE_LENGTH) -> str:
    if isinstance(value, list):
        value = ", ".join(shortened(item, length) for item in value[:length])
    text = str(value)
    return text if len(text) <= length else f"{text[:length].rstrip()}…"


def source_names(ids: Iterable[object]) -> list[str]:
    return sorted(str(id).removeprefix("source:") for id in ids if id)


def only_samples(state: State, sources: Collection[str], hidden: bool = False) -> bool:
    """Whether all of these sources are samples. With `hidden`, only hidden samples count."""
    samples = {name for name, corpus in state.corpora.items() if (corpus.hidden if hidden else corpus.sample)}
    return bool(sources) and all(source.partition("/")[0] in samples for source in sources)


def provenance(state: State, method: str | None, source_ids: Collection[object]) -> dict[str, Any]:
    """The fields of a `Provenance`. `method` is an origin, or else says how the fact was inferred."""
    method = method or ("given" if source_ids else "unrecorded")
    origin, method = (method, None) if method in get_args(Origin) else ("inferred", method)
    sources = [] if origin in ("own", "curated") else source_names(source_ids)
    return {"origin": origin, "method": method, "sources": sources, "sample": only_samples(state, sources)}


def cards(pipeline: Pipeline, ids: Iterable[str]) -> dict[str, Card]:
    """The cards of those of `ids` that exist, in that order."""
    store, state = pipeline.store, pipeline.store.state()
    wanted = list(dict.fromkeys(id[:ID_LENGTH].encode(errors="replace").decode() for id in ids))
    known = {row["id"]: row for row in ask_systems(pipeline, "cards", ids=wanted)}
    found = {}
    for row in store.read(cypher("explorer/_cards"), ids=wanted, internal=internal_labels(pipeline)):
        row |= known.get(id := row["id"], {})
        labels = (label.name.lower() for label in pipeline.labels if label.name in row["labels"])
        kind = row.get("kind") or next(labels, "node")
        detail = shortened(
            " · ".join(str(part) for part in row["details"] if part is not None), DETAIL_LENGTH
        )
        sources = source_names(row["sources"])
        found[id] = Card(id, row["name"] or id, kind, detail, sources, only_samples(state, sources))
    return {id: found[id] for id in wanted if id in found}


def card(pipeline: Pipeline, id: str) -> Card:
    for found in cards(pipeline, [checked_text(id, "id")]).values():
        return found
    raise NotFoundError(f"No node has the id {id[:200]!r}. It may have been removed: search for its name.")
