"""A plot's words, with its names told apart: shared names find a series, not a similar plot."""

import math
import re
from collections import Counter
from collections.abc import Callable, Container

from ..text.stop_words import stop_words

WORD = re.compile(r"[^\W\d_]{2,}")
CAPITAL = r"[A-ZÀ-Þ][\w’'-]*"
MID_SENTENCE = re.compile(rf"(?<=[a-z,;] ){CAPITAL}")
CAPITALS = re.compile(rf"\b{CAPITAL}(?: {CAPITAL})* ?")
POSSESSIVE = re.compile(r"['’]s$")
COMMONEST_RANK = 33  # a word this frequent tells nothing


def ordinary_case(text: str) -> str:
    """A text In Title Case or IN CAPITALS would seem to be all names."""
    words = WORD.findall(text[:1000])
    return text.lower() if sum(word[0].islower() for word in words) < len(words) / 4 else text


def names_in(text: str) -> Counter[str]:
    """How often `text` capitalises each word in the middle of a sentence."""
    return Counter(POSSESSIVE.sub("", word) for word in MID_SENTENCE.findall(text))


def without_names(text: str, names: Container[str]) -> str:
    """`text` less each run of capitalised words that holds one of `names`."""

    def replace(run: re.Match[str]) -> str:
        words = run[0].split()
        if not any(POSSESSIVE.sub("", word) in names for word in words):
            return run[0]
        return "".join(f"{word} " for word in words if word not in names and word.lower() in stop_words())

    return CAPITALS.sub(replace, text)


def keywords(text: str, rank: Callable[[str], int], most: int) -> list[str]:
    """The most telling common words from all of `text`, in the order of their first use."""
    stop = stop_words()
    counts = Counter(
        word for word in WORD.findall(text) if len(word) > 2 and word.islower() and word not in stop
    )
    worth = {
        word: (1 + math.log(n)) * math.log(1 + rank(word) / COMMONEST_RANK) for word, n in counts.items()
    }
    best = set(sorted(worth, key=lambda word: -worth[word])[:most])
    return [word for word in counts if word in best]
