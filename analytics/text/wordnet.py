"""WordNet 3.0 through nltk's reader, downloaded on first use."""

from __future__ import annotations

import hashlib
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING

from ...graph.downloads import Download, cached_folder, download, opened
from ...graph.errors import DownloadError
from ...graph.progress import log
from .conda import conda_package, unpacked_blocks

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

PARTS_OF_SPEECH = ("adj", "adv", "noun", "verb")
DATABASE = sorted(
    ["cntlist.rev", "index.sense", "lexnames"]
    + [name.format(part) for name in ("{}.exc", "data.{}", "index.{}") for part in PARTS_OF_SPEECH]
)
KEPT = {*DATABASE, "LICENSE"}
# The two sources pack the same files differently, so the files are verified and not their archive.
DATABASE_SHA256 = "1fe4339294cb2ee136251b042028510a64d09c3235e609b6f42c185a0939ea12"
NLTK_ZIP = Download(
    "wordnet.zip",
    "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip",
    None,
)
CONDA_PACKAGE = "nltk_data-2022.05.27-ha770c72_0.tar.bz2"
CONDA_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
BLOCKS = Path(__file__).parent / "data" / "wordnet-blocks.tsv"  # see tools/wordnet_blocks.py


def wordnet_folder() -> Path:
    """The folder of WordNet's database files."""
    return cached_folder("wordnet-3.0", _install)


@cache
def open_wordnet() -> WordNetCorpusReader:
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class EnglishWordNet(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Only other languages need this map, and making it looks for a second copy of WordNet."""

    folder = str(wordnet_folder())
    nltk.data.path.append(folder)  # nltk reads only below these folders
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return EnglishWordNet(folder, None)


def _install(folder: Path) -> None:
    log.info("Downloading WordNet 3.0 (10 MB, once)")
    try:
        _keep(_from_nltk(folder), folder)
    except DownloadError as error:
        log.info("%s Taking it from conda-forge's nltk_data instead.", error)
        _keep(_from_conda(), folder)


def _keep(files: Iterator[tuple[str, bytes]], folder: Path) -> None:
    from urllib3.exceptions import HTTPError

    try:
        found = dict(files)
    except (zipfile.BadZipFile, HTTPError) as error:
        raise DownloadError("The download of WordNet was cut or damaged. Try again.") from error
    if hashlib.sha256(b"".join(found.get(name, b"") for name in DATABASE)).hexdigest() != DATABASE_SHA256:
        raise DownloadError("The download is not WordNet 3.0. Put NLTK's wordnet.zip in LOREGRAPH_MIRROR.")
    for name, content in found.items():
        (folder / name).write_bytes(content)


def _from_nltk(folder: Path) -> Iterator[tuple[str, bytes]]:
    path = download(NLTK_ZIP, folder)
    try:
        with zipfile.ZipFile(path) as archive:
            files = {Path(name).name: archive.read(name) for name in archive.namelist()}
    finally:
        path.unlink()  # it has no pinned hash, so a bad copy would otherwise be taken again
    yield from ((name, content) for name, content in files.items() if name in KEPT)


def _from_conda() -> Iterator[tuple[str, bytes]]:
    """The package has 500 MB, so only the blocks that hold WordNet's files are fetched and unpacked."""
    package, whole = conda_package("linux-64", CONDA_PACKAGE, CONDA_SHA256), b""
    rows = [line.split("\t") for line in BLOCKS.read_text("ascii").splitlines()]
    for name, *numbers in rows:
        first, last, start, end = map(int, numbers)
        span = slice(first // 8, last // 8 + 2)
        packed = whole[span]
        if not whole:
            with opened(package, {"Range": f"bytes={span.start}-{span.stop - 1}"}) as response:
                if response.status_code == HTTPStatus.PARTIAL_CONTENT:
                    packed = response.content
                else:  # a proxy may send the package from its start
                    whole = response.raw.read(int(rows[-1][2]) // 8 + 2)
                    packed = whole[span]
        with suppress(OSError):  # the caller's hash shows that a damaged file is missing
            yield name, unpacked_blocks(packed, first % 8)[start:end]
