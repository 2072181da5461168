"""The words and names of a text that the knowledge bases may know."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..text.language import load_spacy
from ..text.stop_words import stop_words
from .lexicon import Lexicon, Sense, word_key

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

PARTS_OF_SPEECH = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
LONGEST_NAME = 8  # tokens
NOUN_SHARE = 0.25  # a search takes a word for a noun if more than this share of its uses are
ARTICLES = ("a", "an", "the")
LIST_ITEM = re.compile(r"[^,;\s](?:[^,;\n]*[^,;\s])?")
SHORTEST_LIST = 3
QUERY_WORD = re.compile(r"\w+(?:[-.]\w+|['’](?!s\b)\w+)*")
PIPELINE = ("tok2vec", "tagger", "attribute_ruler", "lemmatizer", "senter")

# Whether a key is known beyond WordNet, given whether it is written as a name.
Known = Callable[[str, bool], bool]


@dataclass(frozen=True, slots=True)
class Mention:
    """`key` is the base form. `pos` is None in a list of words. `tokens` counts within its sentence."""

    text: str
    key: str
    senses: tuple[Sense, ...]
    pos: str | None = None
    capitalised: bool = False
    proper: bool = False
    start: int = 0
    end: int = 0
    sentence: int = 0
    tokens: tuple[int, int] = (0, 1)
    is_sense: bool = False  # whether it was given as a synset's key


@dataclass(frozen=True, slots=True)
class Passage:
    sentences: list[list[str]]
    mentions: list[Mention]


def parse(text: str) -> Doc:
    return load_spacy(PIPELINE)(text)


def read_word_list(words: Sequence[str], lexicon: Lexicon) -> Passage:
    """A list of words, each of which may be any part of speech. A synset's key names that one sense."""
    mentions: dict[str, Mention] = {}
    for word in map(str.strip, words):
        if (synset := lexicon.positions.get(word.lower())) is not None:
            name = lexicon.names[synset]
            sense = Sense(synset, lexicon.pos(synset), 1, 0, name)
            mentions.setdefault(word.lower(), Mention(name, word_key(name), (sense,), is_sense=True))
        elif key := word_key(word):
            forms = [(form, pos) for pos in "nvar" for form in lexicon.base_forms(key, pos)]
            senses = _distinct(sense for form, pos in forms for sense in lexicon.senses(form, pos))
            base = lexicon.singular(key)
            mentions.setdefault(base, Mention(word, base, senses, capitalised=word[0].isupper()))
    tokens = [token for mention in mentions.values() for token in (mention.text, ",")][:-1]
    return Passage(
        [tokens],
        [replace(mention, tokens=(2 * at, 2 * at + 1)) for at, mention in enumerate(mentions.values())],
    )


def read_typed_list(text: str, lexicon: Lexicon) -> Passage | None:
    """A text that is only words and compounds with commas between them, which a tagger would misread."""
    items = list(LIST_ITEM.finditer(text.rstrip().removesuffix(".")))
    places = {item[0]: item.span() for item in reversed(items)}
    if len(items) < SHORTEST_LIST or any(
        " " in x and lexicon.singular(word_key(x)) not in lexicon for x in places
    ):
        return None
    passage = read_word_list([item[0] for item in items], lexicon)
    if any(mention.is_sense for mention in passage.mentions):
        return None
    mentions = [replace(x, start=places[x.text][0], end=places[x.text][1]) for x in passage.mentions]
    return Passage(passage.sentences, mentions)


def read_query(text: str, lexicon: Lexicon, known: Known) -> Passage:
    """The nouns and names of a search, the longest first. It needs no tagger, which takes seconds to load."""
    words, mentions, at = QUERY_WORD.findall(text), [], 0
    while at < len(words):
        ends = range(min(at + LONGEST_NAME, len(words)), at, -1)
        mention = next((found for end in ends if (found := _noun(words, at, end, lexicon, known))), None)
        mentions += [mention] if mention else []
        at = mention.tokens[1] if mention else at + 1
    return Passage([words], mentions)


