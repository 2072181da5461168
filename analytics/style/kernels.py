"""The compiled loops of counting. Texts are code points, end to end; `bounds` says where each starts.

An n-gram is known by a 64-bit hash of its kind and characters, so counts made on different machines agree
without a shared vocabulary. Stored models hold these keys: the hash must never change.
"""

import numpy as np
from numba import njit

LETTER, SPACE, PUNCT, SYLLABLE = range(4)  # a syllable is a letter that is a word by itself, as in Chinese
PREFIX, SUFFIX, SPACE_PREFIX, SPACE_SUFFIX, WHOLE_WORD, MID_WORD, MULTI_WORD = range(7)
BEG_PUNCT, MID_PUNCT, END_PUNCT, UNTYPED, WORDS = range(7, 12)
BLANK = ord(" ")

_SEED = np.uint64(0x243F6A8885A308D3)
_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_LOW = np.uint64(0xFFFFFFFF)
_ONE = np.uint64(1)

Array = np.ndarray
Found = tuple[Array, Array, Array, Array, Array]  # keys, kinds, starts and ends of n-grams; bounds of texts


@njit(inline="always")
def _mix(state: np.uint64, value: int) -> np.uint64:
    state = (state ^ np.uint64(value)) * _ODD
    return state ^ (state >> _HALF)


@njit(inline="always")
def _in_word(kind: int) -> bool:
    return kind != SPACE and kind != PUNCT


@njit(cache=True, nogil=True)
def squeezed(codes: Array, classes: Array, bounds: Array) -> tuple[Array, Array, Array]:
    """The texts with one space for each run of white space, and none at their ends."""
    new_codes, new_classes, new_bounds = np.empty_like(codes), np.empty_like(classes), np.zeros_like(bounds)
    size = 0
    for text in range(len(bounds) - 1):
        before = SPACE
        for at in range(bounds[text], bounds[text + 1]):
            blank = classes[at] == SPACE
            new_codes[size], new_classes[size] = BLANK if blank else codes[at], classes[at]
            size += 1 - (blank & (before == SPACE))
            before = classes[at]
        if before == SPACE and size > new_bounds[text]:
            size -= 1
        new_bounds[text + 1] = size
    return new_codes[:size], new_classes[:size], new_bounds


@njit(cache=True)
def category_table() -> Array:
    """The category for each surrounding of an n-gram, as `character_grams` packs it into eight bits."""
    table = np.empty(256, np.uint8)
    for bits in range(256):
        first, last = bits & 3, bits >> 2 & 3
        if bits & 16:
            table[bits] = MID_PUNCT
        elif first == PUNCT or last == PUNCT:
            table[bits] = BEG_PUNCT if first == PUNCT else END_PUNCT
        elif bits & 32:
            table[bits] = MULTI_WORD
        elif first == SPACE or last == SPACE:
            table[bits] = SPACE_PREFIX if first == SPACE else SPACE_SUFFIX
        elif bits & 64:
            table[bits] = MID_WORD if bits & 128 else SUFFIX
        else:
            table[bits] = PREFIX if bits & 128 else WHOLE_WORD
    return table


@njit(cache=True, nogil=True)
def character_grams(codes: Array, classes: Array, bounds: Array, sizes: Array, table: Array) -> Found:
    """Every character n-gram, with its kind from `table`. The kind 255 is left out."""
    most = len(codes) * len(sizes)
    keys, kinds = np.empty(most, np.uint64), np.empty(most, np.uint8)
    starts, ends, found = np.empty(most, np.int32), np.empty(most, np.int32), np.zeros_like(bounds)
    size = np.uint64(0)
    for text in range(len(bounds) - 1):
        own, sorts = codes[bounds[text] : bounds[text + 1]], classes[bounds[text] : bounds[text + 1]]
        for n in sizes:
            for at in range(len(own) - n + 1):
                state = _SEED
                for inner in range(n):
                    state = _mix(state, own[np.uint64(at + inner)])
                bits = np.int64(sorts[np.uint64(at)]) | np.int64(sorts[np.uint64(at + n - 1)]) << 2
                for inner in range(1, n - 1):
                    sort = sorts[np.uint64(at + inner)]
                    bits |= (sort == PUNCT) << 4 | (sort == SPACE) << 5
                if at > 0:
                    bits |= _in_word(sorts[np.uint64(at - 1)]) << 6
                if at + n < len(own):
                    bits |= _in_word(sorts[np.uint64(at + n)]) << 7
                kind = table[np.uint64(bits)]
                keys[size], kinds[size] = _mix(state, kind) | _ONE, kind
                starts[size], ends[size] = bounds[text] + at, bounds[text] + at + n
                size += np.uint64(kind != 255)
        found[text + 1] = size
    return keys[:size], kinds[:size], starts[:size], ends[:size], found


