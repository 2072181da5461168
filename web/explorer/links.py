"""A node's strongest neighbours, and the links among a set of nodes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from ...api.pipeline import Pipeline
from ...graph.shape import CORRECTION, LinkType
from ...queries import cypher
from .cards import ask_systems, card, cards, internal_labels, provenance, shortened
from .results import Card, Group, Link, Neighbours, Origin, Subgraph

SHORTLIST = 2000  # twice the largest k; reading so many neighbours' links takes a few milliseconds
MOST_LINKS = 2000
UNDECLARED = LinkType("")


def neighbours(pipeline: Pipeline, id: str, k: int, type: str | None, outgoing: bool | None) -> Neighbours:
    node = card(pipeline, id)
    (row,) = pipeline.store.read(
        cypher("explorer/_neighbours"),
        id=node.id,
        type=type,
        outgoing=outgoing,
        k=k,
        shortlist=SHORTLIST,
        internal=internal_labels(pipeline),
        types={name: _ranking(declared) for name, declared in pipeline.link_types.items()},
        undeclared=_ranking(UNDECLARED),
    )
    shown, groups = cards(pipeline, row["shown"]), [Group(**group) for group in row["groups"]]
    links = list(_described(pipeline, row["links"], shown | {node.id: node}))
    return Neighbours(
        node, list(shown.values()), links, groups, row["more"], bool(pipeline.store.state().incomplete)
    )


def subgraph(pipeline: Pipeline, ids: Sequence[str]) -> Subgraph:
    nodes = cards(pipeline, ids)
    rows = pipeline.store.read(cypher("explorer/_among"), ids=list(nodes), k=MOST_LINKS + 1)
    links = list(_described(pipeline, rows[:MOST_LINKS], nodes))
    return Subgraph(list(nodes.values()), links, truncated=len(rows) > MOST_LINKS)


def _ranking(link: LinkType) -> dict[str, Any]:
    return {"name": link.name, "rank": link.rank, "mutual": link.mutual, "measures": link.measures}


def _described(pipeline: Pipeline, rows: Sequence[Any], nodes: Mapping[str, Card]) -> Iterator[Link]:
    """Each link with its origin, which is read from its mark: the property `loregraph`.

    That is 'given', the id of the record that states the link, or the name of what inferred it. A link
    without a mark is the user's own.
    """
    state = pipeline.store.state()
    known = {row["id"]: row for row in ask_systems(pipeline, "links", ids=[row["id"] for row in rows])}
    for row in (row for row in rows if {row["start"], row["end"]} <= nodes.keys()):
        own, more = row["properties"], known.get(row["id"], {})
        mark, method = str(own.get("loregraph", "own")), str(own.get("method", "given"))
        if mark == CORRECTION:
            method = "curated"
        elif mark in ("given", "own") or method in get_args(Origin) or "/" in mark:
            method = "given" if "/" in mark else mark
        # A link that names no source has the sources of its start node.
        sources = more.get("sources", [own["source"]] if "source" in own else nodes[row["start"]].sources)
        relation, evidence = (more.get(name) or own.get(name) for name in ("relation", "evidence"))
        evidence, declared = own.get("note") or evidence, pipeline.link_types.get(row["type"], UNDECLARED)
        measures = {name: own.get(name) for name in declared.measures}
        yield Link(
            start=row["start"],
            type=row["type"],
            end=row["end"],
            relation=shortened(relation) if relation else None,
            denied=own.get("denied") is True,
            measures={
                name: n for name, n in measures.items() if isinstance(n, int | float) and math.isfinite(n)
            },
            evidence=shortened(evidence) if evidence else None,
            deniable=declared.ends is not None and mark != "own",
            correction=own.get("loregraph_correction"),
            **provenance(state, method, sources),
        )
