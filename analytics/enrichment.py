"""Running an enricher on the works that it has not read as they are now.

A work's stamp is the enricher's signature and the hash of what it read. A batch's facts and stamps are one
transaction, so a killed run leaves each work whole, and the next one does only what is left.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from pydantic_core import to_json

from ..graph import Transaction, Writer
from ..graph.batches import cores, sized, worked_ahead
from ..graph.derived import Arrays, from_json_array, json_array
from ..graph.keeping.rewriting import rewriting
from ..graph.progress import progress
from ..queries import cypher
from .enrichers import AnyEnricher
from .spark import spread

if TYPE_CHECKING:
    from pyspark import SparkContext

MOST_THREADS = 8


def signature(enricher: AnyEnricher, version: int | None = None) -> str:
    """How a stamp starts: the enricher's version, and a hash of its options and models."""
    return f"{version or enricher.version} {_digest([enricher.options, enricher.models()])} "


def stamps(enricher: AnyEnricher, ids: Sequence[str]) -> dict[str, str]:
    """The stamps of those of these works that it has read."""
    rows = (
        enricher.store.read(cypher("works/_stamps"), ids=ids, property=enricher.stamp_property())
        if ids
        else []
    )
    return {row["id"]: row["stamp"] for row in rows}


def unread_works(enricher: AnyEnricher) -> list[str]:
    """The works that it has not read since they were loaded, or that another version or model has read."""
    return _works_without(enricher, signature(enricher))


def edited_works(enricher: AnyEnricher, ids: Sequence[str] | None = None) -> list[str]:
    """The works, of `ids` or of the corpus, that were changed from outside since it read them."""
    store = enricher.store

    def outdated(ids: Sequence[str]) -> dict[str, str]:
        known = stamps(enricher, ids)
        return {
            id: known[id]
            for inputs in _inputs(enricher, list(known))
            for id, own in inputs.items()
            if not known[id].endswith(_digest(own))
        }

    def remembered(find: Callable[[], dict[str, str]]) -> dict[str, str]:
        def build() -> Arrays:
            return {"stamps": json_array(find())}

        return store.derived.on_disk(name, revision, build, lambda kept: from_json_array(kept["stamps"]))

    if ids is not None:
        return list(outdated(ids))
    # All texts are read once after each write from outside. A work enriched since then has a new stamp.
    name, revision = f"edited-{enricher.name}-{_digest(enricher.corpus)}", store.state().outside_writes
    found = remembered(lambda: outdated(all_works(enricher)))
    left = {id: stamp for id, stamp in stamps(enricher, list(found)).items() if stamp == found[id]}
    if left != found:
        store.derived.discard(name)
        remembered(lambda: left)
    return list(left)


def all_works(enricher: AnyEnricher) -> list[str]:
    return _works_without(enricher, None)


def enrich_works(
    writer: Writer, enricher: AnyEnricher, ids: Sequence[str], spark: "SparkContext | None"
) -> None:
    """Replace what `enricher` inferred from these works, on this machine's cores or on Spark."""
    with writer.on(enricher.name):
        if ids:
            enricher.setup(writer)
            _enrich(writer, enricher, ids, spark)
        enricher.finish(writer)


def adopt_works(writer: Writer, enricher: AnyEnricher, ids: Sequence[str], version: int) -> None:
    """For a migration: record that these works' stored facts are what that version of `enricher` writes."""
    start = signature(enricher, version)
    for inputs in _inputs(enricher, ids):
        writer.transact(lambda transaction, inputs=inputs: _stamp(transaction, enricher, start, inputs))


def forget(transaction: Transaction, enrichers: Iterable[type[AnyEnricher]], ids: list[str]) -> None:
    """Delete what these enrichers inferred from these works."""
    for enricher in enrichers:
        name = enricher.stamp_property()
        if read := [row["id"] for row in transaction.run(cypher("works/_stamps"), ids=ids, property=name)]:
            enricher.clear(transaction, read)
            transaction.run(cypher("works/_stamp"), rows=[(id, {name: None}) for id in read])


def _enrich(writer: Writer, enricher: AnyEnricher, ids: Sequence[str], spark: "SparkContext | None") -> None:
    start, analyse = signature(enricher), enricher.analyser()

    def work(inputs: Mapping[str, Any]) -> Sequence[Any]:
        return analyse(list(inputs.values()))

    batches, threads = _inputs(enricher, ids), min(cores(), MOST_THREADS) if enricher.parallel else 1
    with progress(f"Enriching {enricher.corpus}: {enricher.name}", len(ids), "works") as bar:
        for inputs, outputs in (
            spread(spark, work, batches) if spark else worked_ahead(work, batches, threads)
        ):

            def replace(transaction: Transaction, inputs: Any = inputs, outputs: Any = outputs) -> None:
                with rewriting(transaction, list(inputs), enricher.name):
                    enricher.clear(transaction, list(inputs))
                    enricher.write(transaction, dict(zip(inputs, outputs, strict=True)))
                    _stamp(transaction, enricher, start, inputs)
                    if enricher.precedes:
                        transaction.run(cypher("works/_outdate"), ids=list(inputs), names=enricher.precedes)

            writer.transact(replace)
            bar.update(len(inputs))


def _inputs(enricher: AnyEnricher, ids: Sequence[str]) -> Iterator[Mapping[str, Any]]:
    least = enricher.batch_characters // enricher.batch_size
    rows = enricher.store.read(cypher("works/_lengths"), ids=ids) if ids else []
    for batch in sized(rows, lambda row: max(row["length"], least), least * enricher.batch_size):
        yield enricher.read([row["id"] for row in batch])


def _stamp(transaction: Transaction, enricher: AnyEnricher, start: str, inputs: Mapping[str, Any]) -> None:
    rows = [(id, {enricher.stamp_property(): start + _digest(own)}) for id, own in inputs.items()]
    transaction.run(cypher("works/_stamp"), rows=rows)


def _works_without(enricher: AnyEnricher, start: str | None) -> list[str]:
    prefix, name = f"{enricher.corpus}/", enricher.stamp_property()
    rows = enricher.store.read(cypher("works/_unread"), prefix=prefix, property=name, signature=start)
    return rows[0]["ids"]


def _digest(value: object) -> str:
    return hashlib.sha256(to_json(value)).hexdigest()[:16]
