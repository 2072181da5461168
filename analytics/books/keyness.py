"""The words that tell a whole novel or play from others, which stand for it where a summary would.

Most of a novel is narration that any novel has, such as "said" and "looked". So each stem's rate is
compared with its usual one, by log-likelihood keyness. Capitalised words are left out, and so are all names.
"""

import math
from collections import Counter
from functools import cache

from ..text.encoder import MINILM, load_encoder
from ..text.stemming import stems
from ..text.stop_words import stop_words
from .tables import bundled_table
from .words import WORD, ordinary_case

MOST_WORDS = 250
MOST_REPEATS = 12  # of the strongest word; tf-idf takes the logarithm
ZIPF = 0.04  # by Zipf's law, the word of rank r is about this share of today's English, divided by r


def key_words(text: str, dialogue: bool) -> list[str]:
    """The work's most distinctive words, best first. The higher its keyness, the more a word is repeated."""
    counts, spellings, total = stem_counts(text)
    rank, keyness = load_encoder(MINILM).word_rank, {}
    for stem, count in counts.items():
        in_prose, in_plays = _usual_rates().get(stem, (0, 0))
        # The table knows old novels and plays, and the encoder's vocabulary today's English.
        ratio = count / total / max(in_prose, in_plays * dialogue, ZIPF / rank(spellings[stem]))
        if ratio > 1:
            keyness[spellings[stem]] = count * (math.log(ratio) - 1 + 1 / ratio)
    best = sorted(keyness, key=lambda word: -keyness[word])[:MOST_WORDS]
    return [
        word
        for word in best
        for _ in range(math.ceil(MOST_REPEATS * math.sqrt(keyness[word] / keyness[best[0]])))
    ]


def stem_counts(text: str) -> tuple[Counter[str], dict[str, str], int]:
    """How often each stem is written in lower case, and its commonest word; and the number of all words."""
    words = Counter(WORD.findall(ordinary_case(text)))
    common = [w for w, _ in words.most_common() if len(w) > 2 and w.islower() and w not in stop_words()]
    counts, spellings = Counter[str](), {}
    for word, stem in zip(common, stems(common), strict=True):
        counts[stem] += words[word]
        spellings.setdefault(stem, word)
    return counts, spellings, words.total()


@cache
def _usual_rates() -> dict[str, tuple[float, float]]:
    """From the table that tools/word_rates.py makes."""
    rows = bundled_table("word_rates.tsv")
    return {row["stem"]: (int(row["in_novels"]) / 1e6, int(row["in_plays"]) / 1e6) for row in rows}
