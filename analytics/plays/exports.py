"""A network in the formats that Gephi, Cytoscape and spreadsheets open."""

import csv
import io

import networkx as nx

from ...graph.formulas import guarded
from .results import Network

_LINK_TYPE = "SPEAKS_WITH"  # Gephi tells the kinds of link between two nodes apart by their labels.


def export_network(network: Network, format: str) -> bytes:
    """`format` is gexf, graphml or csv. The CSV is an edge list under Gephi's headings, as DraCor's is."""
    if format == "csv":
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(("Source", "Type", "Target", "Weight", "Scenes", "Turns"))
        for edge in network.edges:
            source, target = guarded(edge.source), guarded(edge.target)
            writer.writerow((source, "Undirected", target, edge.weight, edge.scenes, edge.turns))
        return text.getvalue().encode("utf-8-sig")  # Excel takes a file without the mark for ANSI
    buffer, graph = io.BytesIO(), network.to_networkx()
    graph.add_edges_from(graph.edges, label=_LINK_TYPE)
    (nx.write_gexf if format == "gexf" else nx.write_graphml)(graph, buffer)
    return buffer.getvalue()
