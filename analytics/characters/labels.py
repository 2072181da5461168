"""Aligns a novel's gold labels with the turns and names that were found in its text."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ...graph.records.characters import GoldQuotation, LabelledNovel
from .cast import Person
from .english import BEFORE_ADDRESS
from .mentions import Mentions
from .names import Form, form_of
from .usage import Reading, Usage

_AGREEMENT = 0.7  # of a name's speech tags, for them to say whose name it is


class Labelled:
    """A novel with its gold labels. Each gold character is identified by its main name."""

    def __init__(self, novel: LabelledNovel, reading: Reading) -> None:
        self.novel = novel
        self.reading = reading
        self._bearers: dict[Form, set[str]] = defaultdict(set)
        for character in novel.cast:
            for name in character.names:
                self._bearers[_form(name)].add(character.name)

    @cached_property
    def turn_of(self) -> list[int | None]:
        """For each gold quotation, the turn that holds the middle of its longest part."""
        found = self.reading.tokens.quotations
        turns = [number for number, turn in enumerate(self.reading.turns) for _ in turn.quotations]
        edges = [at for each in found for at in (each.start, each.end)]
        middles = [
            sum(max(each.spans, key=lambda span: span[1] - span[0], default=(-1, -1))) // 2
            for each in self.novel.quotations
        ]
        return [turns[at // 2] if at % 2 else None for at in np.searchsorted(edges, middles, "right")]

    @cached_property
    def gold_turns(self) -> list[GoldQuotation | None]:
        gold = dict(zip(self.turn_of, self.novel.quotations, strict=True))
        return [gold.get(turn) for turn in range(len(self.reading.turns))]

    def bearers(self, usage: Usage) -> set[str]:
        """The characters of whom the gold cast lists this name."""
        words = list(usage.form.words)
        return self._bearers.get(form_of(words) if usage.form.described else usage.form, set())

    def identity(self, usage: Usage) -> str | None:
        """Whose name it is. The speakers of its tags come first, since the cast lists some people twice."""
        listed = self.bearers(usage)
        if usage.form.described and len(usage.tags) > 1:
            return self._speaker_of(usage.tags)
        return self._speaker_of(usage.tags) or (min(listed) if len(listed) == 1 else None)

    def identities(self, mentions: Mentions) -> list[str | None]:
        """Who each character of a found cast is."""
        who_at = dict(zip(mentions.last.tolist(), mentions.who.tolist(), strict=True))
        tokens, own = self.reading.tokens, defaultdict(list)
        for number, turn in enumerate(self.reading.turns):
            if turn.tag in who_at and tokens.lower[turn.tag] == "i":
                own[who_at[turn.tag]].append(number)
        return [
            self._speaker_of(own[who]) or next(filter(None, map(self.identity, person.usages)), None)
            for who, person in enumerate(mentions.cast)
        ]

    def gold_cast(self) -> list[Person]:
        """The gold characters with their listed names, as far as the text has them."""
        usages = defaultdict(list)
        for usage in self.reading.usages:
            if self.bearers(usage) and (name := self.identity(usage)):
                usages[name].append(usage)
        return [Person(own) for own in usages.values()]

    def _speaker_of(self, turns: Iterable[int]) -> str | None:
        speakers = Counter(gold.speaker for turn in turns if (gold := self.gold_turns[turn]))
        return next(
            (name for name, n in speakers.items() if n > 1 and n >= _AGREEMENT * speakers.total()), None
        )


def _form(name: str) -> Form:
    words = name.lower().split()
    while len(words) > 1 and (words[0] in BEFORE_ADDRESS or words[0] == "the"):
        words.pop(0)
    return form_of(words)
