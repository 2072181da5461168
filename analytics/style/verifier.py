"""Whether a text is by one of a lineup's authors, or by a stranger.

Being the nearest of a few authors is no evidence. So a small neural network weighs the features from
`Lineup.signs`, such as how far an author's own works lie from each other. tools/fit_verifier.py fits it.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import softmax

WEIGHTS = Path(__file__).parent / "data" / "verifier.json"
SHORTEST = 400  # characters; the verifier was fitted to no shorter text
LONG = 3  # a text of at least this many segments gets the thresholds for long texts
DIFFERENT = 0.1  # an author is ruled out if their score falls below this share of the prior

Array = np.ndarray


@dataclass(frozen=True, slots=True)
class Verifier:
    """The network has one hidden layer, and a direct weight for each sign; the first of each is its bias.

    `same` has the scores that few strangers reach: a row for short texts and one for long ones, and a column
    for each number of authors in `lineups`. `fitted_to` has the ids of the authors that it has seen.
    """

    hidden: Array
    output: Array
    direct: Array
    lineups: Array
    same: Array
    fitted_to: Array

    def log_ratios(self, signs: Array) -> Array:
        """For each author, the log of how much likelier the signs are for their text than a stranger's."""
        rows = np.column_stack([np.ones(len(signs)), signs])
        return np.maximum(rows @ self.hidden, 0) @ self.output + rows @ self.direct

    def scores(self, signs: Array) -> Array:
        """Each author's probability, if half of all texts are by strangers. The rest is the strangers'."""
        return softmax(np.append(self.log_ratios(signs), np.log(len(signs))))[:-1]

    def stranger_log_odds(self, signs: Array) -> float:
        return float(np.log(len(signs)) - np.logaddexp.reduce(self.log_ratios(signs)))

    def verdict(self, score: float, authors: int, size: float) -> str:
        """`size` is the questioned text's, in segments."""
        if score >= np.interp(np.log(authors), np.log(self.lineups), self.same[int(size >= LONG)]):
            return "same"
        return "different" if score < DIFFERENT * prior_score(authors) else "undecided"


def prior_score(authors: int) -> float:
    """An author's score before the text is read."""
    return 0.5 / authors


@cache
def shipped_verifier() -> Verifier:
    return Verifier(**{name: np.array(value) for name, value in json.loads(WEIGHTS.read_bytes()).items()})
