"""What a node holds, with the source of each fact and whether it was given or inferred."""

from collections.abc import Iterator

from ...api.bookkeeping import vector_properties, without_bookkeeping
from ...api.pipeline import Pipeline
from ...graph.keeping.families import users_properties
from ...queries import cypher
from .cards import ask_systems, card, provenance, shortened
from .results import Addable, Fact, Facts

TEXT_LENGTH = 700
ON_THE_CARD = ("id", "name", "title", "text", "source", "corpus", "byline")


def facts(pipeline: Pipeline, id: str) -> Facts:
    node, state = card(pipeline, id), pipeline.store.state()
    without = [*ON_THE_CARD, *vector_properties(state)]
    rows = pipeline.store.read(cypher("explorer/_node"), id=node.id, without=without, length=TEXT_LENGTH)
    row = {
        key: value for own in rows + ask_systems(pipeline, "facts", id=node.id) for key, value in own.items()
    }
    enrichers = pipeline.enriching.types.values()
    methods = {name.removeprefix("Work."): each.name for each in enrichers for name in each.writes}
    methods |= dict(row.get("methods", ()))
    labels = [label for label in pipeline.labels if label.name in row.get("labels", ())]
    properties = without_bookkeeping(dict(row.get("properties", ())), labels)
    methods |= users_properties(pipeline.store, node.id, properties)
    found = [
        Fact(
            key.replace("_", " "),
            _shown(value, methods.get(key)),
            key,
            **provenance(state, methods.get(key), node.sources),
        )
        for key, value in sorted(properties.items(), key=lambda item: (item[0] in methods, item[0]))
        if key not in row.get("omitted", ())
    ]
    found += [
        Fact(name, shortened(value), **provenance(state, "given", [source]))
        for name, value, source in row.get("literals", ())
    ]
    return Facts(
        node,
        shortened(row.get("text") or "", TEXT_LENGTH) or None,
        node.sources,
        found,
        bool(state.incomplete),
        readable=row.get("readable", False),
        addable=list(_addable(pipeline, {label.name for label in labels})),
        mergeable=any(label.mergeable for label in labels),
        settable=any(label.name == "Work" or label.sealed or label.mergeable for label in labels),
    )


def _shown(value: object, method: str | None) -> str:
    """Only what was computed is rounded."""
    is_computed = method not in (None, "given", "own", "curated")
    return shortened(round(value, 3) if is_computed and isinstance(value, float) else value)


def _addable(pipeline: Pipeline, labels: set[str]) -> Iterator[Addable]:
    """The types of link that a user may add to a node with these labels.

    A link is offered on its start node, and the user searches for its end. If the end is of a kind that
    cannot be searched for, the link is offered on the end node instead.
    """
    findable = [label for label in pipeline.labels if label.findable]
    kinds = {label.name: [label.name.lower()] for label in findable}
    kinds["Concept"] = [label.name.lower() for label in findable if label.vocabulary]
    for link in pipeline.link_types.values():
        start, end = (each.split() for each in link.ends or ("", ""))
        is_findable = any(name in kinds for name in end)
        own, other = (start, end) if is_findable else (end, start)
        if labels.intersection(own) and (wanted := [kind for name in other for kind in kinds.get(name, ())]):
            yield Addable(link.name, is_findable, wanted, link.needs_relation)
