"""Files that Loregraph writes for the user."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from .errors import InputError, RefusedError


def checked_target(file: str | Path, replace: bool) -> Path:
    path = Path(file).expanduser()
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path} cannot be written. Name a file in a folder that exists.")
    if path.exists() and not replace:
        raise RefusedError(f"{path} exists. Add --replace to overwrite it.")
    return path


def checked_picture(path: str | Path | None) -> Path | None:
    if path and Path(path).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{path} is no picture's name. End it in .png, .svg or .pdf.")
    return Path(path).expanduser() if path else None


@contextmanager
def written_whole(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """The file appears only once it is complete and on disk."""
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        part.touch(mode)
        with part.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
