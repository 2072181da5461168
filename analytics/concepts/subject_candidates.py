"""The nouns of a text that may be its subjects, each with the evidence that the fitted model weighs."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from ..text.encoder import MINILM, load_encoder
from ..text.language import load_spacy
from .knowledge import Knowledge
from .lexicon import Lexicon, Sense, word_key
from .mentions import PIPELINE, Mention, read_passage
from .network import COMMONSENSE, ENCYCLOPEDIC, ENTITIES, TERMS

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

# These three bound the cost of a text: each sense needs its gloss embedded, and each mention its sentence.
MAX_CANDIDATES = 24
MAX_SENSES = 6
MENTIONS_PER_NOUN = 3
MIN_LETTERS = 3  # WordNet's shorter nouns are letters, symbols and abbreviations
MAX_FREQUENCY = 2000  # a count in WordNet's tagged texts, at which a noun tells nothing
# The older pronouns and auxiliaries, which spaCy's stop words lack and its tagger takes for nouns.
ARCHAIC_FUNCTION_WORDS = frozenset(
    "thou thee thy thine thyself ye hath hast doth dost wilt shalt wert tis twas ere oft nay aye yea".split()
)
PLACE_LABELS = ("GPE", "LOC")  # of spaCy's entities
NOT_PEOPLE = (*PLACE_LABELS, "FAC", "EVENT", "ORG")

Features = dict[str, float]


@dataclass(frozen=True, slots=True)
class Candidate:
    """A noun, and the nodes that it may mean: its synsets, or else one term or entity.

    `sense_features` and `glosses` have a row for each node. `context` is the vector of the noun's sentences.
    """

    mention: Mention
    count: int
    nodes: list[int]
    features: Features
    sense_features: list[Features]
    glosses: np.ndarray
    context: np.ndarray


@dataclass(frozen=True, slots=True)
class _Noun:
    mentions: list[Mention]
    spans: list[Span]
    senses: list[Sense]
    nodes: list[int]


def read_candidates(
    knowledge: Knowledge, title: str, text: str, mask: int, only: Collection[str] | None = None
) -> list[Candidate]:
    """The most salient nouns of a title and its text or, with `only`, the nouns that have those keys."""
    nlp = load_spacy((*PIPELINE, "ner"))
    doc = nlp.make_doc(f"{title}.\n{text}")
    body = next((token for token in doc if token.idx > len(title) + 1), None)
    if body is not None:
        body.is_sent_start = True
    doc = nlp(doc)
    passage = read_passage(
        doc, knowledge.lexicon, lambda key, named: bool(_terms_and_entity(knowledge, key, mask))
    )
    groups: dict[str, list[Mention]] = defaultdict(list)
    for mention in passage.mentions:
        wanted = mention.pos == "n" and (only is None or mention.key in only)
        if wanted and not any(map(_is_function_word, (mention.key, word_key(mention.text)))):
            groups[mention.key].append(mention)
    nouns = [noun for group in groups.values() if (noun := _noun(knowledge, doc, group, len(title), mask))]
    nouns = [noun for noun in nouns if not _is_character(_usage(knowledge, noun, len(title)))]
    if only is None:
        nouns = sorted(nouns, key=lambda noun: -_salience(knowledge, noun))[:MAX_CANDIDATES]
    if not nouns:
        return []

    knowledge.gloss_vectors([sense.synset for noun in nouns for sense in noun.senses])
    words = cache(lambda sentence: load_encoder(MINILM).words(passage.sentences[sentence]))
    sentences = dict.fromkeys(mention.sentence for noun in nouns for mention in _sample(noun))
    topic = _direction([_direction(words(sentence)) for sentence in sentences])
    keys = {mention.key for mention in passage.mentions}
    candidates = []
    for noun in nouns:
        mention = _sample(noun)[0]
        (alone,) = knowledge.text_vectors([mention.key])
        context = _direction([_direction(words(each.sentence)) for each in _sample(noun)])
        glosses = knowledge.gloss_vectors([sense.synset for sense in noun.senses]) if noun.senses else [alone]
        views = {"topic": topic, "sentence": context, "alone": alone, "in context": _in_context(noun, words)}
        features = _usage(knowledge, noun, len(title)) | {
            "likeness to the topic": float(alone @ topic),
            "likeness to itself in context": float(alone @ views["in context"]),
        }
        senses = [
            {f"gloss, {name}": float(gloss @ view) for name, view in views.items()} for gloss in glosses
        ]
        for row, sense in zip(senses, noun.senses, strict=False):
            row |= _sense(knowledge, sense, features["lower case"], keys - {mention.key})
        candidates.append(
            Candidate(mention, len(noun.mentions), noun.nodes, features, senses, np.array(glosses), context)
        )
    return candidates


def may_be_subject(knowledge: Knowledge, mask: int, key: str) -> bool:
    """Whether a knowledge base has this word, and it is more often a noun than not."""
    lexicon = knowledge.lexicon
    if key in lexicon and (not lexicon.senses(key, "n") or _share_as_noun(lexicon, key) < 0.5):
        return False
    return (key in lexicon or bool(_terms_and_entity(knowledge, key, mask))) and not _is_function_word(key)


def _share_as_noun(lexicon: Lexicon, key: str) -> float:
    """By WordNet's counts, in which "saw" is also a form of the verb "see"."""
    as_noun = sum(sense.seen for sense in lexicon.senses(key, "n"))
    forms = {key, *lexicon.base_forms(key, "v")}
    return (as_noun + 1) / (sum(map(lexicon.frequency, forms)) + 1)


