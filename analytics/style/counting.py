"""Texts to sparse counts of their n-grams."""

from __future__ import annotations

import sys
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix

from ...graph.batches import sized
from . import kernels
from .categories import CATEGORIES, KINDS

BATCH_CHARACTERS = 50_000  # so that a batch's keys stay in the processor's cache
_UNSEEN = _LEFT_OUT = 255
_CLASSES = np.full(sys.maxunicode + 1, _UNSEEN, np.uint8)  # filled as characters turn up


@dataclass(frozen=True, slots=True)
class Grams:
    """What to count. `unit` is typed, untyped, words (in lower case) or tokens (those and punctuation)."""

    unit: str
    sizes: tuple[int, ...]
    categories: tuple[str, ...] = CATEGORIES


@dataclass(frozen=True)
class Vocabulary:
    """The n-grams behind the columns of a matrix. Their characters lie end to end in `codes`."""

    keys: np.ndarray
    kinds: np.ndarray
    lengths: np.ndarray
    codes: np.ndarray

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.lengths, dtype=np.int64) - self.lengths

    @cached_property
    def table(self) -> np.ndarray:
        return kernels.hash_table(self.keys, _slots(len(self)))

    def gram(self, column: int) -> tuple[str, str]:
        """Its characters and its kind."""
        codes = self.codes[self.starts[column] : self.starts[column] + self.lengths[column]]
        return codes.tobytes().decode("utf-32-le", "surrogatepass"), KINDS[self.kinds[column]]

    def take(self, columns: np.ndarray) -> Vocabulary:
        lengths = self.lengths[columns]
        codes = _spans(self.codes, self.starts[columns], lengths)
        return Vocabulary(self.keys[columns], self.kinds[columns], lengths, codes)

    @staticmethod
    def joined(parts: Sequence[Vocabulary]) -> Vocabulary:
        types = {"keys": np.uint64, "kinds": np.uint8, "lengths": np.int32, "codes": np.uint32}
        return Vocabulary(*(_joined([getattr(p, name) for p in parts], type) for name, type in types.items()))


def count(texts: Iterable[str], grams: Grams) -> tuple[csr_matrix, Vocabulary]:
    """A row for each text, and a column for each n-gram, in the order in which they turn up."""
    table, size = kernels.hash_table(np.empty(0, np.uint64), 2), 0
    blocks, parts = [], []
    for batch in sized(texts, len, BATCH_CHARACTERS):
        codes, (keys, kinds, starts, ends, bounds) = _find(batch, grams)
        if (size + len(keys)) * 1.5 > len(table):
            known = _joined([part.keys for part in parts], np.uint64)
            table = kernels.hash_table(known, _slots(size + len(keys)))
        *block, new = kernels.tally(keys, bounds, table, size, True)
        lengths = ends[new] - starts[new]
        parts.append(Vocabulary(keys[new], kinds[new], lengths, _spans(codes, starts[new], lengths)))
        blocks.append(block)
        size += len(new)
    return _matrix(blocks, size), Vocabulary.joined(parts)


def count_known(texts: Iterable[str], grams: Grams, vocabulary: Vocabulary) -> csr_matrix:
    """Counts of the n-grams in `vocabulary`, and of no others."""
    table = vocabulary.table.copy()  # counting makes notes in it, and other threads may be counting too
    blocks = []
    for batch in sized(texts, len, BATCH_CHARACTERS):
        _, (keys, *_, bounds) = _find(batch, grams)
        blocks.append(kernels.tally(keys, bounds, table, len(vocabulary), False)[:3])
    return _matrix(blocks, len(vocabulary))


def sampled_keys(texts: Iterable[str], grams: Grams, one_in: int) -> tuple[np.ndarray, np.ndarray]:
    """The keys of one in so many distinct n-grams, wherever they occur, and the text of each occurrence."""
    found, owners, first = [], [], 0
    for batch in sized(texts, len, BATCH_CHARACTERS):
        _, (keys, *_, bounds) = _find(batch, grams)
        kept = (keys >> np.uint64(32)) % np.uint64(one_in) == 0
        found.append(keys[kept])
        owners.append(np.repeat(np.arange(first, first + len(batch)), np.diff(bounds))[kept])
        first += len(batch)
    return _joined(found, np.uint64), _joined(owners, np.int64)


def _find(texts: list[str], grams: Grams) -> tuple[np.ndarray, kernels.Found]:
    by_word = grams.unit in ("words", "tokens")
    if by_word:
        texts = [text.lower() for text in texts]
    codes = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    bounds = np.cumsum([0, *map(len, texts)], dtype=np.int64)
    codes, classes, bounds = kernels.squeezed(codes, _classes(codes), bounds)
    sizes = np.array(grams.sizes, np.int64)
    if by_word:
        return codes, kernels.word_grams(codes, classes, bounds, sizes, grams.unit == "tokens")
    if grams.unit == "typed":
        kinds = [kind if name in grams.categories else _LEFT_OUT for kind, name in enumerate(CATEGORIES)]
        table = np.array(kinds, np.uint8)[kernels.category_table()]
    else:
        table = np.full(256, kernels.UNTYPED, np.uint8)
    return codes, kernels.character_grams(codes, classes, bounds, sizes, table)


def _classes(codes: np.ndarray) -> np.ndarray:
    classes = _CLASSES.take(codes)
    if classes.max(initial=0) == _UNSEEN:
        for code in np.unique(codes[classes == _UNSEEN]):
            _CLASSES[code] = _class(chr(code))
        return _CLASSES.take(codes)
    return classes


def _class(character: str) -> int:
    if character.isspace():
        return kernels.SPACE
    if unicodedata.category(character)[0] in "PS":
        return kernels.PUNCT
    unspaced = unicodedata.name(character, "").startswith(
        ("CJK", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER")
    )
    return kernels.SYLLABLE if unspaced else kernels.LETTER


def _matrix(blocks: Sequence[Sequence[np.ndarray]], width: int) -> csr_matrix:
    counts, columns = _joined([b[0] for b in blocks], np.float32), _joined([b[1] for b in blocks], np.int32)
    rows = np.cumsum(_joined([np.zeros(1, np.int64), *(np.diff(b[2]) for b in blocks)], np.int64))
    return csr_matrix((counts, columns, rows), shape=(len(rows) - 1, width))


def _joined(arrays: Sequence[np.ndarray], type: type) -> np.ndarray:
    return np.concatenate([np.empty(0, type), *arrays])


def _spans(codes: np.ndarray, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return codes[np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())]


def _slots(keys: int) -> int:
    return 1 << (2 * keys).bit_length()
