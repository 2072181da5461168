"""What Neo4j returns, in JSON's types."""

import base64
import math
from typing import Any

from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point


def plain(value: Any) -> Any:
    """`_id`, `_start` and `_end` tie a result's relationships to its nodes, and mean nothing beyond it."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else str(value)
        case Node():
            return plain(dict(value)) | {"_labels": sorted(value.labels), "_id": value.element_id}
        case Relationship():
            start, end = (None if node is None else node.element_id for node in value.nodes)
            return plain(dict(value)) | {"_type": value.type, "_start": start, "_end": end}
        case Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return plain([value.start_node, *(part for step in steps for part in step)])
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case list() | Point():
            return [plain(item) for item in value]
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case _:  # times, durations and vectors
            return plain(value.to_native()) if type(value).__name__ == "Vector" else str(value)
