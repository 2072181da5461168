"""What a request must pass before it reaches a route."""

import re
import secrets
from collections.abc import Mapping

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BODY_BYTES = 1 << 20
LOOPBACK = re.compile(r"(127(\.\d{1,3}){3}|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
UNEXPECTED_ERROR = "Loregraph failed. The server's output has the cause."


def error_response(
    status: int, code: str, message: str, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    text = message.encode(errors="replace").decode()
    return JSONResponse({"error": {"code": code, "message": text}}, status, headers)


class Gate:
    """Refuses requests without the token or from other sites' pages, and limits the size of bodies.

    A page can reach loopback from another origin, or under its own name by DNS rebinding: the first
    shows in Origin or Sec-Fetch-Site, and the second in Host. With a token any Host will do, since such
    a page does not have it. All stored data is below /api, and the pages outside it hold none.
    """

    def __init__(self, app: ASGIApp, token: str | None, larger: Mapping[str, int]) -> None:
        """`larger` maps the prefixes of some paths to their own limit in bytes, in place of `BODY_BYTES`."""
        self._app = app
        self._token = token
        self._larger = larger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(scope["path"], Headers(scope=scope))):
            await refusal(scope, receive, send)
            return
        received, path = 0, scope.get("path", "")
        most = next((size for start, size in self._larger.items() if path.startswith(start)), BODY_BYTES)

        async def bounded() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise HTTPException(413, f"A request's body may have {most:,} bytes.")
            return message

        await self._app(scope, bounded, send)

    def _refusal(self, path: str, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "").lower()
        if not self._token and not LOOPBACK.fullmatch(host):
            return error_response(403, "refused", "This server answers only to 127.0.0.1 and localhost.")
        # A proxy may have taken off the TLS.
        foreign = headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}")
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (embedded and headers.get("sec-fetch-dest") != "document"):
            return error_response(403, "refused", "This server answers no page from another origin.")
        if self._token and path.startswith("/api"):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secrets.compare_digest(
                given.strip().encode(), self._token.encode()
            ):
                message = (
                    "This server needs its token, which `loregraph status` gives, or else LOREGRAPH_TOKEN. "
                    "Send it as `Authorization: Bearer TOKEN`."
                )
                return error_response(401, "unauthorized", message, {"WWW-Authenticate": "Bearer"})
        return None
