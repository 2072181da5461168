"""Batches of texts that are bounded in size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def sized(items: Iterable[T], length: Callable[[T], int], most: float) -> Iterator[list[T]]:
    """A batch ends with the item that takes the sum of their lengths to `most`."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += length(item)
        if size >= most:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
