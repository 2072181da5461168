"""What all commands share: the options that pick a store and a format, before or after the subcommand."""

import inspect
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from ..api import InputError, Loregraph
from .output import Format, show, tell

F = TypeVar("F", bound=Callable[..., Any])

PANEL = "Store and output"
StoreOption = Annotated[
    Path | None,
    typer.Option("--store", metavar="DIR", help="Folder of a private store.", rich_help_panel=PANEL),
]
UriOption = Annotated[str | None, typer.Option("--uri", help="Your own Neo4j.", rich_help_panel=PANEL)]
ShareOption = Annotated[
    bool, typer.Option("--share", help="Allow a database that holds other data.", rich_help_panel=PANEL)
]
FormatOption = Annotated[
    Format | None,
    typer.Option("--format", case_sensitive=False, help="Default: table.", rich_help_panel=PANEL),
]
K = Annotated[int, typer.Option("--k", "-k", help="How many results.")]
CorpusOption = Annotated[str | None, typer.Option("--corpus", metavar="NAME", help="Only this corpus.")]
Parameters = Annotated[
    list[str] | None, typer.Option("--param", metavar="K=V", help="A parameter; repeatable.")
]
Encodings = Annotated[
    list[str] | None,
    typer.Option(metavar="[PATTERN=]NAME", help="Of files that are not UTF-8; repeatable."),
]
SHARED = {
    "store": (StoreOption, None),
    "uri": (UriOption, None),
    "share": (ShareOption, False),
    "format": (FormatOption, None),
}


def group(description: str) -> typer.Typer:
    """A set of subcommands, which takes the shared options too."""
    app = typer.Typer(
        help=description, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )

    @app.callback()
    def remember(
        context: typer.Context,
        store: StoreOption = None,
        uri: UriOption = None,
        share: ShareOption = False,
        format: FormatOption = None,
    ) -> None:
        context.obj = (context.obj or {}) | _given(store=store, uri=uri, share=share, format=format)

    return app


def command(app: typer.Typer, name: str | None = None, columns: Sequence[str] = ()) -> Callable[[F], F]:
    """Register a function whose first parameter is the `Loregraph`, and print what it returns.

    A table shows only `columns`; JSON and CSV show all fields. A function that prints for itself
    returns None, and gets the chosen format if it has a parameter `output`.
    """

    def register(function: F) -> F:
        own = list(inspect.signature(function, eval_str=True).parameters.values())[1:]

        def run(context: typer.Context, **arguments: Any) -> None:
            shared = context.obj | _given(**{option: arguments.pop(option) for option in SHARED})
            format = shared.pop("format", Format.table)
            if any(parameter.name == "output" for parameter in own):
                arguments["output"] = format
            try:
                with Loregraph(**shared) as loregraph:
                    result = function(loregraph, **arguments)
            except KeyboardInterrupt:
                tell("Interrupted. What was stored is unharmed.")
                raise
            if result is not None:
                show(result, format, columns)

        keyword = inspect.Parameter.KEYWORD_ONLY
        parameters = [inspect.Parameter("context", keyword, annotation=typer.Context)]
        parameters += [parameter.replace(kind=keyword) for parameter in own if parameter.name != "output"]
        parameters += [inspect.Parameter(n, keyword, annotation=a, default=d) for n, (a, d) in SHARED.items()]
        run.__dict__["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app.command(name or function.__name__, help=inspect.getdoc(function))(run)
        return function

    return register


def pairs(options: Sequence[str] | None, option: str) -> dict[str, str]:
    """What repeated NAME=VALUE options spell."""
    split = [item.partition("=") for item in options or ()]
    for name, equals, _ in split:
        if not (name.strip() and equals):
            raise InputError(f"{option} takes NAME=VALUE, not {name!r}.")
    return {name.strip(): value for name, _, value in split}


def listed_pairs(options: Sequence[str] | None) -> dict[str, str | list[str]]:
    """A named query's parameters. One that is repeated is a list."""
    values: dict[str, list[str]] = {}
    for option in options or ():
        for name, value in pairs([option], "--param").items():
            values.setdefault(name, []).append(value)
    return {name: own if len(own) > 1 else own[0] for name, own in values.items()}


def encoding_rules(options: Sequence[str] | None) -> str:
    """What repeated `--encoding` options spell, as the one text that the Python API takes."""
    return ",".join(rule if "=" in rule else f"*={rule}" for rule in options or ["utf-8"])


def json_pairs(options: Sequence[str] | None) -> dict[str, Any]:
    """Cypher's parameters."""
    return {name: json_value(text) for name, text in pairs(options, "--param").items()}


def json_value(text: str) -> Any:
    """What was typed is JSON if it reads as JSON, else text."""
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError):
        return text


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value}
