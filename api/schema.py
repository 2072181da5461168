"""What a store holds, in few words, for one who is about to write Cypher."""

from typing import Any

from ..graph.shape import Shape
from ..queries import cypher
from ..queries.named import named_queries
from .bookkeeping import without_bookkeeping
from .pipeline import Pipeline

MOST_NAMES = 100  # of corpora, of labels, and of types of relationship
_PLUMBING = ("Loregraph", "Record", "GUARDS")


def describe_schema(pipeline: Pipeline) -> dict[str, Any]:
    """The store's corpora, labels, types of relationship and named queries.

    Properties and the ends of relationships are read from a sample, so that a large store answers at once.
    """
    store, shape = pipeline.store, pipeline.store.shape
    (found,) = store.read(cypher("works/_labels_and_types"))
    hidden = {*_PLUMBING, *(label.name for label in pipeline.labels if label.internal)}
    labels, links = {}, {}
    for name in [each for each in sorted(found["labels"]) if each not in hidden][:MOST_NAMES]:
        (own,) = store.read(cypher("works/_of_label").replace("Label", _quoted(name)))
        if own["count"]:
            labels[name] = {"count": own["count"], "properties": _listed(own["keys"])}
    for name in [each for each in sorted(found["types"]) if each not in hidden][:MOST_NAMES]:
        (own,) = store.read(cypher("works/_of_type").replace("TYPE", _quoted(name)))
        ends = {"→".join(_kind(shape, each) for each in pair) for pair in own["ends"]}
        if own["count"]:
            links[name] = {
                "count": own["count"],
                "between": " ".join(sorted(ends)),
                "properties": _listed(own["keys"]),
            }
    corpora = list(store.state().corpora.values())[:MOST_NAMES]
    return {
        "corpora": {each.name: each.kind + ", invented" * each.sample for each in corpora},
        "labels": labels,
        "relationships": links,
        "queries": {f"{x.name}({', '.join(map(str, x.parameters))})": x.question for x in named_queries()},
    }


def _quoted(name: str) -> str:
    """Neo4j reads an escape such as \\u0060 even within backticks, so a backslash is escaped too."""
    return "`" + name.replace("\\", "\\u005C").replace("`", "``") + "`"


def _listed(keys: list[str]) -> str:
    return " ".join(sorted(without_bookkeeping(dict.fromkeys(keys), ())))


def _kind(shape: Shape, labels: list[str]) -> str:
    return shape.label_of(labels).name if "Loregraph" in labels else ":".join(labels)
