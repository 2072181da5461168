"""What Neo4j returns, in JSON's types."""

import base64
import math
from collections.abc import Sized
from typing import Any

from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point

from .shape import is_mark

LONGEST_TEXT = 20_000  # characters of a node's property, in an answer that is abridged
LONGEST_MARK = 200  # characters, bytes or items of one of Loregraph's own marks, likewise


def plain(value: Any, abridge: bool = False) -> Any:
    """A value from Neo4j in JSON's types.

    `_id`, `_start` and `_end` connect the relationships of one result to its nodes, and mean nothing outside
    that result. `abridge` cuts a node's long texts short, and leaves out its long `loregraph_` properties.
    """
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else str(value)
        case Node():
            own = _abridged(value) if abridge else dict(value)
            return plain(own) | {"_labels": sorted(value.labels), "_id": value.element_id}
        case Relationship():
            start, end = (None if node is None else node.element_id for node in value.nodes)
            return plain(dict(value)) | {"_type": value.type, "_start": start, "_end": end}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return plain([value.start_node, *(part for step in steps for part in step)], abridge)
        case dict():
            return {key: plain(item, abridge) for key, item in value.items()}
        case list() | Point():
            return [plain(item, abridge) for item in value]
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case _:  # times, durations and vectors
            return plain(value.to_native()) if type(value).__name__ == "Vector" else str(value)


def _abridged(node: Node) -> dict[str, Any]:
    """`_cut` lists the properties that were cut short."""
    own: dict[str, Any] = {
        key: value
        for key, value in node.items()
        if not (is_mark(key) and isinstance(value, Sized) and len(value) > LONGEST_MARK)
    }
    cut = [key for key, value in own.items() if isinstance(value, str | bytes) and len(value) > LONGEST_TEXT]
    return own | {key: own[key][:LONGEST_TEXT] for key in cut} | ({"_cut": cut} if cut else {})
