"""Streams out of compressed files and archives, within limits."""

import bz2
import gzip
import io
import lzma
import re
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from tarfile import HeaderError
from typing import IO, Any, Self

from ..graph.errors import InputError, LimitError

MB = 2**20
MAX_WHOLE_BYTES = 256 * MB  # what is read in one piece; streams have no such limit
MAX_NESTING = 3  # archives inside archives
MAX_EXPANSION = 500  # repetitive RDF dumps reach about 100; a file of one repeated byte passes 1,000
FREE_EXPANSION_BYTES = 64 * MB  # below this the ratio does not matter
_HELD_MEMBER_BYTES = 32 * MB  # a tar cannot go back, so smaller members are held to be read again
_PROBED_BYTES = 2 * FREE_EXPANSION_BYTES // MAX_EXPANSION  # of a compressed file; enough to show a bomb
CHUNK_BYTES = 2**16

_COMPRESSIONS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_SIGNATURES = {b"\x1f\x8b": ".gz", **{b"BZh%d1AY" % n: ".bz2" for n in range(1, 10)}, b"\xfd7zXZ": ".xz"}
_SHORT_TARS = {".tgz": ".gz", ".tbz": ".bz2", ".tbz2": ".bz2", ".txz": ".xz"}
_ARCHIVES = (".tar", ".zip")
_UTF8_NAME = 0x800  # a zip member's flag
_LEAVES = re.compile(r"^(?:[A-Za-z]:)?/|(?:^|/)\.\.(?:/|$)")
# zipfile raises RuntimeError for a password, and its subclass NotImplementedError for an unknown method.
_UNREADABLE = (
    OSError,
    EOFError,
    OverflowError,
    ValueError,
    RuntimeError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)

Opener = Callable[[], IO[bytes]]


def split_name(name: str) -> tuple[str, str, str]:
    """Stem, format suffix and compression suffix."""
    path = PurePosixPath(name)
    last = path.suffix.lower()
    if last in _SHORT_TARS:
        return path.stem, ".tar", _SHORT_TARS[last]
    if last in _COMPRESSIONS:
        inner = PurePosixPath(path.stem)
        return inner.stem, inner.suffix.lower(), last
    return path.stem, last, ""


def is_hidden(name: str) -> bool:
    return any(
        part.startswith((".", "~$")) or part.lower() in ("__macosx", "thumbs.db", "desktop.ini")
        for part in PurePosixPath(name).parts
    )


def is_wanted(name: str, wanted: set[str] | None) -> bool:
    suffix = split_name(name)[1]
    return not is_hidden(name) and (wanted is None or suffix in wanted or suffix in _ARCHIVES)


def printable(name: str) -> str:
    """A file's name with its accents composed, which macOS takes apart. Bytes beyond UTF-8 become escapes."""
    text = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return unicodedata.normalize("NFC", text)


def _member_name(name: str, where: str) -> str:
    name = printable(name.replace("\\", "/"))
    if _LEAVES.search(name):
        raise InputError(
            f"{where} holds {name[:200]!r}, a path that leaves it; pack it from inside its folder."
        )
    return "/".join(part for part in name.split("/") if part not in ("", "."))


