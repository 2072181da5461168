"""The words and the lines that stand behind each feature of a pair in a play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ...graph.records.plays import Character, Play
from .analogies import Couples, nearest_couple
from .counts import PlayCounts
from .features import FEATURES
from .model import Features
from .patterns import Pattern
from .results import Line
from .stored import StoredSpeech
from .vectors import CastVectors

LINES = 2
_LONGEST_LINE = 300
# These features of the paper count no sentences, so their lines are quoted from a related pattern.
_QUOTED_PATTERNS: Mapping[str, Pattern] = {
    "word_similarity": Pattern("speaker", "any", "named"),
    "cooccurrence": Pattern("speaker", "any", "hearer"),
}


@dataclass(frozen=True)
class PlayEvidence:
    id: str
    play: Play
    counts: PlayCounts
    features: Features
    vectors: CastVectors | None
    couples: Couples
    sample: bool

    @property
    def cast(self) -> Sequence[Character]:
        return self.counts.dialogue.cast

    def wording(self, name: str, a: int, b: int) -> str:
        wording, couple = FEATURES[name].wording, ""
        if "{couple}" in wording and self.vectors:
            couple = nearest_couple(name, self.id, self.vectors, self.couples, a, b).names
        return wording.format(a=self.cast[a].name, b=self.cast[b].name, couple=couple)

    def is_quotable(self, name: str) -> bool:
        return FEATURES[name].pattern is not None

    def lines(self, name: str, a: int, b: int) -> list[Line]:
        if not (pattern := FEATURES[name].pattern or _QUOTED_PATTERNS.get(name)):
            return []
        ways = {
            "a": [(a, b)],
            "b": [(b, a)],
            "both": [(a, b), (b, a)],
            "from_b": [(b, None)],
            "to_b": [(None, b)],
        }[FEATURES[name].direction]
        found = [self.counts.sentences.matching(pattern, *way) for way in ways]
        sentences = list(dict.fromkeys(each[n] for n in range(LINES) for each in found if n < len(each)))
        return [self._line(sentence) for sentence in sentences[:LINES]]

    def _line(self, sentence: int) -> Line:
        dialogue = self.counts.dialogue
        position, start, end = dialogue.quote(sentence)
        speech, end = dialogue.speeches[position], min(end, start + _LONGEST_LINE)
        assert isinstance(speech, StoredSpeech)
        return Line(
            speaker=", ".join(c.name for c in dialogue.cast if c.key in speech.speakers),
            text=speech.text[start:end],
            scene=self._scene_names[dialogue.adjacency.scene_of[position]],
            speech=speech.id,
            start=start,
            end=end,
            sample=self.sample,
        )

    @cached_property
    def _scene_names(self) -> list[str]:
        return [scene.name for scene in self.play.scenes()]
