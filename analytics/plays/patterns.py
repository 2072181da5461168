"""Counts of who says what to or about whom, each traceable to the sentences that it counts."""

from dataclasses import dataclass

import numpy as np

from .dialogue import NOBODY, Dialogue

# A sentence that names more characters than this is a roll call; the rest are passed over.
_NAMES_A_SENTENCE = 3
_QUOTABLE_WORDS = 14

# The sentence, the first and the second character of each event, and the weight of one.
_Events = tuple[np.ndarray, np.ndarray, np.ndarray, float]


@dataclass(frozen=True, slots=True)
class Pattern:
    """Sentences that hold a class of `words`, and in which two characters take given parts.

    `first` and `second` are each one of speaker, hearer, named, absent, called and just_named.
    """

    first: str
    words: str
    second: str


class SentenceIndex:
    """For each sentence: who has which part in it, and which classes of words it holds."""

    def __init__(self, dialogue: Dialogue) -> None:
        self.size = len(dialogue.cast)
        self._dialogue = dialogue
        self._count = int(dialogue.sentence[-1]) + 1 if len(dialogue.sentence) else 0
        speech = dialogue.speech[np.searchsorted(dialogue.sentence, np.arange(self._count))]
        speaker, addressees = dialogue.speaker[speech, None], dialogue.addressees[speech]
        named = self._names(~dialogue.is_vocative)
        on_stage = dialogue.adjacency.present[dialogue.adjacency.scene_of[speech, None], named] > 0
        recent = np.where((np.roll(speech, 1) == speech)[:, None], np.roll(named, 1, axis=0), NOBODY)
        # Each part is a table of speakers' numbers, and the weight of one cell.
        self._parts = {
            "speaker": (speaker, 1.0),
            "hearer": (addressees, 0.5),
            "named": (named, 1.0),
            "absent": (np.where(on_stage, NOBODY, named), 1.0),
            "called": (self._names(dialogue.is_vocative), 1.0),
            "just_named": (recent, 1.0),
        }
        self._words: dict[str, np.ndarray] = {}
        self._found: dict[Pattern, _Events] = {}

    def count(self, pattern: Pattern) -> np.ndarray:
        """Speakers by speakers: the first in the rows, the second in the columns."""
        _, first, second, weight = self._events(pattern)
        counts = np.bincount(first * self.size + second, minlength=self.size**2)
        return (weight * counts).astype(np.float32).reshape(self.size, self.size)

    def matching(self, pattern: Pattern, first: int | None, second: int | None) -> list[int]:
        """The sentences behind one cell of `count`, best to quote first. None matches any character."""
        sentence, firsts, seconds, _ = self._events(pattern)
        chosen = ((firsts == first) | (first is None)) & ((seconds == second) | (second is None))
        found, sureness = np.unique(sentence[chosen], return_counts=True)
        awkward = np.abs(self.words("any")[found] - _QUOTABLE_WORDS)
        return found[np.lexsort((awkward, -np.minimum(self.words("ardent")[found], 2), -sureness))].tolist()

    def words(self, kind: str) -> np.ndarray:
        """How many words of a class each sentence has. `called_` or `my_` before the class narrows it."""
        if kind not in self._words:
            dialogue = self._dialogue
            if kind == "any":
                mask = dialogue.is_word
            elif kind == "ardent":
                mask = dialogue.has("love", "marriage")
            elif kind.startswith("called_"):
                mask = dialogue.has(kind.removeprefix("called_")) & dialogue.is_vocative
            elif kind.startswith("my_"):
                mask = dialogue.has(kind.removeprefix("my_")) & dialogue.shifted(dialogue.has("my"), 1, False)
            else:
                mask = dialogue.has(kind)
            self._words[kind] = np.bincount(dialogue.sentence[mask], minlength=self._count)
        return self._words[kind]

    def _events(self, pattern: Pattern) -> _Events:
        if pattern not in self._found:
            self._found[pattern] = self._find(pattern)
        return self._found[pattern]

    def _find(self, pattern: Pattern) -> _Events:
        (firsts, first_weight), (seconds, second_weight) = (
            self._parts[pattern.first],
            self._parts[pattern.second],
        )
        rows = np.flatnonzero(self.words(pattern.words))
        first, second = firsts[rows, :, None], seconds[rows, None, :]
        at, i, j = np.nonzero((first != NOBODY) & (second != NOBODY) & (first != second))
        return rows[at], first[at, i, 0], second[at, 0, j], first_weight * second_weight

    def _names(self, among: np.ndarray) -> np.ndarray:
        dialogue = self._dialogue
        mask = among & (dialogue.named != NOBODY)
        pairs = np.unique(dialogue.sentence[mask].astype(np.int64) * self.size + dialogue.named[mask])
        sentence, who = np.divmod(pairs, max(self.size, 1))
        place = np.arange(len(pairs)) - np.searchsorted(sentence, sentence)
        kept = place < _NAMES_A_SENTENCE
        table = np.full((self._count, _NAMES_A_SENTENCE), NOBODY)
        table[sentence[kept], place[kept]] = who[kept]
        return table
