"""Word vectors from GloVe text files and word2vec text or binary files."""

import codecs
import re
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO

from ...graph.errors import InputError, LimitError
from ...graph.records.books import WordVectors
from ..archives import MB
from ..files import walk

MAX_VALUES = 10**9  # 4 GB in memory; the Google News vectors have 900 million
_SUFFIXES = (".txt", ".vec", ".bin", ".w2v")
_HEADER = re.compile(rb"(\d{1,18})\s+(\d{1,9})\s*")
_NUMBER = re.compile(rb"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?")
_HEADER_BYTES = 40
_WORD_BYTES = 200  # far above any vocabulary's mean
_FASTTEXT = b"\xba\x16\x4f\x2f"


def read_word_vectors(path: str | Path, *, limit: int | None = None) -> WordVectors:
    """The vectors of one file, compressed or not; with `limit`, only its first (most frequent) words."""
    import numpy as np
    from gensim.models import KeyedVectors

    # gensim gets a checked copy: it opens no archive, allocates whatever a header asks for, and stops at
    # the words with spaces that the largest GloVe files hold.
    with tempfile.TemporaryDirectory() as folder:
        copy, name, binary = Path(folder, "vectors"), None, False
        for file in walk(path, _SUFFIXES):
            if file.is_note:
                continue
            if name is not None:
                raise InputError(
                    f"{path} holds several vector files ({name}, {file.stem}); unpack and name one."
                )
            name = file.stem if file.suffix in (*_SUFFIXES, "") else file.stem + file.suffix
            with file.open() as source, copy.open("wb") as target:
                binary = _copy(source, target, file.where, limit)
        if name is None:
            raise InputError(f"{path} holds no .txt, .vec or .bin file; name the file of vectors itself.")
        try:
            vectors = KeyedVectors.load_word2vec_format(str(copy), binary=binary, unicode_errors="replace")
        except (ValueError, EOFError) as error:
            raise InputError(f"{path} is cut short or damaged ({str(error)[:80]}); get it again.") from error
    words = [word for word in vectors.index_to_key if word is not None]  # a repeated word leaves a gap
    matrix = vectors.vectors[: len(words)]
    if not np.isfinite(matrix.sum(dtype=np.float64)):
        raise InputError(f"{path} holds values that are not finite numbers; get it again.")
    return WordVectors(words, matrix, name)


def _copy(source: IO[bytes], target: IO[bytes], where: str, limit: int | None) -> bool:
    """Writes the vectors in word2vec's own layout, and tells whether that is the binary one."""
    lines = enumerate(iter(partial(source.readline, MB), b""), 1)
    lines = ((number, line) for number, line in lines if line.strip())
    number, line = next(lines, (1, b""))
    line = line.removeprefix(codecs.BOM_UTF8)
    if line.startswith(_FASTTEXT):
        raise InputError(f"{where} is a whole fastText model; give its .vec file.")
    if not (header := _HEADER.fullmatch(line)):
        stated, size = None, len(line.split()) - 1
    else:
        stated, size = min(int(header[1]), limit or MAX_VALUES), int(header[2])
        _check_size(stated, size, where)
        number, line = next(lines, (2, b""))
    if size < 1 or stated == 0 or not (header or _is_vector(line, size)):
        raise InputError(f"{where} does not start like word vectors; give a GloVe or word2vec file in UTF-8.")
    if stated and not _is_vector(line, size):
        target.write(b"%d %d\n%s" % (stated, size, line))
        while target.tell() < stated * (4 * size + _WORD_BYTES) and (chunk := source.read(MB)):
            target.write(chunk)
        if target.tell() < stated * 4 * size:
            raise InputError(f"{where} is cut short, or its first line states too much; get it again.")
        return True
    target.write(b" " * _HEADER_BYTES + b"\n")  # filled in once the words are counted
    count = _copy_text(islice(chain([(number, line)], lines), limit), target, size, where)
    if stated is not None and count < stated:
        raise InputError(f"{where} is cut short ({count:,} of {stated:,} words); get it again.")
    target.seek(0)
    target.write(b"%d %d" % (count, size))
    return False


def _copy_text(lines: Iterator[tuple[int, bytes]], target: IO[bytes], size: int, where: str) -> int:
    count = 0
    for count, (number, line) in enumerate(lines, 1):
        parts = line.split()
        if len(parts) == size and line[:1].isspace():  # the word is a space
            parts.insert(0, b"_")
        if len(parts) <= size or (
            len(parts) > size + 1 and b"." in parts[-size - 1] and _NUMBER.fullmatch(parts[-size - 1])
        ):
            raise InputError(f"{where}, line {number}: this is not a word and {size} numbers; mend it there.")
        _check_size(count, size, where)
        target.write(b"_".join(parts[:-size]) + b" " + b" ".join(parts[-size:]) + b"\n")
    return count


def _is_vector(line: bytes, size: int) -> bool:
    parts = line.split()
    return len(parts) > size and all(map(_NUMBER.fullmatch, parts[-size:]))


def _check_size(words: int, size: int, where: str) -> None:
    if words * size > MAX_VALUES:
        raise LimitError(f"{where} holds over {MAX_VALUES:,} numbers; keep only its most frequent words.")