def _is_function_word(key: str) -> bool:
    from spacy.lang.en.stop_words import STOP_WORDS

    return sum(map(str.isalpha, key)) < MIN_LETTERS or key in STOP_WORDS or key in ARCHAIC_FUNCTION_WORDS


def _noun(knowledge: Knowledge, doc: Doc, mentions: list[Mention], title: int, mask: int) -> _Noun | None:
    """None for a word that names a person, or that no knowledge base has."""
    spans = [doc.char_span(each.start, each.end, alignment_mode="expand") or doc[:1] for each in mentions]
    if all(each.capitalised for each in mentions):
        labels = {span[0].ent_type_ for each, span in zip(mentions, spans, strict=True) if each.start > title}
        if "PERSON" in labels and labels.isdisjoint(NOT_PEOPLE):
            return None
        if not mentions[0].senses and (" " not in mentions[0].key or labels.isdisjoint(NOT_PEOPLE)):
            return None  # one word is too little to tell that a name is a certain entity's
    elif uses := [at for at, each in enumerate(mentions) if not each.proper or each.start < title]:
        # Beside "rose" the flower, "Rose" is somebody else.
        mentions, spans = [mentions[at] for at in uses], [spans[at] for at in uses]
    if mentions[0].senses:
        senses = [sense for sense in mentions[0].senses if not _is_person(knowledge, sense)][:MAX_SENSES]
        return _Noun(mentions, spans, senses, [sense.synset for sense in senses]) if senses else None
    named = all(each.capitalised for each in mentions)
    nodes = [
        node
        for node in _terms_and_entity(knowledge, mentions[0].key, mask)
        if named or knowledge.network.general[node]
    ]
    return _Noun(mentions, spans, [], nodes[:1]) if nodes else None


def _is_character(usage: Features) -> bool:
    """Whether it is a name that the text uses as a person's, whatever town or thing has that name too."""
    common = any(usage[name] for name in ("lower case", "plural", "compound", "a name after an article"))
    return not common and any(usage[name] for name in ("a name that acts", "in a person's name"))


def _is_person(knowledge: Knowledge, sense: Sense) -> bool:
    """Whether it is one person or god, such as Napoleon, and not a kind of person, such as a Viking."""
    return (
        sense.synset in knowledge.lexicon.instances
        and knowledge.lexicon.lexnames[sense.synset] == "noun.person"
    )


def _terms_and_entity(knowledge: Knowledge, key: str, mask: int) -> list[int]:
    """The term of this name and, if there is only one, the entity."""
    terms = knowledge.network.named(key, TERMS) if mask & COMMONSENSE else []
    entities = knowledge.network.named(key, ENTITIES) if mask & ENCYCLOPEDIC else []
    return terms + entities * (len(entities) == 1)


def _salience(knowledge: Knowledge, noun: _Noun) -> float:
    """High for a noun that is frequent here and rare elsewhere."""
    frequency = knowledge.lexicon.frequency(noun.mentions[0].key)
    return (1 + math.log(len(noun.mentions))) * math.log1p(MAX_FREQUENCY / (frequency + 20))


def _sample(noun: _Noun) -> list[Mention]:
    return sorted(noun.mentions, key=lambda mention: mention.capitalised)[:MENTIONS_PER_NOUN]


def _in_context(noun: _Noun, words: Callable[[int], np.ndarray]) -> np.ndarray:
    return _direction([words(each.sentence)[slice(*each.tokens)].mean(axis=0) for each in _sample(noun)])


