"""DraCor's metrics of a character network.

Paths ignore the weights, and count connected pairs only, as DraCor's do.
"""

from dataclasses import dataclass

import numpy as np
import rustworkx as rx
from scipy import sparse

from .results import Metrics

_POWER_STEPS = 1000
_POWER_TOLERANCE = 1e-9


@dataclass(frozen=True, slots=True)
class Centralities:
    """One value a speaker, normalised as NetworkX does."""

    degree: np.ndarray
    weighted_degree: np.ndarray
    betweenness: np.ndarray
    closeness: np.ndarray
    eigenvector: np.ndarray


def measure_network(weights: np.ndarray, segments: int) -> tuple[Metrics, Centralities]:
    size = len(weights)
    if size == 0:
        return Metrics(segments, 0, 0, 0.0, 0.0, 0, 0, 0.0, 0.0, 0), Centralities(*[np.zeros(0)] * 5)
    linked = (weights > 0).astype(np.float64)
    graph = rx.PyGraph.from_adjacency_matrix(linked)
    adjacency = sparse.csr_array(linked)
    degree = linked.sum(axis=1)
    # Thresholds above the size keep rustworkx on one thread, so that its sums come out the same each time.
    distances = rx.graph_distance_matrix(graph, parallel_threshold=size + 1)  # 0 where there is no path
    betweenness = rx.graph_betweenness_centrality(graph, parallel_threshold=size + 1)
    reached = np.count_nonzero(distances, axis=1)
    triangles = ((adjacency @ linked) * linked).sum(axis=1)
    metrics = Metrics(
        segments=segments,
        size=size,
        edges=graph.num_edges(),
        density=float(degree.sum() / max(size * (size - 1), 1)),
        average_degree=float(degree.mean()),
        max_degree=int(degree.max()),
        diameter=int(distances.max()),
        average_path_length=float(distances.sum() / max(reached.sum(), 1)),
        average_clustering=float((triangles / np.maximum(degree * (degree - 1), 1)).mean()),
        components=rx.number_connected_components(graph),
    )
    return metrics, Centralities(
        degree=degree.astype(int),
        weighted_degree=weights.sum(axis=1).astype(int),
        betweenness=np.array([betweenness[node] for node in range(size)]),
        closeness=reached**2 / np.maximum(distances.sum(axis=1) * (size - 1), 1),
        eigenvector=_eigenvector(adjacency, size),
    )


def _eigenvector(adjacency: sparse.csr_array, size: int) -> np.ndarray:
    """Eigenvector centrality by power iteration.

    The function in rustworkx gives no answer where it converges slowly, as on a long chain.
    """
    vector = np.full(size, size**-0.5)
    for _ in range(_POWER_STEPS):
        previous, vector = vector, vector + adjacency @ vector  # The shift keeps a star from oscillating.
        vector /= np.linalg.norm(vector)
        if np.abs(vector - previous).max() < _POWER_TOLERANCE:
            break
    return vector
