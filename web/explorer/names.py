"""An index of names, which finds them by the starts of their words."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from ...graph.derived import Arrays, from_json_array, json_array

EXACT, OPENING, WORDS, FURTHER_WORDS = range(4)
UNSPACED = "\u2e80"  # from here on lie the scripts of East Asia, which put no space between words


def name_arrays(spellings: Iterable[tuple[str, str, str]]) -> Arrays:
    """The arrays of a `NameIndex`. Give the spellings in the order in which ties should be ranked.

    Each is a node's id, a name, and further words to find it by, such as a work's author. The name and the
    words are in lookup form.
    """
    ids, lines = [], []
    for id, name, further in spellings:
        ids.append(id)
        lines.append(f" {name} | {further} ".replace("\n", " "))
    return {"ids": json_array(ids), "lines": json_array(lines)}


class NameIndex:
    """All names as one text, a line each. A scan of it takes milliseconds, and meets the best ones first."""

    def __init__(self, arrays: Arrays) -> None:
        lines: list[str] = from_json_array(arrays["lines"])
        self._ids: list[str] = from_json_array(arrays["ids"])
        self._text = "\n" + "\n".join(lines)
        self._starts = np.cumsum([0, *(len(line) + 1 for line in lines)])

    def find(self, form: str, k: int) -> dict[str, int]:
        """Up to `k` ids, each with how well its name fits: EXACT, OPENING, WORDS or FURTHER_WORDS."""
        words = [word if word[0] >= UNSPACED else f" {word}" for word in set(form.split())]
        if not words:
            return {}
        fitting = chain(
            ((row, EXACT) for row in self._rows(f"\n {form} |")),
            ((row, OPENING) for row in self._rows(f"\n {form}")),
            self._by_words(words, k),
        )
        found: dict[str, int] = {}
        for row, fit in fitting:
            found.setdefault(self._ids[row], fit)
            if len(found) == k:
                break
        return found

    def _by_words(self, words: list[str], k: int) -> Iterator[tuple[int, int]]:
        further: list[tuple[int, int]] = []
        rarest = min(sorted(words, key=len)[-3:], key=self._text.count)
        for row in self._rows(rarest):
            line = self._text[self._starts[row] : self._starts[row + 1]]
            if all(word in line.partition("|")[0] for word in words):
                yield row, WORDS
            elif len(further) < k and all(word in line for word in words):
                further.append((row, FURTHER_WORDS))
        yield from further

    def _rows(self, part: str) -> Iterator[int]:
        at = self._text.find(part)
        while at >= 0:
            row = int(self._starts.searchsorted(at, "right")) - 1
            yield row
            at = self._text.find(part, self._starts[row + 1])