def _noun(words: Sequence[str], at: int, end: int, lexicon: Lexicon, known: Known) -> Mention | None:
    """A word is a noun if WordNet's texts often have it as one, or if it stands alone after an article."""
    text, stop = " ".join(words[at:end]), stop_words()
    key, is_name = word_key(text), words[at][0].isupper() and not words[end - 1][0].islower()
    senses = {
        pos: _distinct(sense for form in lexicon.base_forms(key, pos) for sense in lexicon.senses(form, pos))
        for pos in "nvar"
    }
    uses = {pos: sum(sense.seen + 1 for sense in own) for pos, own in senses.items()}
    if (
        at
        and words[at - 1].lower() in ARTICLES
        and all(word.lower() in stop for word in words[end : end + 1])
    ):
        is_noun = uses["n"] > 0
    elif words[at].lower() in stop or words[end - 1].lower() in stop:
        return None
    else:
        is_noun = uses["n"] > NOUN_SHARE * sum(uses.values())
    if is_noun or (not any(uses.values()) and known(key, is_name)):
        return Mention(
            text, lexicon.singular(key), senses["n"], "n", text[0].isupper(), is_name, tokens=(at, end)
        )
    return None


def read_passage(doc: Doc, lexicon: Lexicon, known: Known) -> Passage:
    """Content words, with the longest name or compound taken first."""
    sentences, mentions = [], []
    for number, sentence in enumerate(doc.sents):
        sentences.append([token.text for token in sentence])
        at = 0
        while at < len(sentence):
            span, key, pos = _phrase(sentence, at, lexicon, known) or _word(sentence, at, lexicon)
            if pos:
                capitalised = span.text[0].isupper()
                proper = capitalised and any(token.pos_ == "PROPN" for token in span)
                senses = _distinct(
                    sense
                    for form in (key, *lexicon.base_forms(word_key(span.text), pos)[:1])
                    for sense in lexicon.senses(form, pos)
                )
                place = span.start_char, span.end_char, number, (at, at + len(span))
                mentions.append(Mention(span.text, key, senses, pos, capitalised, proper, *place))
            at += len(span)
    return Passage(sentences, mentions)


def _distinct(senses: Iterator[Sense]) -> tuple[Sense, ...]:
    found: dict[int, Sense] = {}
    for sense in senses:
        found.setdefault(sense.synset, sense)
    return tuple(found.values())


def _phrase(sentence: Span, at: int, lexicon: Lexicon, known: Known) -> tuple[Span, str, str] | None:
    first = sentence[at]
    if first.is_punct or first.is_space:
        return None
    for end in range(min(at + LONGEST_NAME, len(sentence)), at + 1, -1):
        span, last = sentence[at:end], sentence[end - 1]
        if last.is_space or (last.is_punct and last.text != ")"):
            continue
        key = word_key(span.text)
        named = first.text[0].isupper() and not last.text[0].islower() and not all(t.is_stop for t in span)
        nominal = _is_nominal(first, last)
        if named or nominal:
            for form in (key, lexicon.singular(key)):
                if lexicon.senses(form, "n"):
                    return span, lexicon.singular(form), "n"
            compound = nominal and all(token.pos_ in ("NOUN", "PROPN") for token in span)
            if (named and known(key, True)) or (compound and known(key, False)):
                return span, key, "n"
        if first.pos_ == "VERB" and len(span) == 2 and last.tag_ == "RP":
            if lexicon.senses(verb := word_key(f"{first.lemma_} {last.text}"), "v"):
                return span, verb, "v"
        elif len(span) == 3 and sentence[at + 1].text == "-" and lexicon.senses(key, "a"):
            return span, key, "a"
    return None


def _is_nominal(first: Token, last: Token) -> bool:
    opens = first.pos_ in ("NOUN", "PROPN", "ADJ", "NUM") or first.tag_ in ("VBG", "VBN")
    return opens and last.pos_ in ("NOUN", "PROPN")


def _word(sentence: Span, at: int, lexicon: Lexicon) -> tuple[Span, str, str | None]:
    """The part of speech is None for a function word. The tagger's slips, common in titles, are mended."""
    token, span = sentence[at], sentence[at : at + 1]
    pos, written, lemma = PARTS_OF_SPEECH.get(token.pos_), word_key(token.text), word_key(token.lemma_)
    if pos is None or not any(map(str.isalpha, written)) or (token.is_stop and pos == "r"):
        return span, written, None
    if pos != "n" and lexicon.senses(lemma, pos):
        return span, lemma, pos
    for part in dict.fromkeys([pos, *"nva"]):
        if forms := lexicon.base_forms(written, part):
            return span, lexicon.singular(written) if part == "n" else forms[0], part
    return span, lemma, pos
