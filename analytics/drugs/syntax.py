"""Parses sentences whose drug names are blinded, each stretch of names standing as one noun."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, cast

from ..text.language import load_spacy

if TYPE_CHECKING:
    from spacy.pipeline import Lemmatizer

COMPONENTS = ("tok2vec", "tagger", "parser", "lemmatizer")
INFLECTED = {"NNS": "NOUN", "NNPS": "NOUN"} | dict.fromkeys(("VBD", "VBG", "VBN", "VBP", "VBZ"), "VERB")
STAND_IN = "aspirin"  # the parser has met this one, and reads it as a noun wherever it stands
DRUG = "DRUG"


@dataclass(frozen=True, slots=True)
class Parse:
    """One tree. `words` are in lower case with each number as 0; `slots` are the tokens that are `DRUG`."""

    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    heads: tuple[int, ...]
    relations: tuple[str, ...]
    slots: tuple[int, ...]

    def ancestry(self, token: int) -> list[int]:
        """The token, its head, and so on up to the root."""
        chain = [token]
        while self.heads[chain[-1]] != chain[-1]:
            chain.append(self.heads[chain[-1]])
        return chain


def between(text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    """The pieces of `text` before, between and after the spans, which are in order and may overlap."""
    pieces, reached = [], 0
    for start, end in spans:
        pieces.append(text[reached:start])
        reached = max(reached, end)
    return [*pieces, text[reached:]]


def parse_blinded(sentences: Iterable[Sequence[str]]) -> Iterator[Parse]:
    """Parses sentences that are given as the pieces of text around their drugs."""
    from spacy.tokens import Doc

    nlp = load_spacy(COMPONENTS)

    def blinded() -> Iterator[tuple[Doc, list[int]]]:
        for pieces in sentences:
            words: list[str] = []
            slots: list[int] = []
            for piece in pieces:
                words += [token.text for token in nlp.tokenizer(" ".join(piece.split()))]
                slots.append(len(words))
                words.append(STAND_IN)
            starts: list[bool | int | None] = [at == 0 for at in range(len(words) - 1)]
            yield Doc(nlp.vocab, words[:-1], sent_starts=starts), slots[:-1]

    for doc, slots in nlp.pipe(blinded(), as_tuples=True, batch_size=64, disable=["lemmatizer"]):
        words = ["0" if token.like_num else token.lower_ for token in doc]
        tags = [token.tag_ for token in doc]
        for slot in slots:
            words[slot], tags[slot] = DRUG, "NN"
        yield Parse(
            tuple(words),
            tuple(map(_lemma, words, tags)),
            tuple(tags),
            tuple(token.head.i for token in doc),
            tuple(token.dep_ for token in doc),
            tuple(slots),
        )


@lru_cache(maxsize=100_000)
def _lemma(word: str, tag: str) -> str:
    """The lemma by spaCy's rules, cached so that they run once for each word and tag."""
    from spacy.tokens import Doc

    part = INFLECTED.get(tag)
    if part is None:
        return word
    nlp = load_spacy(COMPONENTS)
    return cast("Lemmatizer", nlp.get_pipe("lemmatizer")).rule_lemmatize(
        Doc(nlp.vocab, [word], pos=[part])[0]
    )[0]
