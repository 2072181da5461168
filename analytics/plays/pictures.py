"""Pictures of a network, and of a play's speaker vectors."""

import io
from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from scipy.sparse.csgraph import laplacian, shortest_path
from scipy.spatial.distance import cdist

from ..fonts import families_for
from .results import Network, Node, Point
from .vectors import principal_plane

# Okabe and Ito's colours, which the colour-blind can tell apart.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442")
_GREY = "#999999"
_GENDERS = {"female": ("o", _COLOURS[1]), "male": ("s", _COLOURS[0]), None: ("D", _GREY)}
_MOST_LABELS = 60
_LARGE_CAST = 40
_LAYOUT_STEPS = 150
_LONGEST_LABEL = 24
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))
_ACROSS = {0: "center", 1: "left", -1: "right"}
_UP = {0: "center", 1: "bottom", -1: "top"}


def draw_network(network: Network, format: str) -> bytes:
    nodes = network.nodes
    scope = [network.act, *(f"around {node.name}" for node in nodes if node.key == network.ego)]
    scope.append("invented" if network.sample else None)
    shared = "shared conversations" if network.novel else "shared scenes"
    edges = {"copresence": shared, "turns": "exchanged turns", "mentions": "paragraphs that name both"}[
        network.kind
    ]
    caption = f"Lines: {edges}. Size: speeches. Colour: community."
    figure, axes = _canvas(", ".join(filter(None, (network.title, *scope))), caption, len(nodes))
    axes.set_axis_off()
    places = _layout(network)
    strength = np.array([edge.weight for edge in network.edges], float)
    strength /= strength.max(initial=1)
    lines = [(places[edge.source], places[edge.target]) for edge in network.edges]
    faint = min(0.3, 60 / max(len(lines), 1) + 0.08)
    colours = [(0.3, 0.3, 0.3, faint + 0.4 * each) for each in strength]
    axes.add_collection(LineCollection(lines, linewidths=0.4 + 4 * strength, colors=colours, zorder=1))
    colour = [_COLOURS[node.community - 1] if node.community <= len(_COLOURS) else _GREY for node in nodes]
    _plot(axes, nodes, np.array([places[node.key] for node in nodes]).reshape(-1, 2), colour)
    return _saved(figure, format)


def draw_map(title: str, points: Sequence[Point], loves: Sequence[tuple[str, str]], format: str) -> bytes:
    figure, axes = _canvas(title, "Speaker vectors. Size: speeches. Arrows: who loves whom.", len(points))
    axes.set(xlabel="first principal component", ylabel="second principal component")
    axes.spines[["top", "right"]].set_visible(False)
    places = {point.id: (point.x, point.y) for point in points}
    arrow = {
        "arrowstyle": "-|>",
        "color": _COLOURS[3],
        "shrinkA": 11,
        "shrinkB": 11,
        "connectionstyle": "arc3,rad=.15",
    }
    for a, b in loves:
        if a in places and b in places:
            axes.annotate("", places[b], places[a], arrowprops=arrow, zorder=1)
    _plot(axes, points, np.array(list(places.values())), None)
    return _saved(figure, format)


def _layout(network: Network) -> dict[str, np.ndarray]:
    """Stress majorisation, with heavy edges short. NetworkX's Kamada-Kawai takes 40 s for 925 speakers."""
    number = {node.key: at for at, node in enumerate(network.nodes)}
    if len(number) < 2:
        return {key: np.zeros(2) for key in number}
    lengths = np.zeros((len(number), len(number)))
    for edge in network.edges:
        lengths[number[edge.source], number[edge.target]] = 0.5 + edge.weight**-0.5
    wanted = shortest_path(lengths, directed=False)
    wanted[np.isinf(wanted)] = wanted[np.isfinite(wanted)].max() + 1  # Parts that never meet stay in sight.
    pull = np.divide(1, wanted, out=np.zeros_like(wanted), where=wanted > 0)
    solve = np.linalg.pinv(laplacian(pull**2), hermitian=True)
    places = principal_plane(wanted) + np.random.default_rng(0).normal(0, 0.1, (len(number), 2))
    for _ in range(_LAYOUT_STEPS):
        push = pull / np.maximum(cdist(places, places), 1e-9)
        places = solve @ (push.sum(axis=1, keepdims=True) * places - push @ places)
    return dict(zip(number, places, strict=True))


def _canvas(title: str, caption: str, speakers: int) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(13, 10) if speakers > _LARGE_CAST else (9, 7), layout="constrained")
    axes = figure.add_subplot()
    figure.suptitle(title[:100], fontsize=14, parse_math=False, family=families_for([title]))
    axes.set_title(caption, fontsize=9, color="#555555")
    axes.margins(0.14, 0.08)
    return figure, axes


def _plot(
    axes: Axes, speakers: Sequence[Node | Point], places: np.ndarray, colours: Sequence[str] | None
) -> None:
    """Markers by gender, coloured by gender too unless `colours` are given."""
    speeches = np.array([speaker.speeches for speaker in speakers], float)
    sizes = (30 + 370 * speeches / speeches.max(initial=1)) * min(1, (100 / max(len(speakers), 1)) ** 0.5)
    legend = []
    for gender, (marker, colour) in _GENDERS.items():
        if rows := [at for at, speaker in enumerate(speakers) if speaker.gender == gender]:
            fill = [colours[at] for at in rows] if colours else colour
            axes.scatter(*places[rows].T, s=sizes[rows], c=fill, marker=marker, edgecolors="white", zorder=2)
            shade = _GREY if colours else colour
            legend.append(Line2D([], [], marker=marker, color=shade, linestyle="", label=gender or "unknown"))
    axes.figure.legend(handles=legend, loc="outside lower center", ncols=3, frameon=False)
    largest = np.argsort(-speeches, kind="stable")[:_MOST_LABELS]
    _label(axes, [(speakers[at].name, places[at], sizes[at]) for at in largest], len(speakers) > _LARGE_CAST)


def _label(axes: Axes, markers: Sequence[tuple[str, np.ndarray, float]], crowded: bool) -> None:
    """Each name goes to the first free side of its marker. In a crowd, one that finds none is left out."""
    figure = axes.figure
    assert isinstance(figure, Figure)
    figure.draw_without_rendering()
    taken, families = [], families_for(name for name, _, _ in markers)
    for name, (x, y), size in markers:
        text = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…"
        label = axes.annotate(text, (x, y), (0, 0), textcoords="offset points", fontsize=9, parse_math=False)
        label.set(
            family=families, in_layout=False, path_effects=[withStroke(linewidth=2.5, foreground="white")]
        )
        for reach, (dx, dy) in product((0,) if crowded else (0, 10, 20), _SIDES):
            gap = size**0.5 / 2 + 2 + reach
            label.set(position=(dx * gap, dy * gap), ha=_ACROSS[dx], va=_UP[dy])
            box = label.get_window_extent()
            if not box.count_overlaps(taken) and box.x0 >= 0 and box.x1 <= figure.bbox.x1:
                break
        else:
            label.set_visible(not crowded)
        if label.get_visible():
            taken.append(label.get_window_extent())


def _saved(figure: Figure, format: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=format, dpi=130)
    return buffer.getvalue()
