"""Keeping the MEANS relationships up to date, in batches, whatever the order of the loads."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from ...graph import State, Store, Writer
from ...graph.batches import batched
from ...graph.names import lookup_form
from ...graph.progress import progress
from ...graph.records.concepts import KINDS, TERM
from ...queries import cypher
from .entity_linking import CandidateConcept, EntityLinker, NamedNode
from .network import Concept, Link, bare_name, is_general
from .sense_linking import Meaning, SenseLinker
from .stored import MEANINGS, PREFIXES, invented_facts, open_lexicon, paged, sample_corpora

BATCH = 10_000
RELINKED = {"wordnet": ("Term", "Entity"), "conceptnet": ("Term",), "yago": ("Entity",), "rdf": ("Entity",)}
ENTITY_LINKS = "entity_links"  # the topic of the writes that link the store's own nodes to concepts

Change = tuple[str, list[Any], list[Meaning]]  # a node, what it means in the graph, and what it should


def link_concepts(writer: Writer, corpus: str) -> None:
    """A change to a knowledge base links everything again; one to `corpus` only its new and changed nodes."""
    store, state = writer.store, writer.store.state()
    (present,) = store.read(cypher("concepts/_present"))
    for label in RELINKED.get(writer.topic, ()):
        if present["Synset"] and present[label]:
            _write(writer, _meanings(store, state, label), MEANINGS)
    if any(present.values()):
        everything = writer.topic in KINDS
        stamps = store.read(cypher("concepts/_unlinked"), prefix=f"{corpus}/", everything=everything)
        for batch in batched(stamps, 10 * BATCH):
            _write(writer, _entity_links(store, state, [row["id"] for row in batch]), ENTITY_LINKS)
        stamp_linked(writer, stamps)
    elif writer.topic in KINDS:
        writer.repeat(cypher("concepts/_clear_linked"))


def stamp_linked(writer: Writer, rows: list[dict[str, Any]]) -> None:
    """Record that these rows of the query `_unlinked` are linked, as they are now."""
    with writer.on(ENTITY_LINKS):
        for batch in batched((row for row in rows if row["stamp"]), BATCH):
            writer.run(
                cypher("works/_stamp"),
                rows=[(row["id"], {"loregraph_linked": row["stamp"]}) for row in batch],
            )


def _meanings(store: Store, state: State, label: str) -> Iterator[Change]:
    """The demo's facts decide nothing about a concept that the user's knowledge bases have too."""
    linker = SenseLinker(lexicon := open_lexicon(store, state))
    bundles, invented = invented_facts(store, sample_corpora(state))
    query = partial(store.read, cypher("concepts/_neighbours"), without=bundles, invented=list(invented))
    with progress("Linking to WordNet", unit="concepts") as bar:
        for rows in batched(paged(store, "concepts/_linkable", PREFIXES[label]), BATCH):
            wanted = [node for node, name, *_ in rows if linker.needs_context(name, label == "Term")]
            around = dict(query(ids=wanted)[0]["rows"])
            for node, name, offset, stored in rows:
                if offset is not None and offset in lexicon.nouns_by_offset:
                    yield node, stored, [Meaning(lexicon.id(lexicon.nouns_by_offset[offset]), 1.0, "given")]
                elif offset is None and (node in around or label == "Term"):
                    yield node, stored, _chosen(linker, node, name, around.get(node, []))
                else:
                    yield node, stored, []
            bar.update(len(rows))


def _chosen(linker: SenseLinker, node: str, name: str, links: list[list[str]]) -> list[Meaning]:
    neighbours = [neighbour for _, _, neighbour in links]
    if node.startswith(TERM):
        return linker.word(name, neighbours)
    if is_general(Concept(node, name, [Link(relation, end) for relation, end, _ in links])):
        return linker.word(name, neighbours, "n")
    return linker.thing(name, neighbours)


def _entity_links(store: Store, state: State, ids: list[str]) -> Iterator[Change]:
    linker, rows = (
        EntityLinker(open_lexicon(store, state)),
        store.read(cypher("concepts/_named_nodes"), ids=ids),
    )
    bundles, invented = invented_facts(store, sample_corpora(state, shown=False))
    names = {form: True for row in rows for form in (row["name"].lower(), lookup_form(row["name"]))}
    candidates: dict[str, list[CandidateConcept]] = defaultdict(list)
    for found in store.stream(cypher("concepts/_candidates"), names=names, without=bundles):
        if found["id"] not in invented:
            for form in {lookup_form(name) for name in (found["name"], bare_name(found["name"]))}:
                candidates[form].append(CandidateConcept(**found))
    for row in rows:
        stored = row.pop("meanings")
        yield row["id"], stored, linker.meanings(NamedNode(**row), candidates[lookup_form(row["name"])])


def _write(writer: Writer, changes: Iterable[Change], topic: str) -> None:
    def differing() -> Iterator[dict[str, Any]]:
        for id, stored, meanings in changes:
            wanted = [[meaning.id, meaning.weight, meaning.method] for meaning in meanings]
            if len(wanted) != len(stored) or any(meaning not in stored for meaning in wanted):
                yield {"id": id, "meanings": wanted}

    with writer.on(topic):
        for rows in batched(differing(), BATCH):
            writer.relink(
                [row["id"] for row in rows], "linking", cypher("concepts/_write_meanings"), rows=rows
            )
