"""The public corpora that `loregraph fetch` brings from their publishers."""

import os
import re
import shutil
import tempfile
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ..graph.errors import DownloadError, InputError, NotFoundError
from ..graph.names import nearest_names
from .archives import MB
from .files import walk

_BUNDLED = Path(__file__).parent / "data" / "catalogue.toml"
_PLAIN = r"\w[\w.+-]*"
_SHAPES = {
    "name": _PLAIN,
    "kind": "books|films|novels|years|plays|drugs|texts|wordnet|conceptnet|yago|rdf",
    "description": ".+",
    "url": r"https?://\S+",
    "file": _PLAIN,
    "licence": ".+",
    "credit": ".+",
    "sha256": "[0-9a-f]{64}",
    "member": "[^/].*",
}


@dataclass(frozen=True, slots=True)
class Entry:
    """`kind` is what `load` reads it as, `size` is in bytes, and `member` is the archive's part to load."""

    name: str
    kind: str
    description: str
    url: str
    file: str
    licence: str
    credit: str
    size: int
    approximate: bool = False
    sha256: str | None = None
    member: str | None = None

    @property
    def size_text(self) -> str:
        megabytes = self.size / 10**6
        return f"{'about ' if self.approximate else ''}{max(megabytes, 0.1):,.{int(megabytes < 10)}f} MB"


def entries() -> list[Entry]:
    """The bundled entries, then those of the file that LOREGRAPH_CATALOGUE names, which may replace them."""
    found = _parse(_BUNDLED.read_bytes(), "The bundled catalogue")
    if further := os.environ.get("LOREGRAPH_CATALOGUE"):
        try:
            found |= _parse(Path(further).expanduser().read_bytes(), further)
        except OSError as error:
            raise InputError(
                f"{further} cannot be read ({error.strerror}); check LOREGRAPH_CATALOGUE."
            ) from None
    return list(found.values())


def find_entry(name: str) -> Entry:
    known = {entry.name.casefold(): entry for entry in entries()}
    if (entry := known.get(name.casefold())) is None:
        nearest = ", ".join(nearest_names(name, known))
        raise NotFoundError(f"The catalogue has no corpus {name!r}; try {nearest}, or list all with `fetch`.")
    return entry


def fetch(name: str, folder: str | Path, progress: Callable[[int], object] | None = None) -> Path:
    """Downloads the corpus into `folder`, unless it is there, and returns the path to load.

    `progress` is given each count of bytes received, in place of the progress bar.
    """
    from ..graph.downloads import Download, download

    entry, folder = find_entry(name), Path(folder).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        fresh = not (folder / entry.file).exists()
        path = download(Download(entry.file, entry.url, entry.sha256), folder, progress)
        if fresh and entry.sha256 is None:
            _check(entry, path)
        return _extract(entry.member, path) if entry.member else path
    except OSError as error:
        raise InputError(f"{folder} cannot be written ({error.strerror}); choose another folder.") from error


def _check(entry: Entry, path: Path) -> None:
    """Without a hash, an error page or a cut archive would be kept and fail every later load."""
    try:
        if not entry.approximate and path.stat().st_size != entry.size:
            raise InputError("wrong size")
        for file in walk(path):
            with file.open() as stream:
                while stream.read(MB):
                    pass
    except InputError as error:
        path.unlink()
        raise DownloadError(
            f"{entry.url} did not give the expected {entry.file}, so it was discarded. "
            "Try again, or put a good copy in LOREGRAPH_MIRROR."
        ) from error


def _extract(member: str, archive: Path) -> Path:
    """Copies out one file or folder, which appears only once it is whole."""
    root = archive.with_name(f"{archive.name}.unpacked")
    member = member.rstrip("/")
    target = root / member
    if not target.exists():
        with tempfile.TemporaryDirectory(dir=archive.parent, prefix=".") as scratch:
            for file in walk(archive):  # whose names never lead out of a folder
                if f"{file.name}/".startswith(f"{member}/"):
                    copy = Path(scratch, file.name)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    with file.open() as source, copy.open("wb") as out:
                        shutil.copyfileobj(source, out)
            if not Path(scratch, member).exists():
                raise DownloadError(f"{archive} holds no {member}. Check the catalogue's entry.")
            target.parent.mkdir(parents=True, exist_ok=True)
            if not target.exists():  # another command may have been faster
                Path(scratch, member).rename(target)
    return target


def _parse(data: bytes, where: str) -> dict[str, Entry]:
    try:
        found = {
            name: Entry(name, **table) for name, table in tomllib.loads(data.decode("utf-8-sig")).items()
        }
    except (ValueError, TypeError) as error:
        raise InputError(f"{where} is not a catalogue ({error}); see docs/files.md for its fields.") from None
    for entry in found.values():
        wrong = [
            field
            for field, shape in _SHAPES.items()
            if (value := getattr(entry, field)) is not None
            and not (isinstance(value, str) and re.fullmatch(shape, value, re.DOTALL))
        ]
        if not isinstance(entry.size, int) or entry.size < 1:
            wrong.append("size")
        if ".." in re.split(r"[/\\]", str(entry.member)):
            wrong.append("member")
        if wrong:
            raise InputError(f"{where}: the {wrong[0]} of {entry.name!r} is not valid; see docs/files.md.")
    return found
