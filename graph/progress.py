"""Notices and progress bars. Both go to stderr, and only where the `loregraph` logger shows INFO."""

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tqdm import tqdm

log = logging.getLogger("loregraph")
_watched: ContextVar[list[tqdm] | None] = ContextVar("bars", default=None)


def progress(description: str, total: int | None = None, unit: str = "records") -> tqdm:
    """A bar to use as a context manager and to `update`. A log file gets a line now and then instead."""
    if (bars := _watched.get()) is not None:
        bars[:] = [tqdm(desc=description, total=total, file=io.StringIO(), mininterval=3600)]
        return bars[0]
    terminal = sys.stderr.isatty()
    return tqdm(
        desc=description,
        total=total,
        unit=unit if unit == "B" else f" {unit}",
        unit_scale=unit == "B",
        delay=1 if terminal else 10,
        mininterval=0.2 if terminal else 15,
        maxinterval=60,
        leave=not terminal,
        disable=not log.isEnabledFor(logging.INFO),
    )


@contextmanager
def watching(bars: list[tqdm]) -> Iterator[None]:
    """Keep the latest bar of this block in `bars`, for another thread to read, and draw none."""
    token = _watched.set(bars)
    try:
        yield
    finally:
        _watched.reset(token)
