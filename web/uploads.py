"""Files that a browser sends to be loaded. They are kept in a private temporary folder until then."""

import re
import shutil
import tempfile
from collections.abc import AsyncIterable
from dataclasses import dataclass
from pathlib import Path

from ..graph.errors import InputError, LimitError, NotFoundError

MOST_BYTES = 500 << 20
MOST_FILES = 20_000
DEEPEST = 12  # folders
KEPT = 3  # uploads; an older one that was never loaded is deleted
_NAME = re.compile(r"[^\\/\x00-\x1f\ud800-\udfff]{1,200}")


@dataclass(slots=True)
class Upload:
    """The files and folders of one drop."""

    files: int = 0
    bytes: int = 0


class Uploads:
    def __init__(self) -> None:
        self._root: tempfile.TemporaryDirectory[str] | None = None
        self._uploads: dict[str, Upload] = {}
        self._in_use: str | None = None

    async def add(self, id: str, name: str, content: AsyncIterable[bytes]) -> Upload:
        """`name` is the file's path within the upload, with slashes."""
        folder, parts = self._folder(id), name.split("/")
        path = folder.joinpath(*parts)
        if (
            len(parts) > DEEPEST
            or ".." in parts
            or not all(map(_NAME.fullmatch, parts))
            or folder not in path.parents
        ):
            raise InputError(f"{name[:200]!r} cannot be a file's name. Rename it.")
        upload = self._uploads.setdefault(id, Upload())
        for old in [each for each in self._uploads if each not in (id, self._in_use)][: 1 - KEPT]:
            self.discard(old)
        upload.files += 1
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                async for chunk in content:
                    upload.bytes += len(chunk)
                    if upload.bytes > MOST_BYTES or upload.files > MOST_FILES:
                        raise LimitError(
                            f"An upload may have {MOST_BYTES >> 20} MB, in {MOST_FILES:,} files. "
                            "Load more with `loregraph load`."
                        )
                    file.write(chunk)
        except BaseException as error:
            self.discard(id)  # a part of a folder would be loaded as if the rest had been deleted
            if isinstance(error, OSError):
                raise InputError(f"{name[:200]} could not be kept: {error.strerror}.") from error
            raise
        return upload

    def use(self, id: str) -> list[Path]:
        """The dropped files and folders. Each becomes one source, like a path given to `loregraph load`."""
        if id not in self._uploads:
            raise NotFoundError("Those files are no longer here. Choose them again.")
        self._in_use = id
        return sorted(self._folder(id).iterdir())

    def without_folder(self, id: str, message: str) -> str:
        """The message without the temporary folder, so that it names the files as the user knows them."""
        return message.replace(f"{self._folder(id)}/", "")

    def discard(self, id: str) -> None:
        self._uploads.pop(id, None)
        shutil.rmtree(self._folder(id), ignore_errors=True)

    def _folder(self, id: str) -> Path:
        if not re.fullmatch(r"[0-9a-z]{8,40}", id):
            raise InputError("An upload's id is 8 to 40 small letters and digits.")
        self._root = self._root or tempfile.TemporaryDirectory(prefix="loregraph-upload-")
        return Path(self._root.name, id)
