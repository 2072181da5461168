"""The models in the graph, and the labels that they inferred."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from ...graph import Store, Writer
from ...graph.batches import batched
from ...graph.blobs import Blob, about_blob, delete_blob, load_blob, save_blob
from ...graph.errors import NotFoundError, RefusedError
from ...graph.records.style import label_id
from ...queries import cypher
from .results import NONE_OF_THESE, ModelInfo, Prediction

if TYPE_CHECKING:
    from .model import Model

TOPIC = "style"
LABEL_BATCH = 2000
LABEL_SWEEPS = ("style/_sweep_inferred", "style/_sweep_labels")


@dataclass(frozen=True, slots=True)
class ModelRecord:
    """What is stored about a model. `where` is None if it is not known, as for some of an older release.

    `arguments` are the options of `style train` that chose its method. `digest` is a hash of the works and
    labels that it learnt from, and `sha256` a hash of the serialised model.
    """

    info: ModelInfo
    where: Mapping[str, str] | None = None
    arguments: Sequence[str] = ()
    digest: str | None = None
    sha256: str = ""

    @staticmethod
    def from_about(about: Mapping[str, Any]) -> ModelRecord:
        return ModelRecord(**{**about, "info": ModelInfo(**about["info"])})


def model_records(store: Store) -> list[ModelRecord]:
    return [ModelRecord.from_about(json.loads(row["about"])) for row in store.read(cypher("style/_models"))]


def model_record(store: Store, name: str) -> ModelRecord:
    if about := about_blob(store, f"style/{name}"):
        return ModelRecord.from_about(about)
    known = ", ".join(record.info.name for record in model_records(store)[:20])
    remedy = f"The store has: {known}." if known else "Make one with `loregraph style train`."
    raise NotFoundError(f"There is no style model {name!r}. {remedy}")


def load_model(store: Store, record: ModelRecord) -> Model:
    """Load a model. It stays cached in memory until it is trained again; other writes do not evict it."""
    from .serialization import unpack

    name = f"style/{record.info.name}"

    def read() -> Model:
        blob = load_blob(store, name)
        if not blob or blob.about["sha256"] != record.sha256:
            raise NotFoundError(f"The model {record.info.name} was just replaced or removed. Ask again.")
        return unpack(blob.data)

    return store.derived.in_memory(name, record.sha256, read)


def check_name_is_free(store: Store, name: str, corpora: Iterable[str], label: str) -> None:
    """Training a model again on the same corpora and label is always allowed."""
    about = about_blob(store, f"style/{name}")
    if about and (set(about["info"]["corpora"]), about["info"]["label"]) != (set(corpora), label):
        raise RefusedError(
            f"The model {name} tells the {about['info']['label']} in {', '.join(about['info']['corpora'])}. "
            "Choose another name, or add --replace to delete that model and the labels that it inferred."
        )


def save_model(writer: Writer, data: bytes, record: ModelRecord) -> None:
    """Store a model, after deleting the labels that an earlier model of that name inferred."""
    name, record = record.info.name, replace(record, sha256=hashlib.sha256(data).hexdigest())
    _clear_inferred(writer, name)
    save_blob(writer, f"style/{name}", Blob(data, asdict(record)), TOPIC)
    writer.run(cypher("style/_link_model"), id=f"model:style/{name}", corpora=record.info.corpora)


def remove_model(writer: Writer, name: str) -> ModelInfo:
    info = model_record(writer.store, name).info
    _clear_inferred(writer, name)
    delete_blob(writer, f"style/{name}", TOPIC)
    return info


def write_labels(writer: Writer, info: ModelInfo, predictions: Sequence[Prediction]) -> None:
    """Store each work's answer. "None of these" only deletes what the model inferred for it before."""
    firsts = {found.id: found for found in reversed(predictions)}
    rows = (
        {
            "id": id,
            "label": None if found.answer == NONE_OF_THESE else label_id(info.label, found.label),
            "name": found.label,
            "score": found.score,
        }
        for id, found in firsts.items()
    )
    for batch in batched(rows, LABEL_BATCH):
        ids = [row["id"] for row in batch]
        writer.relink(
            ids, "labels", cypher("style/_write_inferred"), rows=batch, model=info.name, field=info.label
        )
    for query in LABEL_SWEEPS:
        writer.sweep(cypher(query))


def _clear_inferred(writer: Writer, name: str) -> None:
    writer.sweep(cypher("style/_clear_inferred"), model=name)
    writer.sweep(cypher("style/_sweep_labels"))
