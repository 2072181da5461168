"""The commands that serve the store: to a browser, and to an assistant."""

import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from ..api import Loregraph, Removal
from ..api.questions import Showcase
from .command import command
from .output import keep_private, show, tell

app = typer.Typer()
Port = Annotated[int | None, typer.Option(help="Default: 8474, or a free one.")]
NoToken = Annotated[bool, typer.Option("--no-token", help="Let every user of this machine read the store.")]
NEXT = """
Try next, with the same --store or --uri if you gave one:
  loregraph query                        the named queries, with their questions
  loregraph load books my-library.csv    your own books
  loregraph fetch                        public corpora to load
  loregraph demo --remove                take the samples out
  loregraph stop                         stop Neo4j, which keeps running until then
"""


@command(app)
def demo(
    loregraph: Loregraph,
    also_serve: Annotated[
        bool | None, typer.Option("--serve/--no-serve", help="Serve the explorer. Default: at a terminal.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the samples out again.")] = False,
    port: Port = None,
    no_token: NoToken = False,
) -> list[Removal] | None:
    """Load the bundled samples and show a few answers. The explorer opens once the books are in."""
    if remove:
        return loregraph.remove_demo()
    if not (sys.stdout.isatty() if also_serve is None else also_serve):
        _answer(loregraph.demo())
        print(NEXT)
        return None
    from ..web.demo import Demo

    samples = Demo(loregraph)
    first, *rest = samples.steps
    _answer(samples.load(first))
    from ..web.serve import serving  # only now, so that the first answer need not wait for FastAPI

    with serving(loregraph, port, private=not no_token, edit=not no_token, demo=samples) as server:
        print()
        _announce(server.address, server.token)
        tell("The other samples are loading behind it. After Ctrl-C, the next demo goes on from there.")
        _answer(samples.load_rest(rest))
        print(NEXT)
        if failed := [name for name, step in samples.steps.items() if step.state == "failed"]:
            tell(f"These samples did not load: {', '.join(failed)}. Run the demo again to finish.")
        _announce(server.address, server.token)
        server.wait()
    raise typer.Exit(1 if failed else 0)


@command(app)
def serve(
    loregraph: Loregraph,
    port: Port = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    no_token: NoToken = False,
    edit: Annotated[
        bool, typer.Option("--edit", help="Let it load, remove and correct. It needs the token.")
    ] = False,
    neo4j_browser: Annotated[bool, typer.Option("--neo4j-browser", help="Serve Neo4j Browser too.")] = False,
) -> None:
    """Serve the explorer and the HTTP API, to those who have the token."""
    from ..web.serve import serving

    with serving(loregraph, port, host, private=not no_token, browser=neo4j_browser, edit=edit) as server:
        _announce(server.address, server.token)
        if neo4j_browser:
            print(f"Neo4j Browser: {server.address}/browser/", flush=True)
            status = loregraph.status()
            tell(f"Log in there as {status.user}, with the password that is in {status.password_file}")
        server.wait()


@command(app)
def mcp(loregraph: Loregraph) -> None:
    """Serve the store to an assistant, on stdin and stdout. Its tools only read."""
    from ..web.assistant import create_server

    create_server(loregraph).run("stdio")


def _answer(showcases: Iterable[Showcase]) -> None:
    for showcase in showcases:
        print(f"\n{showcase.question}\n$ loregraph {showcase.command}\n")
        show(list(showcase.results), columns=showcase.columns)


def _announce(address: str, token: str | None) -> None:
    print(f"Serving on {address}" + (f"/#token={token}" if token and keep_private() else ""), flush=True)
    tell("Open the address in a browser. Ctrl-C ends the server.")
