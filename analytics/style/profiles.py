"""A text's profile: how often it uses each word, mark and character 3-gram, segment by segment."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from .cleaning import cleaned
from .counting import Grams, count
from .dataset import evenly_spaced, spans

GRAMS = (Grams("tokens", (1,)), Grams("typed", (3,)))
# A rate is the mean root of an n-gram's count in a window. So a name that fills one page counts for little,
# and a rate does not depend on the length of the text.
WINDOW = 500  # characters
WINDOWS_PER_SEGMENT = 6
SEGMENT = WINDOW * WINDOWS_PER_SEGMENT
MOST_SEGMENTS = 80  # of one work
MOST_WORKS = 20  # of one author
AUTHOR_SEGMENTS = (20, 240)  # the least and most that are read of one author, where there are so many
ALL_SEGMENTS = 6000  # which many authors share

Array = np.ndarray


@dataclass(frozen=True, slots=True)
class Rates:
    """`table` has a column for each of `keys`, which ascend. See `Profile.of` for its rows."""

    keys: Array
    table: csc_matrix
    means: Array

    def of(self, keys: Array) -> Array:
        """The columns of these n-grams, with zeros for those that the text lacks."""
        if not len(self.keys):
            return np.zeros((self.table.get_shape()[0], len(keys)), np.float32)
        at = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return self.table[:, at].toarray() * (self.keys[at] == keys)


@dataclass(frozen=True, slots=True)
class Profile:
    """`rates` has an entry for each of `GRAMS`. `size` is the length that was read, in segments."""

    rates: tuple[Rates, ...]
    size: float

    def of(self, keys: Sequence[Array]) -> tuple[Array, Array]:
        """The rates of the keys of each of `GRAMS` in each segment, and a draw of the error of their mean.

        That draw is half the difference between the odd windows and the even ones.
        """
        rows = np.hstack([rates.of(own) for rates, own in zip(self.rates, keys, strict=True)])
        return rows[:-1], rows[-1]


def profile(text: str, most: int = MOST_SEGMENTS) -> Profile:
    """Build a text's profile from at most `most` evenly spaced segments."""
    text = " ".join(cleaned(text, "plain").replace("_", "").split())  # plain text marks italics with _
    pairs = max(1, round(len(text) / WINDOW / 2))
    windows = spans(text, max(len(text) / pairs / 2, 1))
    cut = np.array_split(np.arange(len(windows)), max(1, round(len(windows) / WINDOWS_PER_SEGMENT)))
    segments = evenly_spaced(cut, most)
    chosen = [text[slice(*windows[at])] for segment in segments for at in segment]
    sizes, size = np.array([len(segment) for segment in segments]), len(chosen)
    shares = np.r_[np.repeat(1 / sizes, sizes), np.resize([1, -1], size) / size]
    shares *= WINDOW * len(windows) / max(len(text), 1)  # a short text's windows are not quite that long
    rows = csr_matrix(
        (shares.astype(np.float32), np.tile(np.arange(size), 2), np.r_[0, sizes.cumsum(), 2 * size])
    )
    rates = []
    for grams in GRAMS:
        counts, vocabulary = count(chosen, grams)
        order, table = vocabulary.keys.argsort(), rows @ counts.power(0.5)
        means = np.asarray(table[:-1].mean(0)).ravel()
        rates.append(Rates(vocabulary.keys[order], csc_matrix(table)[:, order], means[order]))
    return Profile(tuple(rates), max(sum(map(len, chosen)), 1) / SEGMENT)


def author_profiles(texts: Iterable[str], authors: int) -> list[Profile]:
    """Profile one author's works. The more `authors` the lineup has, the less is read of each.

    A text shorter than two windows is joined to the next.
    """
    works = [""]
    for text in texts:
        if len(works[-1]) >= 2 * WINDOW:
            works.append("")
        works[-1] += f"{text}\n"
    if works[1:] and len(works[-1]) < 2 * WINDOW:
        works[-2:] = ["".join(works[-2:])]
    works = evenly_spaced(works, MOST_WORKS)
    segments = int(np.clip(ALL_SEGMENTS // authors, *AUTHOR_SEGMENTS)) // len(works)
    return [profile(work, min(segments, MOST_SEGMENTS)) for work in works]
