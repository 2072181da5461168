"""What counts as right in the evaluation."""

import re
from collections.abc import Iterable
from functools import cache

from .lexicon import FUNCTION_WORDS, TAXONOMY_DEPTH, Lexicon, word_key, words_in

FILLERS = frozenset({"type", "kind", "article", "part", "member", "unit"})

_WORD = re.compile(r"[^\W\d_]{3,}")


def names_category(lexicon: Lexicon, label: str, category: str) -> bool:
    """Whether all the label's words are in the category's name, and one is more than "type" or "part"."""
    label_words, category_words = (
        {lexicon.singular(word) for word in words_in(text)} - FUNCTION_WORDS for text in (label, category)
    )
    return bool(label_words - FILLERS) and label_words <= category_words


def own_words(lexicon: Lexicon, text: str) -> set[str]:
    """The baseline: a text's words of three letters or more, without stop words."""
    from spacy.lang.en.stop_words import STOP_WORDS

    return tag_forms(lexicon, (word for word in _WORD.findall(text.lower()) if word not in STOP_WORDS))


def tag_forms(lexicon: Lexicon, tags: Iterable[str]) -> set[str]:
    """Tags in lower case, singular, and run together as Flickr's and Delicious's are."""
    return {lexicon.singular(word_key(tag)).replace(" ", "") for tag in tags}


def jaccard(first: set[str], second: set[str]) -> float:
    return len(first & second) / len(first | second) if first or second else 0.0


class PathSimilarity:
    """The paper's 2 * deep_max - len(C1, C2), between the closest noun senses of two words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._above = cache(self._ancestors)

    def __call__(self, first: str, second: str) -> int | None:
        one, other = self._above(first), self._above(second)
        lengths = [one[synset] + other[synset] for synset in one.keys() & other.keys()]
        return 2 * TAXONOMY_DEPTH - min(lengths) if lengths else None

    def _ancestors(self, key: str) -> dict[int, int]:
        found: dict[int, int] = {}
        for sense in self._lexicon.senses(key, "n"):
            for synset, distance in self._lexicon.ancestors(sense.synset).items():
                found[synset] = min(distance, found.get(synset, distance))
        return found
