"""The named queries. A file starts with its question, and then a line a parameter:

// Which works are set in a place?
// $place (text): a city, region, country or continent
// $k (int = 10): how many

A `name` is text that is compared with `lookup` properties, and so gets their form. So does a `title`, once it
has been completed by its article or subtitle. A `work` becomes its id, and a `vector` is made from a text.
`texts` and `works` are lists. A type such as `yes|no` lists the choices.
"""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..graph import Store
from ..graph.errors import InputError, LimitError, NotFoundError
from ..graph.names import lookup_form
from . import FOLDER
from .works import find_work, stored_title

PARAMETER = re.compile(r"^// \$(\w+) \(([\w|]+)(?: = (.*?))?\): (.*)$", re.MULTILINE)
LISTS = ("texts", "works")
MOST_ITEMS = 200

Embed = Callable[[str], list[float]]


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: str
    default: str | None
    meaning: str

    def __str__(self) -> str:
        return self.name if self.default is None else f"{self.name}={self.default}"

    def bound(self, store: Store, value: Any, embed: Embed) -> Any:
        """The value in this parameter's type. A list may be given as such, or written as JSON."""
        items = _as_list(value)
        if self.type == "vector" and items and all(isinstance(each, int | float) for each in items):
            return items
        if self.type in LISTS:
            if items is None:
                items = str(value).split(",") if self.type == "texts" else [value]
            if len(items) > MOST_ITEMS:
                raise LimitError(f"{self.name} takes at most {MOST_ITEMS} values.")
            return [self._one(store, text, embed) for each in items if (text := str(each).strip())]
        if items is not None and len(items) != 1:
            raise InputError(f"{self.name} takes one value, and not a list. Ask once for each.")
        return self._one(store, str(value if items is None else items[0]), embed)

    def _one(self, store: Store, text: str, embed: Embed) -> Any:
        match self.type:
            case "int" | "float":
                try:
                    return int(text) if self.type == "int" else float(text)
                except ValueError:
                    wanted = "a whole number" if self.type == "int" else "a number"
                    raise InputError(f"{self.name} must be {wanted}, not {text[:200]!r}.") from None
            case "name":
                return lookup_form(text)
            case "title":
                return stored_title(store, text)
            case "work" | "works":
                return text and find_work(store, text, ["Work"]).id
            case "vector":
                return embed(text)
            case choices if "|" in choices:
                if (choice := text.strip().lower()) not in choices.split("|"):
                    raise InputError(f"{self.name} must be one of {choices.replace('|', ', ')}.")
                return choice
            case _:
                return text


@dataclass(frozen=True, slots=True)
class NamedQuery:
    name: str
    question: str
    parameters: list[Parameter]
    cypher: str

    def bind(self, store: Store, given: Mapping[str, Any], embed: Embed) -> dict[str, Any]:
        """The parameters to run it with: `given` in their types, and the defaults."""
        known = [parameter.name for parameter in self.parameters]
        if unknown := sorted(set(given) - set(known)):
            raise InputError(
                f"{self.name} has no parameter {unknown[0]}. It takes: {', '.join(known) or 'none'}."
            )
        bound: dict[str, Any] = {}
        for parameter in self.parameters:
            value = given.get(parameter.name, parameter.default)
            if value is None:
                raise InputError(f"{self.name} needs --param {parameter.name}=… ({parameter.meaning}).")
            bound[parameter.name] = parameter.bound(store, value, embed)
        return bound


def named_queries() -> list[NamedQuery]:
    found = (_parse(path.stem, path.read_text("utf-8")) for path in FOLDER.glob("*/[!_]*.cypher"))
    return sorted(found, key=lambda query: query.name)


def named_query(name: str) -> NamedQuery:
    for query in named_queries():
        if lookup_form(query.name) == lookup_form(name):
            return query
    raise NotFoundError(f"There is no query named {name!r}. `loregraph query` lists them.")


def _parse(name: str, text: str) -> NamedQuery:
    parameters = [Parameter(*match.groups()) for match in PARAMETER.finditer(text)]
    return NamedQuery(name, text.partition("\n")[0].removeprefix("// "), parameters, text)


def _as_list(value: Any) -> list[Any] | None:
    if isinstance(value, str) and value.lstrip().startswith("["):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return list(value) if isinstance(value, list | tuple | set | frozenset) else None
