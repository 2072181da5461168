"""Cypher for the console: an answer small enough for a page."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ...api.loregraph import Loregraph
from ...graph.guard import Table
from ...queries.named import named_query
from .cards import shortened
from .facts import TEXT_LENGTH

ROWS = 500


def run(loregraph: Loregraph, query: str, parameters: Mapping[str, Any], example: str | None) -> Table:
    """`example` is the named query that `query` began as, which says what type each parameter has."""
    if example:
        named = named_query(example)
        kept = [parameter for parameter in named.parameters if parameter.name in parameters]
        typed = replace(named, parameters=kept).bind(
            loregraph.store, {p.name: parameters[p.name] for p in kept}, loregraph.embed
        )
        parameters = {**parameters, **typed}
    table = loregraph.cypher(query, parameters, limit=ROWS)
    return replace(table, rows=[[_abridged(value) for value in row] for row in table.rows])


def _abridged(value: Any, in_node: bool = False) -> Any:
    """Nodes lose their vectors and most of a long text. A value that was asked for by name stays whole."""
    if isinstance(value, dict):
        node = in_node or "_labels" in value
        kept = ((key, item) for key, item in value.items() if not (node and _is_vector(item)))
        return {key: item if key == "id" else _abridged(item, node) for key, item in kept}
    if isinstance(value, list):
        return [_abridged(item, in_node) for item in value]
    return shortened(value, TEXT_LENGTH) if in_node and isinstance(value, str) else value


def _is_vector(value: object) -> bool:
    return isinstance(value, list) and len(value) >= 32 and all(isinstance(item, float) for item in value)
