"""The `Document` that the reader of every format returns, and the limits that all readers share."""

import io
import zipfile
from dataclasses import dataclass

from ...graph.errors import InputError, LimitError
from ..archives import MAX_WHOLE_BYTES, MB, reading
from ..files import InputFile

MAX_WORK_CHARS = 20_000_000  # War and Peace has about 3.2 million, and Proust's novel 9.6 million


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph. Only verse and the like keep their line ends.

    `level` is 1 or more if the file marks it as a heading, which may be empty. `spaced` tells that it stands
    further from the paragraph before than is usual in its file. `pages` has the offset into `text` and the
    number of each page that starts in it.
    """

    text: str
    level: int = 0
    spaced: bool = False
    pages: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Document:
    """The blocks, and what the file states of itself."""

    blocks: list[Block]
    title: str | None = None
    authors: tuple[str, ...] = ()
    year: int | None = None


def check_length(characters: int, where: str) -> None:
    if characters > MAX_WORK_CHARS:
        raise LimitError(f"{where} has over {MAX_WORK_CHARS:,} characters; split it into volumes.")


class NoTextError(InputError):
    """The file is sound, but its words cannot be read. `reason` says why, and what the user can do."""

    def __init__(self, where: str, reason: str) -> None:
        super().__init__(f"{where} is {reason}.")
        self.reason = reason


def opened_zip(file: InputFile) -> zipfile.ZipFile:
    """Open an EPUB or a DOCX, unless it would unpack to too many bytes.

    No member can unpack to more than its declared size, so checking the sum of those sizes is enough.
    """
    with reading(file.where):
        archive = zipfile.ZipFile(io.BytesIO(file.data()))
    if sum(member.file_size for member in archive.infolist()) > MAX_WHOLE_BYTES:
        raise LimitError(
            f"{file.where} unpacks to over {MAX_WHOLE_BYTES // MB} MB; save it without pictures."
        )
    return archive
