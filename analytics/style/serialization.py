"""A model as arrays and JSON, and back."""

from dataclasses import asdict, fields
from typing import Any

import numpy as np

from ...graph.derived import Arrays, from_json_array, json_array, pack_arrays, unpack_arrays
from ...graph.errors import StoreError
from .counting import Grams, Vocabulary
from .lineup import Lineup
from .model import Model
from .novelty import Novelty
from .scorers import Linear, Nearest, Tree
from .views import Plan, View

LAYOUT = 1
SCORERS = {"linear": Linear, "nearest": Nearest, "tree": Tree}
JSON_FIELDS = ("labels", "preprocess", "passage", "sharpness", "usual", "shortness")
HALF_PRECISION_ABOVE = 100_000  # a larger table of weights is stored in half precision


def pack(model: Model) -> bytes:
    head = {name: getattr(model, name) for name in JSON_FIELDS} | {
        "layout": LAYOUT,
        "scorer": next(name for name, kind in SCORERS.items() if isinstance(model.scorer, kind)),
        "plans": [asdict(view.plan) for view in model.views],
    }
    arrays = {"head": json_array(head)} | _arrays("scorer", model.scorer)
    if model.novelty:
        arrays |= _arrays("novelty", model.novelty)
    if model.lineup:
        arrays |= _arrays("lineup", model.lineup)
    for at, view in enumerate(model.views):
        arrays |= _arrays(f"view{at}", view.vocabulary) | {
            f"scale{at}": view.scale,
            f"centre{at}": view.centre,
        }
    if isinstance(model.scorer, Linear) and model.scorer.weights.size > HALF_PRECISION_ABOVE:
        arrays["scorer.weights"] = model.scorer.weights.astype(np.float16)
    return pack_arrays(arrays)


def unpack(data: bytes) -> Model:
    arrays = unpack_arrays(data)
    head = from_json_array(arrays["head"])
    if head["layout"] > LAYOUT:
        raise StoreError("A later release trained this model. Upgrade Loregraph, or train it again.")
    views = [
        View(
            _plan(**plan),
            _built(Vocabulary, f"view{at}", arrays),
            arrays[f"scale{at}"],
            arrays[f"centre{at}"],
        )
        for at, plan in enumerate(head["plans"])
    ]
    return Model(
        views=views,
        scorer=_built(SCORERS[head["scorer"]], "scorer", arrays),
        novelty=_built(Novelty, "novelty", arrays) if "novelty.slopes" in arrays else None,
        lineup=_built(Lineup, "lineup", arrays) if "lineup.means" in arrays else None,
        **{name: head[name] for name in JSON_FIELDS},
    )


def _plan(grams: dict[str, Any], **rest: Any) -> Plan:
    return Plan(Grams(grams["unit"], tuple(grams["sizes"]), tuple(grams["categories"])), **rest)


def _arrays(prefix: str, part: Any) -> dict[str, np.ndarray]:
    return {f"{prefix}.{field.name}": getattr(part, field.name) for field in fields(part)}


def _built(kind: Any, prefix: str, arrays: Arrays) -> Any:
    found = (arrays[f"{prefix}.{field.name}"] for field in fields(kind))
    return kind(*(array.astype(np.float32) if array.dtype == np.float16 else array for array in found))
