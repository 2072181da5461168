"""Candidate interactions for both methods: each pair of drug lists in a sentence, with its parse."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from ...graph.records.drugs import INTERACTION_TYPES, InteractionType, Sentence
from .lists import DrugList, find_lists
from .names import name_key
from .syntax import Parse, between, parse_blinded

ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")  # doses and cross-references, which derail the parser
# Two lists are a candidate only up to this many lists apart, which keeps the work linear. The farthest
# interaction in the training set spans 12.
FARTHEST = 16


@dataclass(frozen=True, slots=True)
class ParsedSentence:
    """A sentence with its lists, the names in each, and a parse in which each list is one token."""

    sentence: Sentence
    lists: tuple[DrugList, ...]
    names: tuple[frozenset[str], ...]
    parse: Parse


@dataclass(frozen=True, slots=True)
class Candidate:
    """Lists `first` and `second` of the sentence at position `number`."""

    number: int
    parsed: ParsedSentence
    first: int
    second: int

    def pairs(self) -> list[tuple[int, int]]:
        """The pairs of mentions that it decides. A drug does not interact with itself."""
        mentions, lists = self.parsed.sentence.mentions, self.parsed.lists
        pairs = product(lists[self.first].members, lists[self.second].members)
        return [(a, b) for a, b in pairs if name_key(mentions[a].name) != name_key(mentions[b].name)]

    def label(self) -> InteractionType | None:
        """The commonest annotated type, if at least half of the pairs are annotated as interacting."""
        stated = {frozenset((s.first, s.second)): s.type for s in self.parsed.sentence.statements}
        pairs = self.pairs()
        types = [stated[pair] for pair in map(frozenset, pairs) if pair in stated]
        return max(INTERACTION_TYPES, key=types.count) if 2 * len(types) >= len(pairs) else None


def find_candidates(sentences: Sequence[Sentence]) -> Iterator[Candidate]:
    """Only sentences with two lists and two different names are parsed."""
    listed = [
        (number, sentence, lists)
        for number, sentence in enumerate(sentences)
        if len({name_key(m.name) for m in sentence.mentions}) > 1 and len(lists := find_lists(sentence)) > 1
    ]
    parses = parse_blinded(
        [ASIDE.sub(" ", piece) for piece in between(sentence.text, [(x.start, x.end) for x in lists])]
        for _, sentence, lists in listed
    )
    for (number, sentence, lists), parse in zip(listed, parses, strict=True):
        names = tuple(frozenset(name_key(sentence.mentions[i].name) for i in x.members) for x in lists)
        parsed = ParsedSentence(sentence, tuple(lists), names, parse)
        for first in range(len(lists)):
            for second in range(first + 1, min(len(lists), first + FARTHEST + 1)):
                if len(names[first] | names[second]) > 1:
                    yield Candidate(number, parsed, first, second)
