"""The demo's samples: which corpora they are, and when they give way to the user's own data."""

from collections.abc import Sequence

from ..graph import Store, Writer
from ..graph.sources import stored_sources
from ..queries import cypher
from .system import Sample, System

BUNDLED = "(bundled)"  # the prefix of the stored path of a source that came with Loregraph


def stored_samples(store: Store, systems: Sequence[System]) -> tuple[list[Sample], set[str]]:
    """The samples that the store holds, and the kinds of which the user has data.

    A corpus that has a sample's name, but holds a file of the user's, is the user's.
    """
    declared = {sample.corpus: sample for system in systems for sample in system.samples}
    stored = stored_sources(store)
    own = [e for e in stored if e.source.corpus not in declared or not e.source.path.startswith(BUNDLED)]
    names = {entry.source.corpus for entry in stored} - {entry.source.corpus for entry in own}
    return [declared[name] for name in declared if name in names], {e.source.kind for e in own if e.records}


def mark_samples(writer: Writer, systems: Sequence[System]) -> None:
    """Mark the invented corpora and their records, and hide those whose kind the user has data of."""
    corpora = writer.store.state().corpora
    rows = {
        sample.corpus: {"name": sample.corpus, "sample": False, "hidden": False}
        for system in systems
        for sample in system.samples
        if sample.invented and sample.corpus in corpora
    }
    if rows:
        samples, own_kinds = stored_samples(writer.store, systems)
        for sample in (sample for sample in samples if sample.invented):
            rows[sample.corpus] |= {
                "sample": True,
                "hidden": bool(own_kinds.intersection(sample.gives_way_to)),
            }
        # Whatever was computed with a sample, or without it, is out of date if this changes anything.
        with writer.on("samples"):
            writer.run(cypher("works/_mark_samples"), corpora=list(rows.values()))
