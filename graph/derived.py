"""What is computed from the graph and kept, in memory and on disk, for as long as the graph is the same."""

import hashlib
import io
import json
import tempfile
import threading
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from pydantic_core import to_json

T = TypeVar("T")
Arrays = Mapping[str, np.ndarray]


def json_array(value: object) -> np.ndarray:
    """Texts, or anything else that JSON holds, as an array that needs no pickle."""
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def from_json_array(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())


def pack_arrays(arrays: Arrays) -> bytes:
    """Arrays as the bytes of an .npz file."""
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack_arrays(source: bytes | Path) -> Arrays:
    with np.load(io.BytesIO(source) if isinstance(source, bytes) else source, allow_pickle=False) as file:
        return dict(file)


class Derived:
    """A store's cache. Put a version number in each `name`, and raise it when its `build` changes."""

    def __init__(self, folder: Callable[[], Path]) -> None:
        self._folder = folder
        self._kept: dict[str, tuple[str, Any]] = {}
        self._locks: dict[str, threading.Lock] = {}

    def in_memory(self, name: str, revision: str, build: Callable[[], T]) -> T:
        """What `build` gave for this revision. Threads that ask at once share one build."""
        with self._locks.setdefault(name, threading.Lock()):
            kept = self._kept.get(name)  # a removal on another thread may clear it at any time
            if kept is None or kept[0] != revision:
                del kept
                self._kept.pop(name, None)
                kept = self._kept[name] = (revision, build())
            return kept[1]

    def on_disk(
        self, name: str, revision: str, build: Callable[[], Arrays], wrap: Callable[[Arrays], T]
    ) -> T:
        """Like `in_memory` for `wrap(build())`, but the arrays also serve later commands."""
        return self.in_memory(name, revision, lambda: wrap(self._arrays(name, revision, build)))

    def fingerprint(self, name: str, revision: str, read: Callable[[], Iterable[object]]) -> str:
        """A hash of the rows that `read` gives, which is called once for each revision.

        A cache that is costly to build takes this as its revision, with the rows that it is built from.
        A write that leaves those alone, such as a user's note, then costs only this one read.
        """

        def build() -> Arrays:
            digest = hashlib.sha256()
            for row in read():
                digest.update(to_json(row, bytes_mode="base64", fallback=str))
            return {"digest": json_array(digest.hexdigest())}

        return self.on_disk(
            f"{name}-fingerprint", revision, build, lambda kept: from_json_array(kept["digest"])
        )

    def discard(self, name: str) -> None:
        """Forget one thing, so that it is built again though its revision is the same."""
        self._kept.pop(name, None)
        for path in self._folder().glob(f"{name}.*"):
            path.unlink(missing_ok=True)

    def clear(self) -> None:
        """Forget everything, as when a corpus is removed and no trace of it should stay."""
        self._kept.clear()
        for path in self._folder().glob("*"):
            path.unlink(missing_ok=True)

    def _arrays(self, name: str, revision: str, build: Callable[[], Arrays]) -> Arrays:
        folder = self._folder()
        path = folder / f"{name}.{hashlib.sha256(revision.encode()).hexdigest()[:16]}.npz"
        with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile):
            return unpack_arrays(path)
        arrays = build()
        with suppress(OSError):  # a full disk costs the next command time, and no more
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for old in folder.glob(f"{name}.*"):
                old.unlink()
            with tempfile.NamedTemporaryFile(dir=folder, prefix=f"{name}.", delete=False) as file:
                np.savez(file, allow_pickle=False, **arrays)
            Path(file.name).replace(path)
        return arrays
