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


def run(
    loregraph: Loregraph,
    query: str,
    parameters: Mapping[str, Any],
    example: str | None,
    embed: Mapping[str, str],
) -> Table:
    """If `query` is still the text of the named query `example`, its parameters get that query's types."""
    if example and (named := named_query(example)).cypher.split() == query.split():
        parameters = named.bind(loregraph.store, parameters, loregraph.embed)
    table = loregraph.cypher(query, parameters, embed=embed, limit=ROWS)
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
