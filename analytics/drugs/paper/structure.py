"""Chunks, clauses, and the five syntactic groups of candidate pairs (sections II.A.1 and 2)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from ....graph.records.drugs import Sentence
from ..candidates import Candidate, find_candidates
from ..cues import TRIGGERS
from ..features import blinded_lemmas
from ..syntax import DRUG, Parse

BLINDS = {"A": "ARG", "B": "ARG", "A2": "DRUG1", "B2": "DRUG2", DRUG: "DRUG3"}
GROUPS = ("subject", "object", "clause", "clause_2", "np")
_CONNECTORS = """because since until when whenever while if unless although though whereas but however
    therefore thus that which who so ; :"""
CONNECTORS = frozenset(_CONNECTORS.split())
# Each part-of-speech tag becomes one letter, so that a regular expression can find the chunks: F is a finite
# verb, v another verb, r an adverb, t "to", n part of a noun phrase, and c a conjunction or a comma.
LETTERS = {
    "MD": "F",
    "VBZ": "F",
    "VBP": "F",
    "VBD": "F",
    "VB": "v",
    "VBN": "v",
    "VBG": "v",
    "RB": "r",
    "TO": "t",
}
LETTERS |= dict.fromkeys(
    ("DT", "JJ", "JJR", "JJS", "NN", "NNS", "NNP", "NNPS", "CD", "HYPH", "PRP$", "POS"), "n"
)
LETTERS |= {"CC": "c", ",": "c"}
CHUNK = re.compile(r"r*F(?:[rt]*[Fv])*|n+(?:c+n+)*|.")


@dataclass(frozen=True, slots=True)
class Clause:
    subject: range
    verb: range
    object: range


@dataclass(frozen=True)
class Structure:
    """The shallow syntax of a blinded sentence."""

    parse: Parse

    @cached_property
    def chunks(self) -> list[range]:
        """The chunk of each token."""
        spans = (range(*match.span()) for match in CHUNK.finditer(self._letters))
        return [span for span in spans for _ in span]

    @cached_property
    def clauses(self) -> list[Clause]:
        """One for each finite verb chunk. A later subject starts at a connector or a comma."""
        verbs = [
            chunk for chunk in dict.fromkeys(self.chunks) if "F" in self._letters[chunk.start : chunk.stop]
        ]
        starts = [0]
        for before, verb in pairwise(verbs):
            gap = range(before.stop, verb.start)
            joints = [at for at in gap if self.parse.words[at] in CONNECTORS]
            joints = joints or [at for at in gap if self._letters[at] == "c"]
            starts.append(joints[-1] if joints else verb.start)
        ends = [*starts[1:], len(self.parse.words)]
        return [
            Clause(range(start, verb.start), verb, range(verb.stop, end))
            for start, verb, end in zip(starts, verbs, ends, strict=False)
        ]

    def clause(self, token: int) -> Clause:
        """A sentence without a verb is one subject phrase."""
        size = len(self.parse.words)
        alone = Clause(range(size), range(size, size), range(size, size))
        return next((clause for clause in self.clauses if token < clause.object.stop), alone)

    def phrase(self, token: int) -> range:
        clause = self.clause(token)
        return clause.subject if token in clause.subject else clause.object

    def group(self, a: int, b: int) -> str | None:
        """None for a pair that more than two verb chunks separate."""
        if not self.clauses:
            return "np"
        apart = sum(a < clause.verb.start < b for clause in self.clauses)
        if apart:
            return {1: "clause", 2: "clause_2"}.get(apart)
        return "subject" if a in self.clause(a).subject else "object"

    @cached_property
    def _letters(self) -> str:
        letters = [LETTERS.get(tag, "o") for tag in self.parse.tags]
        # The tagger often takes "increased" for a participle where the parser sees the main verb.
        root = self.parse.ancestry(0)[-1]
        return "".join("F" if at == root and letter == "v" else letter for at, letter in enumerate(letters))


@dataclass(frozen=True, slots=True)
class Pair:
    """A candidate that passed the filters. Its two drugs are tokens `a` and `b`."""

    candidate: Candidate
    structure: Structure
    a: int
    b: int
    group: str

    def blinded(self) -> list[str]:
        """The lemmas, with ARG for the pair and DRUGi for the others.

        The pair's own names are drugs 1 and 2, and any other is 3: higher numbers only make features rare.
        """
        return [BLINDS.get(lemma, lemma) for lemma in blinded_lemmas(self.candidate)]


def find_pairs(sentences: Sequence[Sentence]) -> Iterator[Pair]:
    """The pairs that pass the filters: two drugs, a trigger word, and at most two verb chunks between."""
    for _, together in groupby(find_candidates(sentences), lambda candidate: candidate.number):
        candidates = list(together)
        parse = candidates[0].parsed.parse
        structure = Structure(parse)
        for candidate in () if TRIGGERS.isdisjoint(parse.lemmas) else candidates:
            a, b = parse.slots[candidate.first], parse.slots[candidate.second]
            if group := structure.group(a, b):
                yield Pair(candidate, structure, a, b, group)
