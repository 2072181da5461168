"""Running the app behind a token, on a thread of its own, so that the caller can load meanwhile."""

import ipaddress
import re
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import uvicorn

from ..api.access import kept_token, own_token
from ..api.loregraph import Loregraph
from ..graph.errors import InputError, StoreError
from ..graph.progress import log
from . import neo4j_browser
from .app import create_app
from .demo import Demo

DEFAULT_PORT = 8474
TOKEN = re.compile(r"[\w.~+/=-]{16,}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Serving:
    """`token` is the one to print. It is None without a token, and if the user set LOREGRAPH_TOKEN."""

    address: str
    token: str | None = field(repr=False)
    _server: uvicorn.Server
    _thread: threading.Thread

    def wait(self) -> None:
        """Serve until Ctrl-C or SIGTERM, and let the running requests finish."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._server.handle_exit)
        while self._thread.is_alive():
            self._thread.join(0.2)  # on Windows, no signal interrupts an endless wait


@contextmanager
def serving(
    loregraph: Loregraph,
    port: int | None,
    host: str = "127.0.0.1",
    *,
    private: bool = True,
    browser: bool = False,
    edit: bool = False,
    demo: Demo | None = None,
) -> Iterator[Serving]:
    """The server answers for as long as the block runs."""
    with _listen(host, port) as listener:
        address = ipaddress.ip_address(listener.getsockname()[0])
        if browser and not address.is_loopback:
            raise InputError("Neo4j Browser connects to Bolt, which is on loopback only. Leave out --host.")
        if not private and not address.is_loopback:
            raise InputError("--no-token is for loopback only. Leave out --host, or use the token.")
        if edit and not private:
            raise InputError("--edit always needs the token. Leave out --no-token.")
        token = _token(loregraph) if private else None
        app = create_app(loregraph, token, demo, edit)
        if browser:
            neo4j_browser.install(app, loregraph.store)
        if not private:
            log.warning("With --no-token, every user of this machine can read the store.")
        if not loregraph.store.exists():
            log.warning(
                "There is no store at %s yet. Run `loregraph demo` or `load`.", loregraph.store.location
            )
        shown = "127.0.0.1" if address.is_unspecified and address.version == 4 else str(address)
        shown = f"[{'::1' if address.is_unspecified else shown}]" if address.version == 6 else shown
        origin = f"http://{shown}:{listener.getsockname()[1]}"
        server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=5)
        )
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            while not server.started:
                thread.join(0.02)
                if not thread.is_alive():
                    raise StoreError("The server did not start. The lines above have the cause.")
            yield Serving(origin, None if own_token() else token, server, thread)
        finally:
            server.should_exit = True
            thread.join()


def _token(loregraph: Loregraph) -> str:
    token = own_token() or kept_token(loregraph.store)
    if not TOKEN.fullmatch(token):
        raise InputError("LOREGRAPH_TOKEN needs 16 or more letters and digits. Try `openssl rand -hex 24`.")
    return token


def _listen(host: str, port: int | None) -> socket.socket:
    """If no port is given, listen on `DEFAULT_PORT`, or on any free port if that one is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, DEFAULT_PORT if port is None else port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if port is None:
            return _listen(host, 0)
        if port == 0:
            raise InputError(f"{host} is no address of this machine. Change --host.") from error
        raise InputError(
            f"Port {port} is taken or not allowed on {host}. Choose another with --port."
        ) from error
    # asyncio sets this only on sockets of its own making; without it each answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
