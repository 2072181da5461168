"""A novel as tokens, with its quotations found and its narration parsed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ...graph.batches import batched
from ..text.language import load_spacy
from .english import ABBREVIATED
from .quotations import Quotation, find_quotations, paragraphs_of

NARRATION = -1
STOPS = frozenset(".?!…")

_LETTER = r"[^\W\d_]"
_CLITIC = rf"(?:n['’]t|['’](?:s|ll|d|ve|re|m))(?!{_LETTER})"
_TOKEN = re.compile(
    rf"(?:{'|'.join(sorted(title.capitalize() for title in ABBREVIATED))}|(?!I)[A-Z])\.(?= )"
    rf"|{_CLITIC}|(?:(?!{_CLITIC})(?:{_LETTER}|(?<={_LETTER})['’-](?={_LETTER})))+|\d+|--+|[—–.?!…,;:()]"
)
_PARSED_AT_ONCE = 400  # tokens, so that a paragraph without an end takes no more memory than others
_SUBJECTS = ("nsubj", "nsubjpass")


@dataclass(frozen=True)
class Tokens:
    """A text's tokens, as parallel lists and arrays. Quotation marks are not tokens.

    `quotation` is the number of the quotation that holds a token, or NARRATION. Only narration is parsed, so
    only its tokens have a `tag` (the Penn Treebank part of speech), a `role` (the dependency label) and a
    `head` (the token that they depend on).
    """

    text: str
    quotations: list[Quotation]
    words: list[str]
    lower: list[str]
    start: np.ndarray
    end: np.ndarray
    chapter: np.ndarray
    paragraph: np.ndarray
    sentence: np.ndarray
    quotation: np.ndarray
    tag: list[str]
    role: list[str]
    head: list[int]

    def __len__(self) -> int:
        return len(self.words)

    def beside(self, token: int, by: int) -> str:
        """The word `by` tokens later, in lower case, or "" if it is outside this paragraph or quotation."""
        other = token + by
        if not 0 <= other < len(self) or self.quotation[other] != self.quotation[token]:
            return ""
        return self.lower[other] if self.paragraph[other] == self.paragraph[token] else ""

    def is_subject(self, token: int) -> bool:
        return self.role[token] in _SUBJECTS


def read_tokens(text: str, chapters: Sequence[int] = ()) -> Tokens:
    """`chapters` has the offset at which each starts."""
    paragraphs = paragraphs_of(text)
    quotations = find_quotations(text, paragraphs, chapters)
    # The dash that opens a speech is a quotation mark.
    dashes = {paragraphs[each.paragraph][0] for each in quotations}
    matches = [
        each for each in _TOKEN.finditer(text) if each[0][0] not in "-—–" or each.start() not in dashes
    ]
    words = [each[0].replace("’", "'") for each in matches]
    start, end = np.array([each.span() for each in matches], int).reshape(-1, 2).T
    paragraph = np.searchsorted([first for first, _ in paragraphs], start, "right")
    edges = np.searchsorted([at for each in quotations for at in (each.start, each.end)], start, "right")
    quotation = np.where(edges % 2, edges // 2, NARRATION)
    is_stop = np.array([word in STOPS for word in words], bool)
    opens = (np.roll(is_stop, 1) & ~is_stop) | (np.roll(paragraph, 1) != paragraph)
    tokens = Tokens(
        text=text,
        quotations=quotations,
        words=words,
        lower=[word.lower() for word in words],
        start=start,
        end=end,
        chapter=np.searchsorted(chapters, start, "right"),
        paragraph=paragraph,
        sentence=np.cumsum(opens | (np.roll(quotation, 1) != quotation)),
        quotation=quotation,
        tag=[""] * len(words),
        role=[""] * len(words),
        head=[-1] * len(words),
    )
    _parse(tokens)
    return tokens


def _parse(tokens: Tokens) -> None:
    from spacy.tokens import Doc

    nlp = load_spacy(("tok2vec", "tagger", "parser"))
    pieces = list(_narration(tokens))
    docs = (Doc(nlp.vocab, words=[word for word, _ in piece]) for piece in pieces)
    for piece, doc in zip(pieces, nlp.pipe(docs, batch_size=64), strict=True):
        for (_, at), parsed in zip(piece, doc, strict=True):
            if at >= 0:
                tokens.tag[at], tokens.role[at] = parsed.tag_, parsed.dep_
                tokens.head[at] = piece[parsed.head.i][1]


def _narration(tokens: Tokens) -> Iterator[Sequence[tuple[str, int]]]:
    """Each paragraph's words with their numbers. A short stand-in for each quotation saves parsing it."""
    paragraph, quotation = tokens.paragraph.tolist(), tokens.quotation.tolist()
    for _, own in groupby(range(len(tokens)), paragraph.__getitem__):
        words: list[tuple[str, int]] = []
        for number, run in groupby(own, quotation.__getitem__):
            numbers = list(run)
            if number == NARRATION:
                words += [(tokens.words[at], at) for at in numbers]
            else:
                stop = "." if tokens.words[numbers[-1]] == "." else ","
                words += [(word, -1) for word in ('"', "Yes", stop, '"')]
        if any(at >= 0 for _, at in words):
            yield from batched(words, _PARSED_AT_ONCE)
