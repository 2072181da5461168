"""Features for the name recognizer: of a token, to find names, and of a name, to classify its kind."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..text.language import load_spacy
from .names import name_key

TOKEN = re.compile(r"[^\W_]+|\S")
LONGEST_NAME = 7  # tokens that a look-up spans
STOPS = frozenset({",", ";", ":", "and", "or", "of", "with", "the", "in", "to", "is", "was"})
JOINTS = frozenset({",", "(", "and", "or", "-", "/"})

# A compound's code, as in KRM-1648, or a systematic name, as in 1,3-difluoroacetone.
CHEMICAL = re.compile(
    r"(?P<code>\b[A-Z]{1,4}[a-z]?[- ]?\d{3,7}[A-Z]?\b)|(?P<systematic>\b\d(?:,\d)*-[a-z]{5,}\S*\w)"
)
PLACES_SEEN = 4  # of one name in one document

_LABORATORY = """rat rats mice mouse vitro cell cells animal animals kg receptor receptors microm mm
    neurons induced injection pretreatment dogs rabbits pigs acid protein activity exposure toxicity"""
_CLINIC = "patient patients volunteers subjects clinical therapy should caution concomitant tablets dosage"
LABORATORY, CLINIC = frozenset(_LABORATORY.split()), frozenset(_CLINIC.split())
# Insulin is a drug where it is given, and not where it is secreted.
USES = {
    "dosed": re.compile(r"\W{1,3}(?:at )?\d[\d.,/ -]*(?:[mnu]|micro|mu)?(?:g|m|mol)\b", re.I),
    "given": re.compile(r"\W(?:induced|treat|pretreat|administ|inject|infus|therapy|dos[ea])", re.I),
    "bodily": re.compile(
        r"\W(?:receptor|secretion|release|channel|synthesis|uptake|content|gene|kinase)", re.I
    ),
}
GIVEN_BEFORE = re.compile(r"(?:(?:effects?|doses?|administration|injections?) of|treat\w+ with) $", re.I)

Span = tuple[int, int]
Tokens = Sequence[re.Match[str]]
Lookup = Callable[[str], Sequence[str]]


def tokenize(text: str) -> list[re.Match[str]]:
    return list(TOKEN.finditer(text))


def covered(tokens: Tokens, span: Span) -> str:
    return tokens[0].string[tokens[span[0]].start() : tokens[span[1] - 1].end()]


@lru_cache(maxsize=100_000)
def shape(word: str) -> str:
    marked = re.sub(r"\d", "0", re.sub(r"[a-z]", "a", re.sub(r"[A-Z]", "A", word)))
    return re.sub(r"(.)\1\1+", r"\1\1", marked)


class DocumentContext:
    """Whether a document speaks of the laboratory or the clinic, and how it uses each word anywhere."""

    def __init__(self, sentences: Sequence[Tokens]) -> None:
        counts = Counter(token[0].lower() for tokens in sentences for token in tokens)
        self.words = counts.keys() & (LABORATORY | CLINIC)
        self.laboratory = min(3, len(self.words & LABORATORY) // 2)
        self.clinic = min(2, len(self.words & CLINIC))
        self.uses: dict[str, set[str]] = defaultdict(set)
        title = {token[0].lower() for tokens in sentences[:1] for token in tokens}
        self.standing = {word: f"{min(count, 4)} {word in title}" for word, count in counts.items()}
        for token in (token for tokens in sentences for token in tokens if token[0][0].isalpha()):
            word, text = token[0].lower(), token.string
            self.uses[word].update(use for use, after in USES.items() if after.match(text, token.end()))
            if GIVEN_BEFORE.search(text, max(0, token.start() - 20), token.start()):
                self.uses[word].add("applied")


class _Word(NamedTuple):
    """A word's features for its own token, for the next one and for the one before."""

    own: list[str]
    for_next: list[str]
    for_previous: list[str]
    shape: str
    sort: str


