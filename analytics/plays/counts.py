"""The counts and traits of one play that its features are made of."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from scipy.special import expit

from .dialogue import Dialogue, tokens_of
from .gender import gender_odds
from .lexicon import BIT
from .patterns import Pattern, SentenceIndex

# A stated gender adds these log-odds to the evidence of the text. It is not taken as certain, because French
# cast lists are often wrong.
_STATED_GENDER_ODDS = 2.5
# Added to the denominators, so that one sentence does not make a share or a rate of 1.
_SHARE_PRIOR, RATE_PRIOR = 2, 20

TALK = Pattern("speaker", "any", "hearer")


def share(matrix: np.ndarray) -> np.ndarray:
    """The square root of each count's share of its row."""
    return np.sqrt(matrix / (matrix.sum(axis=1, keepdims=True) + _SHARE_PRIOR))


class PlayCounts:
    """Counts over one play's dialogue. A matrix has a row and a column for each speaker."""

    def __init__(self, dialogue: Dialogue, gender_weights: Mapping[str, float]) -> None:
        self.dialogue, self.adjacency = dialogue, dialogue.adjacency
        self.sentences = SentenceIndex(dialogue)
        self._gender_weights = gender_weights
        self.count = self.sentences.count

    @cached_property
    def talk(self) -> np.ndarray:
        return self.count(TALK)

    @cached_property
    def size_of_part(self) -> np.ndarray:
        lengths = np.bincount(self.dialogue.speech, minlength=len(self.dialogue.speeches))
        return np.log1p(self.adjacency.speaks.T @ lengths)

    @cached_property
    def female(self) -> np.ndarray:
        return np.array([{"female": 1.0, "male": 0.0, None: 0.5}[c.gender] for c in self.dialogue.cast])

    @cached_property
    def female_by_text(self) -> np.ndarray:
        stated = np.array([character.gender_method == "given" for character in self.dialogue.cast])
        odds = gender_odds(self.dialogue, self._gender_weights)
        return expit(odds + stated * (2 * self.female - 1) * _STATED_GENDER_ODDS)

    @cached_property
    def titled(self) -> np.ndarray:
        classes = self.dialogue.lexicon.classes
        names = (tokens_of(character.name) for character in self.dialogue.cast)
        return np.array([any(classes(word) & BIT["deference"] for word in name) for name in names], float)

    @cached_property
    def group(self) -> np.ndarray:
        return np.array([character.group for character in self.dialogue.cast], float)

    def says(self, words: str, axis: int = 1) -> np.ndarray:
        """How much of each speaker's talk holds such words; with axis 0, of the talk to each speaker."""
        said = self.count(Pattern("speaker", words, "hearer"))
        return np.sqrt(said.sum(axis) / (self.talk.sum(axis) + RATE_PRIOR))

    def hears(self, words: str) -> np.ndarray:
        return self.says(words, 0)

    def finale(self) -> np.ndarray:
        last = self.adjacency.present[self.adjacency.scene_of[-1]]
        return np.outer(last, last)

    def same_name(self) -> np.ndarray:
        bearers: dict[str, list[int]] = {}
        for index, character in enumerate(self.dialogue.cast):
            for word in tokens_of(character.name):
                if len(word) > 2 and not self.dialogue.lexicon.classes(word):
                    bearers.setdefault(word, []).append(index)
        same = np.zeros_like(self.talk)
        for indices in bearers.values():
            same[np.ix_(indices, indices)] = 1
        return same

    def same_parent(self, *, of_one_child: bool = False) -> np.ndarray:
        """Children of one parent, or parents of one child, going by what they call each other."""
        calls = self.count(Pattern("speaker", "called_parent", "hearer"))
        child_of = share(calls + self.count(Pattern("speaker", "called_child", "hearer")).T)
        return child_of.T @ child_of if of_one_child else child_of @ child_of.T