@njit(cache=True, nogil=True)
def word_grams(codes: Array, classes: Array, bounds: Array, sizes: Array, marks: bool) -> Found:
    """Every n-gram of words. With `marks`, a punctuation mark is a word too."""
    most = len(codes) * len(sizes)
    keys, found = np.empty(most, np.uint64), np.zeros_like(bounds)
    starts, ends = np.empty(most, np.int32), np.empty(most, np.int32)
    words, firsts = np.empty(len(codes), np.uint64), np.empty(len(codes), np.int32)
    lasts = np.empty_like(firsts)
    size = 0
    for text in range(len(bounds) - 1):
        count = 0
        for at in range(bounds[text], bounds[text + 1]):
            if classes[at] == SPACE or (classes[at] == PUNCT and not marks):
                continue
            if not (count and classes[at] == LETTER and classes[at - 1] == LETTER):
                words[count], firsts[count] = _SEED, at
                count += 1
            words[count - 1], lasts[count - 1] = _mix(words[count - 1], codes[at]), at + 1
        for n in sizes:
            for at in range(count - n + 1):
                state = _SEED
                for inner in range(at, at + n):
                    state = _mix(state, words[inner])
                keys[size], starts[size], ends[size] = (
                    _mix(state, WORDS) | _ONE,
                    firsts[at],
                    lasts[at + n - 1],
                )
                size += 1
        found[text + 1] = size
    return keys[:size], np.full(size, WORDS, np.uint8), starts[:size], ends[:size], found


@njit(cache=True, nogil=True)
def hash_table(keys: Array, slots: int) -> Array:
    """Open addressing over `slots`, a power of two. A slot has a key, and its column in the upper half."""
    table, last = np.zeros((slots, 2), np.uint64), np.uint64(slots - 1)
    for column in range(len(keys)):
        slot = (keys[column] >> _HALF) & last
        while table[slot, 0]:
            slot = (slot + _ONE) & last
        table[slot, 0], table[slot, 1] = keys[column], np.uint64(column) << _HALF
    return table


@njit(cache=True, nogil=True)
def tally(
    keys: Array, bounds: Array, table: Array, columns: int, grow: bool
) -> tuple[Array, Array, Array, Array]:
    """Counts, columns and row bounds of a sparse matrix, and where each key that `grow` added is first.

    The lower half of a slot remembers where its key was last counted, so one look-up finds that count.
    """
    counts, indices = np.empty(len(keys), np.float32), np.empty(len(keys), np.int32)
    rows, new = np.zeros_like(bounds), np.empty(len(keys) if grow else 0, np.int64)
    last, size, added = np.uint64(len(table) - 1), np.uint64(0), 0
    for text in range(len(bounds) - 1):
        first = size
        for at in range(bounds[text], bounds[text + 1]):
            key = keys[at]
            slot = (key >> _HALF) & last
            while table[slot, 0] != key and table[slot, 0]:
                slot = (slot + _ONE) & last
            if not table[slot, 0]:
                if not grow:
                    continue
                table[slot, 0], table[slot, 1] = key, np.uint64(columns + added) << _HALF
                new[added] = at
                added += 1
            column, place = table[slot, 1] >> _HALF, table[slot, 1] & _LOW
            counts[size] = 0
            seen = (place >= first) & (place < size) & (indices[min(place, size)] == np.int32(column))
            place = place if seen else size
            indices[place] = column
            counts[place] += 1
            table[slot, 1] = column << _HALF | place
            size += np.uint64(not seen)
        rows[text + 1] = size
    return counts[:size].copy(), indices[:size].copy(), rows, new[:added]