class NameFeatures:
    """`clusters` has a row for each of spaCy's word vectors: its coarse and its fine cluster."""

    def __init__(self, clusters: np.ndarray) -> None:
        self._clusters = clusters
        self._vocabulary = load_spacy().vocab
        self._word = lru_cache(maxsize=100_000)(self._describe)

    def tokens(self, tokens: Tokens, lookup: Lookup, context: DocumentContext) -> list[list[str]]:
        """`lookup` tells which sources know a name's key, and as what."""
        words = [token[0] for token in tokens]
        described = [self._word(word) for word in words]
        lower = ["^", "^", *(word.lower() for word in words), "$", "$"]
        known = _known(tokens, lookup)
        text = tokens[0].string if tokens else ""
        chemical = [(*found.span(), found.lastgroup) for found in CHEMICAL.finditer(text)]
        rows = []
        for at, (token, word) in enumerate(zip(tokens, described, strict=True)):
            earlier, previous, own, following, later = lower[at : at + 5]
            last = at + 1 == len(tokens)
            glued = (
                at > 0 and tokens[at - 1].end() == token.start(),
                not last and tokens[at + 1].start() == token.end(),
            )
            row = [*word.own, *known[at], f"glue {glued[0]} {glued[1]} {word.shape}"]
            row += [f"-2 {earlier}", f"+2 {later}", f"-1 0 {previous} {own}", f"0 +1 {own} {following}"]
            if at:
                row += [*described[at - 1].for_next, *("-1" + mark for mark in known[at - 1])]
            else:
                row.append(f"first {word.shape}")
            if not last:
                row += [*described[at + 1].for_previous, *("+1" + mark for mark in known[at + 1])]
            if at > 1 and previous in JOINTS:
                row += [f"after {previous} {mark}" for mark in known[at - 2]]
            if at + 2 < len(tokens) and following in JOINTS:
                row += [f"before {following} {mark}" for mark in known[at + 2]]
            row += [f"used {use} {bool(known[at])}" for use in sorted(context.uses.get(own, ()))]
            row += [f"{mark} in clinic {context.clinic > 0}" for mark in known[at]]
            if not known[at] and len(token[0]) > 1:
                row.append(f"topic {context.standing[own]} {word.sort}")
            row += [f"{mark} {word.shape}" for start, end, mark in chemical if start <= token.start() < end]
            rows.append(row)
        return rows

    def name(
        self, places: Sequence[tuple[Tokens, Span]], lookup: Lookup, context: DocumentContext
    ) -> set[str]:
        """The features of a name. One that training never saw also gets features of its document."""
        row = {
            feature for tokens, span in places[:PLACES_SEEN] for feature in self._place(tokens, span, lookup)
        }
        sources = lookup(name_key(covered(*places[0])))
        if not any(source.startswith("seen") for source in sources):
            row |= {f"document {word}" for word in context.words}
            row |= {f"laboratory {context.laboratory}", f"clinic {context.clinic}"}
            row |= {f"setting {context.laboratory} {context.clinic} {bool(sources)}"}
            row |= {f"only {source} {x}" for source in sources or ["new"] for x in ("", context.clinic > 0)}
        return row

    def _place(self, tokens: Tokens, span: Span, lookup: Lookup) -> set[str]:
        name, (start, end) = covered(tokens, span), span
        lower = f"^{name.lower()}$"
        sources = lookup(name_key(name))
        row = {f"gram {lower[at : at + size]}" for size in (3, 4) for at in range(len(lower) - size + 1)}
        row |= {f"known {source}" for source in sources} | {f"known all {sorted(sources)}"}
        row |= {f"known as {source} {shape(name[:3])}" for source in sources or ["nothing"]}
        row |= {f"shape {shape(name)} {start == 0}", f"tokens {end - start}", f"end {lower[-2:]}"}
        row |= {f"last {feature}" for feature in self._word(tokens[end - 1][0]).own}
        for token in tokens[start:end]:
            row |= {*self._word(token[0]).own, *(f"part {source}" for source in lookup(name_key(token[0])))}
        row |= {f"before {token[0].lower()}" for token in tokens[max(0, start - 2) : start]}
        row |= {f"after {token[0].lower()}" for token in tokens[end : end + 2]}
        return row | {f"near {token[0].lower()}" for token in tokens if not sources and len(token[0]) > 2}

    def _describe(self, word: str) -> _Word:
        lower, outline = word.lower(), shape(word)
        key = self._vocabulary.strings[lower]
        row = self._vocabulary.vectors.key2row.get(key)
        coarse, fine = ("none", "none") if row is None else self._clusters[row]
        brief = [f"w {lower}", f"shape {outline}", f"coarse {coarse}", f"end {lower[-3:]}"]
        own = [
            *brief,
            f"fine {fine}",
            f"row {row}",
            f"length {min(len(word), 12) // 2} {outline} {row is None}",
        ]
        if len(lower) > 3:
            own += [f"end {lower[-size:]}" for size in (2, 4, 5)]
            own += [f"start {lower[:size]}" for size in (3, 4)]
            own += [f"gram {lower[at : at + 4]}" for at in range(1, len(lower) - 4)]
        return _Word(
            own,
            ["-1" + feature for feature in brief],
            ["+1" + feature for feature in brief],
            outline,
            f"{coarse} {word.isupper()}",
        )


def _known(tokens: Tokens, lookup: Lookup) -> list[list[str]]:
    """For each token, its place in the longest name that each source knows there."""
    marks: list[dict[str, str]] = [{} for _ in tokens]
    for start, first in enumerate(tokens):
        if not first[0].isalnum() or first[0] in STOPS:
            continue
        keys, key = [], ""
        for end in range(start, min(len(tokens), start + LONGEST_NAME)):
            word = tokens[end][0]
            if word in STOPS:
                break
            if word.isalnum():
                key += name_key(word)
                keys.append((end, key))
        for end, key in reversed(keys):
            for source in lookup(key):
                if source not in marks[start]:
                    for at in range(start, end + 1):
                        marks[at][source] = (
                            "S" if start == end else "B" if at == start else "E" if at == end else "I"
                        )
    return [[f"{place} {source}" for source, place in mark.items()] for mark in marks]
