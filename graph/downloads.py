"""Verified downloads into the per-user cache: under a lock, checked, then renamed into place."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs
from filelock import FileLock, Timeout

from .errors import DownloadError
from .progress import log, progress

if TYPE_CHECKING:
    from requests import Response

CHUNK_BYTES = 1 << 18
TIMEOUT_SECONDS = (20, 300)  # to connect, and between two chunks


@dataclass(frozen=True, slots=True)
class Download:
    """A file to fetch. `name` is what it is called in `LOREGRAPH_MIRROR`."""

    name: str
    url: str
    sha256: str | None


def cache_folder() -> Path:
    """Where downloads are kept."""
    return Path(os.environ.get("LOREGRAPH_CACHE") or platformdirs.user_cache_dir("loregraph")).absolute()


def mirrored(name: str) -> Path | None:
    """The file of this name in or below `LOREGRAPH_MIRROR`, if there is one."""
    mirror = os.environ.get("LOREGRAPH_MIRROR")
    return next((path for path in Path(mirror).rglob(name) if path.is_file()), None) if mirror else None


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def exclusively(path: Path, purpose: str) -> Iterator[None]:
    """Hold the lock file `path`, saying so if that means waiting. The lock dies with its process."""
    lock = FileLock(path)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        log.info("Waiting for another command to finish %s", purpose)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which exists only once `fill` has completed it.

    `fill` may find what an interrupted call left, and so need not fetch verified files again.
    """
    folder = cache_folder() / name
    if not folder.is_dir():
        with exclusively(folder.with_name(f"{name}.lock"), f"downloading {name}"):
            if not folder.is_dir():
                partial = folder.with_name(f"{name}.partial")
                partial.mkdir(parents=True, exist_ok=True)
                fill(partial)
                partial.rename(folder)
    return folder


def download(file: Download, folder: Path, advance: Callable[[int], object] | None = None) -> Path:
    """Put `file` into `folder`, from the mirror or its address. `advance` replaces the progress bar."""
    target = folder / file.name
    if target.is_file() and file.sha256 in (None, sha256_of(target)):
        return target
    partial = folder / f"{file.name}.{os.getpid()}.part"
    origin = mirrored(file.name)
    try:
        if origin:
            shutil.copyfile(origin, partial)
        else:
            _save(file, partial, advance)
        if file.sha256 not in (None, sha256_of(partial)):
            raise DownloadError(
                f"{file.name} from {origin or file.url} is not the expected file (its SHA-256 differs), "
                "so it was discarded. Try again, or put a good copy in LOREGRAPH_MIRROR."
            )
        return partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def opened(file: Download, headers: dict[str, str] | None = None) -> Iterator["Response"]:
    """The streaming response for `file`. A failure, also while reading it, is a DownloadError."""
    import requests

    try:
        with requests.get(file.url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            yield response
    except requests.RequestException as error:
        cause = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
        raise DownloadError(
            f"Could not download {file.url} ({cause}). Check the connection and try again, "
            f"or put {file.name} in the folder that LOREGRAPH_MIRROR names."
        ) from error


def _save(file: Download, target: Path, advance: Callable[[int], object] | None) -> None:
    with opened(file) as response, target.open("wb") as out:
        size = int(response.headers.get("Content-Length", 0)) or None
        with progress(file.name, size, "B") as bar:
            for chunk in response.iter_content(CHUNK_BYTES):
                (advance or bar.update)(out.write(chunk))