def _zip_name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, which zipfile then reads as code page 437."""
    with suppress(UnicodeError):
        return info.filename if info.flag_bits & _UTF8_NAME else info.filename.encode("cp437").decode()
    return info.filename


@contextmanager
def reading(where: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:  # a header of a few bytes can ask for gigabytes
        raise LimitError(f"{where} needs more memory to unpack than there is; unpack it first.") from None
    except _UNREADABLE as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{where} cannot be read ({error.strerror}); check the file.") from error
        raise InputError(
            f"{where} is cut short, damaged, locked or not what its name says ({str(error)[:100]}); "
            "get or pack it again."
        ) from error


def read_whole(opener: Opener, where: str) -> bytes:
    data = io.BytesIO()
    with opener() as stream:
        while chunk := stream.read(CHUNK_BYTES):
            data.write(chunk)
            if data.tell() > MAX_WHOLE_BYTES:
                raise LimitError(
                    f"{where} is over {MAX_WHOLE_BYTES // MB} MB, the limit for its format; split it."
                )
    return data.getvalue()


class _Guarded(io.RawIOBase):
    """Counts what a stream gives, and turns its failures into InputError wherever it is read."""

    def __init__(self, streams: list[IO[bytes]], where: str, spend: Callable[[int], None] | None) -> None:
        self._streams, self._where, self._spend = streams, where, spend

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with reading(self._where):
            data = self._streams[-1].read(len(buffer))
        if self._spend:
            self._spend(len(data))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        for stream in reversed(self._streams):
            stream.close()
        super().close()


class _SmallReads(io.RawIOBase):
    """Reads a bzip2 or LZMA zip member in small pieces, as zipfile unpacks all it reads with no limit."""

    def __init__(self, member: Any) -> None:
        self._member = member
        member.MIN_READ_SIZE = 64

    def readinto(self, buffer: Any) -> int:
        data = self._member.read1(min(len(buffer), self._member.MIN_READ_SIZE))
        buffer[: len(data)] = data
        return len(data)


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Any:
    member = archive.open(info)
    return _SmallReads(member) if info.compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA) else member


class _CheckedHeader(tarfile.TarInfo):
    """tarfile takes a cut or damaged header for the end of the archive, which would lose files silently.

    It also reads an extended header whole, whatever size that states.
    """

    def _proc_member(self, archive: tarfile.TarFile) -> Self:
        if self.size < 0 or (self.type in b"LKxXg" and self.size > MB):
            raise EOFError("a header states an impossible size")
        return super()._proc_member(archive)  # pyright: ignore[reportAttributeAccessIssue]

    @classmethod
    def fromtarfile(cls, tarfile: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(tarfile)
        except HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise EOFError(error) from error


class Unpacker:
    """Unpacks one file on disk. All its layers share one allowance of bytes."""

    def __init__(self, path: Path, wanted: set[str] | None) -> None:
        self._path, self._wanted = path, wanted
        self._size = path.stat().st_size
        self._spent = 0
        self._disk: IO[bytes] | None = None

    def files(self, name: str, *, keep_name: bool) -> Iterator[tuple[str, str, Opener]]:
        """Name, place for messages and opener of each file. `keep_name` puts `name` before its members'."""
        self._probe(split_name(name)[2])
        return self._files(name, str(self._path), self._open_disk, 0, keep_name)

    def _probe(self, compression: str) -> None:
        """Refuses most bombs before a reader spends a minute on their first megabytes."""
        if compression:
            with (
                suppress(*_UNREADABLE),
                self._open_disk() as disk,
                _COMPRESSIONS[compression](disk) as stream,
            ):
                while disk.tell() < _PROBED_BYTES and (chunk := stream.read(MB)):
                    self._spend(len(chunk))

    def _files(
        self, name: str, where: str, raw: Opener, depth: int, keep_name: bool
    ) -> Iterator[tuple[str, str, Opener]]:
        _, suffix, compression = split_name(name)
        opener = partial(self._open, raw, compression, where)
        if suffix not in _ARCHIVES:
            yield name, where, opener
            return
        if depth >= MAX_NESTING:
            raise LimitError(f"{where} nests archives over {MAX_NESTING} deep; unpack it first.")
        if suffix == ".tar":
            members = self._tar(where, partial(self._open_tar, raw, where))
        elif depth == 0 and not compression:
            members = self._zip(where, partial(self._path.open, "rb"))
        else:  # a zip is read from its end, so one that is not on disk goes through memory
            members = self._zip(where, lambda: io.BytesIO(read_whole(opener, where)))
        for member, inner in members:
            yield from self._files(
                f"{name}/{member}" if keep_name else member, f"{where}/{member}", inner, depth + 1, True
            )

    def _open_disk(self) -> IO[bytes]:
        self._disk, self._spent = self._path.open("rb"), 0
        return self._disk

    def _check(self, unpacked: int, packed: int) -> None:
        if unpacked > max(FREE_EXPANSION_BYTES, packed * MAX_EXPANSION):
            raise LimitError(
                f"{self._path} unpacks to over {MAX_EXPANSION} times its size; "
                "if you trust it, unpack it and load the result."
            )

    def _spend(self, size: int) -> None:
        """Measures against the packed bytes read so far, so that the refusal comes early."""
        self._spent += size
        self._check(self._spent, self._disk.tell() if self._disk and not self._disk.closed else self._size)

    def _open(self, raw: Opener, compression: str, where: str) -> IO[bytes]:
        with reading(where):
            streams = [raw()]
            if compression:
                streams.append(_COMPRESSIONS[compression](streams[0]))
        return io.BufferedReader(_Guarded(streams, where, self._spend if compression else None), CHUNK_BYTES)

    def _open_tar(self, raw: Opener, where: str) -> IO[bytes]:
        """Its first bytes tell its compression, since browsers unpack a .tar.gz and leave its name."""
        stream: Any = self._open(raw, "", where)
        start = stream.peek()
        compression = next((suffix for mark, suffix in _SIGNATURES.items() if start.startswith(mark)), "")
        return self._open(lambda: stream, compression, where)

    def _zip(self, where: str, raw: Opener) -> Iterator[tuple[str, Opener]]:
        with reading(where), raw() as stream, zipfile.ZipFile(stream) as archive:
            members = [
                (name, info)
                for info in archive.infolist()
                if not info.filename.endswith(("/", "\\"))
                and not stat.S_ISLNK(info.external_attr >> 16)
                and is_wanted(name := _member_name(_zip_name(info), where), self._wanted)
            ]
            self._spend(sum(info.file_size for _, info in members))  # zipfile reads no more than is stated
            for name, info in sorted(members, key=lambda member: member[0].split("/")):
                yield name, partial(_open_member, archive, info)

    def _tar(self, where: str, raw: Opener) -> Iterator[tuple[str, Opener]]:
        with reading(where), raw() as stream:
            with tarfile.open(fileobj=stream, mode="r|", tarinfo=_CheckedHeader) as archive:
                while info := archive.next():
                    vars(archive)["members"].clear()  # or memory would grow with the number of members
                    self._check(info.size, self._size)
                    if info.issparse():
                        self._spend(info.size)
                    if info.isdir() or not is_wanted(name := _member_name(info.name, where), self._wanted):
                        continue
                    if info.islnk():
                        raise InputError(
                            f"{where}/{name} is a hard link; unpack the archive and load the folder."
                        )
                    if info.isfile() and (member := archive.extractfile(info)):
                        yield (
                            name,
                            partial(io.BytesIO, member.read())
                            if info.size <= _HELD_MEMBER_BYTES
                            else lambda m=member: m,
                        )
            while stream.read(MB):  # the compression's checksum comes last
                pass
