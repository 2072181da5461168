"""The warnings that a command would print, collected for one request and sent with its answer."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..graph.frames import cut_short
from ..graph.progress import log

HEADER = "Loregraph-Notices"
MOST_NOTICES = 3  # in a header, which clients keep small
NOTICE_LENGTH = 400

_collected: ContextVar[list[str] | None] = ContextVar("notices", default=None)


class _Collector(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        collected, message = _collected.get(), record.getMessage()
        # A warning with `is_flagged` repeats what a field of the answer says, such as `incomplete`.
        if collected is not None and message not in collected and not getattr(record, "is_flagged", False):
            collected.append(message)


_COLLECTOR = _Collector(logging.WARNING)


@contextmanager
def collecting_warnings(collected: list[str]) -> Iterator[None]:
    """Append to `collected` the warnings that are logged within this block, and no other request's."""
    log.addHandler(_COLLECTOR)
    token = _collected.set(collected)
    try:
        yield
    finally:
        _collected.reset(token)


class Notices:
    """Answers are lists, so their warnings go in a header: a JSON list of sentences, percent-encoded."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        collected: list[str] = []

        async def with_notices(message: Message) -> None:
            if message["type"] == "http.response.start" and collected:
                shown = [cut_short(each, NOTICE_LENGTH) for each in collected[:MOST_NOTICES]]
                MutableHeaders(scope=message)[HEADER] = quote(json.dumps(shown), safe=" ,.:`")
            await send(message)

        with collecting_warnings(collected):
            await self._app(scope, receive, with_notices)
