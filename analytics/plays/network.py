"""The network of a play, of one of its acts, or around one of its characters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...graph.errors import NotFoundError
from ...graph.names import lookup_form, roman_value
from ...graph.records.plays import Act, Character, Play, Scene
from .adjacency import Adjacency, count_adjacency
from .metrics import measure_network
from .results import Edge, Edges, Network, Node

_ROMAN = re.compile(r"(?=.)x{0,3}(ix|iv|v?i{0,3})")


def find_act(play: Play, name: str) -> Act:
    """An act by its name, by its number, Arabic or Roman, or by the start of its heading."""
    typed = lookup_form(name)
    number = re.sub("^act ", "", typed)
    number = str(roman_value(number)) if _ROMAN.fullmatch(number) else number
    found = (
        [act for act in play.acts if lookup_form(act.name) == typed]
        or [act for act in play.acts if act.number and str(act.number) == number]
        or [act for act in play.acts if f"{lookup_form(act.title or act.name)} ".startswith(f"{typed} ")]
    )
    if len(found) != 1:
        known = "; ".join(act.name.removeprefix("Act ") for act in play.acts[:40])
        raise NotFoundError(f"{play.title} has no single act {name[:100]!r}. Choose from: {known}.")
    return found[0]


@dataclass(frozen=True, slots=True)
class EdgeWeights:
    """A weighted adjacency matrix over `cast`. `members` are the rows of those who are in the network."""

    cast: Sequence[Character]
    adjacency: Adjacency
    weights: np.ndarray
    members: np.ndarray


def edge_weights(scenes: Sequence[Scene], cast: Sequence[Character], kind: Edges) -> EdgeWeights:
    adjacency = count_adjacency(scenes, [character.key for character in cast])
    weights = adjacency.scenes if kind == "copresence" else adjacency.turns
    return EdgeWeights(cast, adjacency, weights, np.flatnonzero(adjacency.present.any(axis=0)))


def network_of(
    id: str, play: Play, kind: Edges, act: Act | None = None, ego: Character | None = None
) -> Network:
    graph = edge_weights(list(act.scenes if act else play.scenes()), play.speakers(), kind)
    return measured_network(id, play.title, kind, act.name if act else None, graph, ego)


def measured_network(
    id: str, title: str, kind: Edges, part: str | None, graph: EdgeWeights, ego: Character | None
) -> Network:
    """An ego network is the character, the neighbours, and all edges among them."""
    cast, adjacency, kept = graph.cast, graph.adjacency, graph.members
    segments = len(adjacency.present)
    if ego:
        centre = next((who for who in kept if cast[who].key == ego.key), None)
        if centre is None:
            verb = "is not named with anybody" if kind == "mentions" else "does not speak"
            raise NotFoundError(f"{ego.name} {verb} in {part or title}. Choose another.")
        kept = kept[(graph.weights[centre, kept] > 0) | (kept == centre)]
        segments = int(adjacency.present[:, centre].sum())
    weights = graph.weights[np.ix_(kept, kept)]
    metrics, centralities = measure_network(weights, segments)
    speeches, appearances = adjacency.speaks.sum(axis=0), adjacency.present.sum(axis=0)
    communities = _communities(weights)
    nodes = [
        Node(
            key=cast[who].key,
            name=cast[who].name,
            gender=cast[who].gender,
            gender_method=cast[who].gender_method,
            group=cast[who].group,
            speeches=int(speeches[who]),
            scenes=int(appearances[who]),
            degree=int(centralities.degree[at]),
            weighted_degree=int(centralities.weighted_degree[at]),
            betweenness=float(centralities.betweenness[at]),
            closeness=float(centralities.closeness[at]),
            eigenvector=float(centralities.eigenvector[at]),
            community=communities[at],
        )
        for at, who in enumerate(kept.tolist())
    ]
    edges = [
        Edge(
            nodes[a].key,
            nodes[b].key,
            *(int(n) for n in (weights[a, b], adjacency.scenes[pair], adjacency.turns[pair])),
        )
        for a, b in np.argwhere(np.triu(weights))
        for pair in [(kept[a], kept[b])]
    ]
    nodes.sort(key=lambda node: (-node.weighted_degree, -node.speeches))
    edges.sort(key=lambda edge: -edge.weight)
    return Network(id, title, kind, part, ego.key if ego else None, metrics, nodes, edges)


def _communities(weights: np.ndarray) -> dict[int, int]:
    """Louvain's, on the weights, numbered from the largest."""
    import networkx as nx

    found = nx.community.louvain_communities(nx.from_numpy_array(weights.astype(float)), seed=0)
    ordered = sorted(found, key=lambda members: (-len(members), min(members)))
    return {member: number for number, members in enumerate(ordered, 1) for member in members}
