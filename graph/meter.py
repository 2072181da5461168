"""A bound on what one session receives.

A list that repeats one long text costs Neo4j little, so its memory limit does not stop it,
and the driver buffers a whole row before it shows any of it. The driver has no limit of its own, which is
why this reaches into its connection; a test checks that this works with the pinned driver.

The server cannot do it instead. It sends a row of 100 MiB while it accounts for 64 bytes, and no Cypher
function gives a value's size. Wrapping the query in `CALL () { ... }` and `collect` makes it count such a
list, but not three million numbers of a `range`, and Neo4j then rejects an ordinary `RETURN count(n)`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j

from .errors import LimitError

ROW_BYTES = 16 << 20


class _Meter:
    def __init__(self, connection: Any, most: int) -> None:
        self._connection = connection
        self._left = most
        self.socket = connection.inbox._socket

    def recv_into(self, buffer: memoryview, size: int) -> int:
        if self._left < 0 or self._connection.inbox._buffer.used > ROW_BYTES:
            self._connection.kill()
            raise LimitError(f"A row may have {ROW_BYTES >> 20} MiB. Return less in each, or use `export`.")
        received = self.socket.recv_into(buffer, size)
        self._left -= received
        return received


@contextmanager
def metered(session: neo4j.Session, most: int) -> Iterator[None]:
    """Drop the connection of a session's open transaction at too long a row, or after `most` bytes."""
    connection: Any = session._connection
    connection.inbox._socket = meter = _Meter(connection, most)
    try:
        yield
    finally:
        connection.inbox._socket = meter.socket
