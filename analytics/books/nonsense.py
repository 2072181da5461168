"""Keeps nonsense queries from getting answers in a search by meaning.

The encoder gives any string of letters a vector, and some plot is always nearest to it.
"""

import random
import string
from collections.abc import Callable

import numpy as np

from ..text.encoder import MINILM, load_encoder
from ..text.stop_words import stop_words
from .plots import PlotModel
from .words import WORD

PROBES = 40
# Standard deviations above the best score of the average probe. See benchmarks/search_nonsense.py.
MARGIN = 4.0


def is_mostly_words(text: str, model: PlotModel) -> bool:
    """Whether at least half of the words, stop words aside, occur in MiniLM's vocabulary or in the plots."""
    rank = load_encoder(MINILM).word_rank
    words = [word for word in WORD.findall(text.lower()) if len(word) > 2 and word not in stop_words()]
    known = sum(rank(word) < rank("") or bool(model.description_terms(word).any()) for word in words)
    return bool(words) and 2 * known >= len(words)


def nonsense_level(scores: Callable[[str], np.ndarray]) -> float:
    """The score that made-up words do not reach. It depends on the encoder, and rises with more works."""
    best = [scores(text).max() for text in made_up_texts(PROBES, 0)]
    return float(np.mean(best) + MARGIN * np.std(best))


def made_up_texts(count: int, seed: int) -> list[str]:
    """Each has up to three words. Every other text is pronounceable, and the rest are random letters."""
    chance, consonants = random.Random(seed), "bcdfghjklmnpqrstvwxz"

    def word(pronounceable: bool) -> str:
        letters = (consonants, "aeiou", consonants) if pronounceable else (string.ascii_lowercase,) * 3
        return "".join(map(chance.choice, letters * chance.randint(2, 3)))

    return [" ".join(word(at % 2 == 0) for _ in range(chance.randint(1, 3))) for at in range(count)]