def _direction(vectors: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
    total = np.sum(vectors, axis=0)
    return total / np.linalg.norm(total)


def _usage(knowledge: Knowledge, noun: _Noun, title: int) -> Features:
    """How the text uses the noun. Each of `_grammar` becomes the share of its mentions outside the title."""
    key, lexicon, doc = noun.mentions[0].key, knowledge.lexicon, noun.spans[0].doc
    body = [span for span in noun.spans if span.start_char > title]
    rows = [_grammar(span) for span in body or noun.spans]
    shares = {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}
    # One telling mention settles what a name is, however many others there are.
    ever: dict[str, float] = {f"ever {name}": share > 0 for name, share in shares.items() if "name" in name}
    if not shares["lower case"]:
        ever["mentions of a name"] = math.log(len(noun.spans))
    return (
        shares
        | ever
        | {
            "mentions": math.log(len(noun.spans)),
            "salience": _salience(knowledge, noun),
            "length of the text": math.log(len(doc)),
            "position": noun.spans[0].start / len(doc),
            "in the title too": 0 < len(body) < len(noun.spans),
            "in the title only": not body,
            "compound": " " in key,
            "letters": math.log(len(key)),
            "rarity": math.log(load_encoder(MINILM).word_rank(key)),
            "seen as a noun": math.log1p(sum(sense.seen for sense in lexicon.senses(key, "n"))),
            "usually a noun": _share_as_noun(lexicon, key),
            "also a verb": bool(lexicon.senses(key, "v")),
            "also an adjective": bool(lexicon.senses(key, "a")),
            "senses": math.log(max(len(noun.mentions[0].senses), 1)),
            "also a person": any(_is_person(knowledge, sense) for sense in noun.mentions[0].senses),
        }
    )


def _grammar(span: Span) -> dict[str, bool]:
    doc, named = span.doc, span[-1].pos_ == "PROPN" and not span.text.islower()
    before = doc[max(span.start - 1, 0) : span.start]
    after = doc[span.end : span.end + 1]
    tag_before, tag_after = ("".join(token.tag_ for token in side) for side in (before, after))
    label = span[0].ent_type_
    return {
        "lower case": not named and (span.text.islower() or bool(span[0].is_sent_start)),
        "tagged as a noun": span[-1].pos_ in ("NOUN", "PROPN"),
        "plural": span[-1].tag_ in ("NNS", "NNPS"),
        "in a person's name": label == "PERSON",
        "in a place's name": label in PLACE_LABELS,
        "in a date or number": label in ("DATE", "TIME", "CARDINAL", "ORDINAL", "QUANTITY"),
        "in a work's or body's name": label in ("WORK_OF_ART", "ORG", "PRODUCT"),
        "in a longer name": named and ("NNP" in tag_before or "NNP" in tag_after),
        "a name after in": named and before.text.lower() in ("in", "near", "across", "throughout"),
        "a name after to or from": named and before.text.lower() in ("to", "from", "into", "at", "of"),
        "a name after an article": named and tag_before == "DT",
        "a name after a verb": named and tag_before.startswith("VB"),
        "a name after a noun": named and tag_before in ("NN", "NNS"),
        "a name after with": named and before.text in ("with", "and", "by", "for"),
        "a name that acts": named and tag_before != "IN" and tag_after in ("VBZ", "VBD", "VBP", "MD", "RB"),
        "a name that owns": named and tag_after == "POS",
        "after an article": tag_before == "DT",
        "after a preposition": tag_before == "IN",
        "after a possessive": tag_before in ("PRP$", "POS"),
        "after a noun": tag_before.startswith("NN"),
        "before a noun": tag_after in ("NN", "NNS"),
        "before of": after.text == "of",
        "hyphenated": "HYPH" in (tag_before, tag_after),
    }


def _sense(knowledge: Knowledge, sense: Sense, lower_case: float, other_words: set[str]) -> Features:
    lexicon, capitalised = knowledge.lexicon, sense.lemma[0].isupper()
    return {
        "seen": math.log(sense.seen + 0.5),
        "rank": -math.log(sense.rank),
        "overlap": math.log1p(len(other_words & knowledge.linker.signature(sense.synset))),
        "a name, in lower case": capitalised * lower_case,
        "a common noun, capitalised": (not capitalised) * (1 - lower_case),
        "the synset's own name": sense.lemma == lexicon.lemmas[sense.synset][0],
        "depth": math.log(len(lexicon.ancestors(sense.synset))),
        lexicon.lexnames[sense.synset]: 1.0,
    }
