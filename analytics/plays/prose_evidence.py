"""What a novel says of each pair of characters. Narration tells much of love that dialogue does not.

In the wording of a feature, `{a}` is the character who is asked about and `{b}` the candidate.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, permutations, product

import numpy as np

from ..characters.english import ABBREVIATED, KIN, LOVE, MARRIAGE, TITLES
from ..characters.results import Prose, Said
from .features import genders_differ
from .model import Features
from .prose import as_character
from .results import Line

MOST_CANDIDATES = 200  # the most mentioned characters
WORDINGS = {
    "gender": "their genders differ",
    "together": "they are often mentioned together",
    "love_together": "words of love are said of the two, or by one to the other",
    "finale": "they are together at the end",
    "same_name": "they share a surname",
    "called_kin": "one calls the other a relative",
    "love_rate": "much of what is said of the two is of love or marriage",
    "large_part": "{b} has a large part",
}
_FINALE = 0.1  # of the text
_NOT_A_TITLE = "".join(rf"(?<!\b{title.capitalize()})" for title in sorted(ABBREVIATED))
_SENTENCE_END = re.compile(rf"(?:{_NOT_A_TITLE}\.|[?!])[_\"'’”)]*\s+(?![a-z])|\n\s*\n")
_WORD = re.compile(r"[a-z]+")
_CALLED = re.compile(rf"(?:^|[,!] )(?:my |dear(?:est)? )*(?:{'|'.join(sorted(KIN))})[,.!?;]")
_LONGEST_LINE = 400
_LINES = 2

Pair = tuple[int, int]


class NovelEvidence:
    """The sentences about each pair of characters, grouped by the feature that counts them."""

    def __init__(self, id: str, prose: Prose, sample: bool = False) -> None:
        self._id, self._prose, self._sample = id, prose, sample
        self._roles = prose.cast[:MOST_CANDIDATES]
        self.cast = [as_character(role) for role in self._roles]
        self._number = {role.key: at for at, role in enumerate(self._roles)}
        text, self._starts = prose.work.text, [said.start for said in prose.speeches]
        edges = {at for said in prose.speeches for at in (said.start, said.end)}
        self._cuts = sorted({0, len(text), *edges, *(each.end() for each in _SENTENCE_END.finditer(text))})
        self._sentences: dict[str, dict[Pair, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._named: dict[int, set[int]] = defaultdict(set)
        mentioned: dict[int, set[int]] = defaultdict(set)
        for who, role in enumerate(self._roles):
            for start, _, is_name in role.mentions:
                mentioned[sentence := bisect(self._cuts, start) - 1].add(who)
                self._named[sentence].update([who] if is_name or role.narrator else [])
        for sentence in range(len(self._cuts) - 1):
            self._read(sentence, mentioned[sentence])
        self.features = self._features() if self.cast else {}

    def _features(self) -> Features:
        size = np.array([len(role.mentions) for role in self._roles], float)
        female = np.array([{"female": 1, "male": 0, None: 0.5}[role.gender] for role in self._roles])
        surnames = [_surnames((role.name, *role.aliases)) for role in self._roles]
        together = self.counts("together") + 30
        counted = ("together", "love_together", "finale")
        return {
            **{name: _closeness(self.counts(name)) for name in counted},
            "gender": genders_differ(female),
            "same_name": np.array([[bool(a & b) for b in surnames] for a in surnames], float),
            "called_kin": np.minimum(10 * self.counts("called_kin") / (self.counts("turns") + 30), 1),
            "love_rate": np.sqrt(
                (self.counts("love_together") + self.counts("marriage_together")) / together
            ),
            "large_part": np.tile(np.log((size + 1) / (size.max() + 1)), (len(size), 1)),
        }

    def counts(self, name: str) -> np.ndarray:
        """The number of sentences for each pair, whichever of the two comes first."""
        counts = np.zeros((len(self.cast), len(self.cast)))
        for (a, b), own in self._sentences[name].items():
            counts[a, b] = len(own)
        return counts + counts.T

    def wording(self, name: str, a: int, b: int) -> str:
        return WORDINGS[name].format(a=self.cast[a].name, b=self.cast[b].name)

    def is_quotable(self, name: str) -> bool:
        return name in self._sentences

    def lines(self, name: str, a: int, b: int) -> list[Line]:
        """Sentences that name both come first, since a pronoun may have been misread; then the plainest."""
        found = self._sentences.get(name, {})

        def rank(sentence: int) -> tuple[int, int, bool, int]:
            start, end = self._cuts[sentence : sentence + 2]
            words = _WORD.findall(self._prose.work.text[start:end].lower())
            named = self._named[sentence]
            return (
                -len(named & {a, b}) + len(named - {a, b}),
                not 6 <= len(words) <= 50,
                not {"love", "loved", "marry"} & {*words},
                -start,
            )

        return [
            self._line(each)
            for each in sorted({*found.get((a, b), ()), *found.get((b, a), ())}, key=rank)[:_LINES]
        ]

    def _read(self, sentence: int, mentioned: set[int]) -> None:
        start, end = self._cuts[sentence : sentence + 2]
        said = self._speech_at(start)
        if not said and len(mentioned) < 2:
            return
        text = self._prose.work.text[start:end].lower()
        words = set(_WORD.findall(text))
        if said:
            speakers, hearers = (
                {self._number[key] for key, _ in x if key in self._number}
                for x in (said.speakers, said.addressees)
            )
            talking = list(product(speakers, hearers))
            self._note("turns", talking if start == said.start else (), sentence)
            self._note("called_kin", talking if _CALLED.search(text) else (), sentence)
            if (
                "you" in words
                and words & {"i", "me"}
                and words & (LOVE | MARRIAGE)
                and not mentioned - hearers
            ):
                self._note("love_together", talking, sentence)
            if mentioned - hearers:  # "I" and "you" are mentions too
                mentioned = (
                    mentioned
                    | (speakers if words & {"i", "me"} else set())
                    | (hearers if "you" in words else set())
                )
        pairs = [(a, b) for a, b in permutations(sorted(mentioned)[:6], 2) if a < b]
        for name, holds in (
            ("together", True),
            ("love_together", bool(words & LOVE)),
            ("marriage_together", bool(words & MARRIAGE)),
            ("finale", start > (1 - _FINALE) * self._cuts[-1]),
        ):
            self._note(name, pairs if holds else (), sentence)

    def _note(self, name: str, pairs: Iterable[Pair], sentence: int) -> None:
        for a, b in pairs:
            if a != b:
                self._sentences[name][a, b].append(sentence)

    def _speech_at(self, offset: int) -> Said | None:
        at = bisect(self._starts, offset) - 1
        return self._prose.speeches[at] if at >= 0 and offset < self._prose.speeches[at].end else None

    def _line(self, sentence: int) -> Line:
        start, end = self._cuts[sentence : sentence + 2]
        work, said = self._prose.work, self._speech_at(start)
        whole = work.text[start:end]
        start += len(whole) - len(whole.lstrip(" \n\"'”’"))
        text = work.text[start:end].rstrip(' \n"“‘')[:_LONGEST_LINE]
        names = {role.key: role.name for role in self._prose.cast}
        speaker = (", ".join(names[key] for key, _ in said.speakers) or "somebody") if said else "narration"
        node, offset = (f"speech:{self._id}#{said.position}", said.start) if said else (self._id, 0)
        where = work.where(start) or "the text"
        return Line(speaker, text, where, node, start - offset, start - offset + len(text), self._sample)


def _closeness(counts: np.ndarray) -> np.ndarray:
    """The geometric mean of the shares that each of the two has in the other's sentences."""
    totals = counts.sum(axis=1) + 10
    return np.sqrt(counts / np.sqrt(np.outer(totals, totals)))


def _surnames(names: Iterable[str]) -> set[str]:
    """The last words of the full and titled names, except those that also stand first in one."""
    split = [name.lower().replace(".", "").split() for name in names]
    given = {a for words in split for a, _ in pairwise(words) if a not in TITLES}
    return {words[-1] for words in split if len(words) > 1 and words[0] != "the"} - given
