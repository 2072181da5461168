"""Putting the warnings that a question gives rise to into its answer, where the command prints them."""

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

_heard: ContextVar[list[str] | None] = ContextVar("notices", default=None)


class _Listener(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        heard, message = _heard.get(), record.getMessage()
        if heard is not None and message not in heard and not getattr(record, "is_flagged", False):
            heard.append(message)


_LISTENER = _Listener(logging.WARNING)


@contextmanager
def hearing(heard: list[str]) -> Iterator[None]:
    """Gather the warnings of this block, and of no other request's."""
    log.addHandler(_LISTENER)
    token = _heard.set(heard)
    try:
        yield
    finally:
        _heard.reset(token)


class Notices:
    """Answers are lists, so their warnings go in a header: a JSON list of sentences, percent-encoded."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        heard: list[str] = []

        async def with_notices(message: Message) -> None:
            if message["type"] == "http.response.start" and heard:
                shown = [cut_short(each, NOTICE_LENGTH) for each in heard[:MOST_NOTICES]]
                MutableHeaders(scope=message)[HEADER] = quote(json.dumps(shown), safe=" ,.:`")
            await send(message)

        with hearing(heard):
            await self._app(scope, receive, with_notices)
