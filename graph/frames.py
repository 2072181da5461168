"""Answers in a notebook: as an HTML table, a pandas DataFrame or a NetworkX graph."""

import dataclasses
import html
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Any, ParamSpec, SupportsIndex, TypeVar, overload

from .errors import InputError

T = TypeVar("T")
P = ParamSpec("P")

SHOWN_ROWS = 60
CELL_LENGTH = 600


class Results(list[T]):
    """A list of results, which a notebook shows as a table."""

    @overload
    def __getitem__(self, at: SupportsIndex) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> "Results[T]": ...
    def __getitem__(self, at: SupportsIndex | slice) -> "T | Results[T]":
        return Results(super().__getitem__(at)) if isinstance(at, slice) else super().__getitem__(at)

    def to_pandas(self) -> Any:
        """A DataFrame with a row a result, and a column a field."""
        return data_frame(*self._table())

    def _repr_html_(self) -> str:
        """The marks `incomplete`, `sample` and `behind` are shown only where they say something."""
        columns, rows = self._table()
        marks = ("incomplete", "sample", "behind")
        kept = [at for at, name in enumerate(columns) if name not in marks or any(row[at] for row in rows)]
        return html_table([columns[at] for at in kept], [[row[at] for at in kept] for row in rows])

    def _table(self) -> tuple[list[str], list[list[Any]]]:
        rows = [fields_of(each) for each in self]
        columns = list(dict.fromkeys(name for row in rows for name in row))
        return columns, [[row.get(name) for name in columns] for row in rows]


def tabular(method: Callable[P, list[T]]) -> Callable[P, Results[T]]:
    """Have a method return its list as `Results`."""

    @wraps(method)
    def wrapped(*arguments: P.args, **options: P.kwargs) -> Results[T]:
        return Results(method(*arguments, **options))

    return wrapped


def fields_of(row: Any) -> Mapping[str, Any]:
    if dataclasses.is_dataclass(row):
        return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}
    return row


def readable(value: Any) -> str:
    """A result type chooses how it reads in a table by having a `__str__`."""
    match value:
        case None:
            return ""
        case float():
            return f"{value:.3f}" if value == 0 or abs(value) >= 0.001 else f"{value:.2g}"
        case list() | tuple():
            return "; ".join(map(readable, value))
        case Mapping():
            return ", ".join(f"{name}: {readable(item)}" for name, item in value.items())
        case _ if dataclasses.is_dataclass(value) and type(value).__str__ is object.__str__:
            return readable(fields_of(value))
        case _:
            return str(value)


def cut_short(text: str, length: int = CELL_LENGTH) -> str:
    return text[:length] + "…" * (len(text) > length)


def html_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    """The class `tex2jax_ignore` keeps Jupyter from reading a text's dollar signs as mathematics."""

    def line(tag: str, values: Sequence[Any]) -> str:
        cells = (html.escape(cut_short(readable(value))) for value in values)
        return "<tr>" + "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells) + "</tr>"

    if not rows:
        return "<p>No results.</p>"
    body = "".join(line("td", row) for row in rows[:SHOWN_ROWS])
    rest = f"<p>These are {SHOWN_ROWS} of {len(rows):,} rows.</p>" * (len(rows) > SHOWN_ROWS)
    head = f"<thead>{line('th', columns)}</thead>"
    return f'<table class="tex2jax_ignore mathjax_ignore">{head}<tbody>{body}</tbody></table>{rest}'


def data_frame(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> Any:
    try:
        import pandas
    except ImportError as error:
        raise InputError(
            'A DataFrame needs pandas. Install it, as with `pip install ".[notebooks]"`.'
        ) from error
    return pandas.DataFrame(rows, columns=pandas.Index(columns))


def graph_of(rows: Sequence[Any]) -> Any:
    """The nodes and relationships in a Cypher answer. A node goes by its `id`, if it has one."""
    import networkx

    elements, graph = list(_elements(rows)), networkx.MultiDiGraph()
    names = {
        each["_id"]: each["id"] if "Loregraph" in each["_labels"] else each["_id"]
        for each in elements
        if "_labels" in each
    }
    for each in elements:
        own = {key: value for key, value in each.items() if not key.startswith(("_", "loregraph"))}
        if "_labels" in each:
            graph.add_nodes_from([(names[each["_id"]], own | {"labels": each["_labels"]})])
        else:
            start, end = (names.get(each[key], each[key]) for key in ("_start", "_end"))
            own["type"] = each["_type"]
            if own not in graph.get_edge_data(start, end, default={}).values():
                graph.add_edges_from([(start, end, own)])
    if rows and not elements:
        raise InputError("The answer has no nodes or relationships. Return some, or a path.")
    return graph


def _elements(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict) and (
        {"_labels", "_id"} <= value.keys() or {"_type", "_start"} <= value.keys()
    ):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _elements(item)
