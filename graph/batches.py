"""Working through a long stream a batch at a time."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def sized(items: Iterable[T], length: Callable[[T], int], most: float) -> Iterator[list[T]]:
    """Batches by total length. Each ends with the item that brings its total to at least `most`."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += length(item)
        if size >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def cores() -> int:
    """The cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def worked_ahead(work: Callable[[T], U], batches: Iterable[T], threads: int) -> Iterator[tuple[T, U]]:
    """Each batch with what `work` made of it, in order. The next few are made while this one is used."""
    ahead: deque[tuple[T, Future[U]]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for batch in batches:
            ahead.append((batch, pool.submit(work, batch)))
            if len(ahead) > threads:
                yield (first := ahead.popleft())[0], first[1].result()
        yield from ((batch, future.result()) for batch, future in ahead)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause Python's cycle collector, which would double the time of making a million lists."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
