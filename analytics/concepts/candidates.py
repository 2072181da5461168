"""What a text could be tagged with: its words and names, their decades and regions, and its expansions."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from .activation import enclosing
from .knowledge import Knowledge
from .lexicon import word_key
from .ranking import Evidence, expansions
from .results import Path, Related, Step

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

EXPANSIONS = 10
MAX_CANDIDATES = 150
LONGEST_RUN = 5
# A candidate's form. A phrase is one that a knowledge base has; a run is all capitalised words in a row.
WORD, PHRASE, RUN, PAIR, PIECE, DECADE, REGION, EXPANSION = range(8)
PARTS_OF_SPEECH = {"PROPN": 0, "NOUN": 1, "ADJ": 2, "VERB": 3}
LEXNAMES = ("location", "object", "artifact", "animal", "plant", "food", "event", "person", "time")

_PIECE = re.compile(r"[^\W\d_]{2,}|(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")


@dataclass(frozen=True, slots=True)
class Candidate:
    tag: Related
    features: dict[str, float]


def candidates(doc: Doc, evidence: Evidence) -> list[Candidate]:
    found = _own(doc, evidence)
    for key, candidate in list(found.items()):
        if _YEAR.fullmatch(key):
            decade = f"{key[:3]}0s"
            tag = Related(None, decade, 1, 0, [Path(key, 1.0, [Step(key, "is in", decade, "calendar")])])
            found.setdefault(
                decade, Candidate(tag, candidate.features | {"form": DECADE, "century": int(key[:2])})
            )
    regions = Evidence(
        evidence.knowledge,
        evidence.words,
        enclosing(
            evidence.activation.network,
            [word.seeds if word.mention.proper else {} for word in evidence.words],
            evidence.mask,
        ),
        evidence.mask,
    )
    reached = [(REGION, regions, column, 0.0) for column in regions.columns(1, regions.own()).tolist()]
    reached += [(EXPANSION, evidence, *entry) for entry in expansions(evidence, "default", 1, EXPANSIONS)]
    for form, source, column, score in reached:
        tag = source.describe(column, score)
        candidate = found.setdefault(word_key(tag.name), Candidate(tag, {"form": form}))
        candidate.features.update(support=tag.support, score=score, strength=tag.because[0].strength)
        candidate.features["kind"] = float(source.activation.kinds[:, column].max())
    _add_meaning(evidence.knowledge, doc, found)
    return list(found.values())


def _own(doc: Doc, evidence: Evidence) -> dict[str, Candidate]:
    lexicon, ids = evidence.knowledge.lexicon, evidence.activation.network.ids
    concepts = {word.mention.key: ids[word.node] for word in evidence.words if word.node is not None}
    phrases = [doc.char_span(word.mention.start, word.mention.end) for word in evidence.words]
    runs = [list(run) for capital, run in groupby(doc, _is_capitalised) if capital]
    groups = [(span, PHRASE) for span in phrases if span is not None and len(span) > 1]
    groups += [(doc[run[0].i : run[-1].i + 1], RUN) for run in runs if 1 < len(run) <= LONGEST_RUN]
    spellings = [*((span.text, span, form) for span, form in groups), *_short_spellings(doc)]
    keys = [lexicon.singular(word_key(text)) for text, _, _ in spellings]
    counts = Counter(
        key for key, _ in {(key, span.start): None for key, (_, span, _) in zip(keys, spellings, strict=True)}
    )
    wanted = {key for key, _ in counts.most_common(MAX_CANDIDATES)}
    phrased = {token.i for span, form in groups if form == PHRASE for token in span}
    run_lengths = {token.i: len(run) for run in runs for token in run}
    title_end = len(doc.text.strip().partition("\n")[0])
    found: dict[str, Candidate] = {}
    for key, (text, span, form) in zip(keys, spellings, strict=True):
        if key in wanted and key not in found:
            features = {
                "form": form,
                "count": counts[key],
                "position": span.start,
                "remaining": len(doc) - span.end,
                "in_title": span.start_char < title_end,
                "in_phrase": span.start in phrased,
                "run": run_lengths.get(span.start, 0),
                "digits": sum(map(str.isdigit, text)),
                "capitalised": text[0].isupper() + text.isupper(),
                "inflected": key != word_key(text),
                "pos": PARTS_OF_SPEECH.get(span[-1].pos_, len(PARTS_OF_SPEECH)),
                "before": _role(doc, span.start - 1),
                "after": _role(doc, span.end),
            }
            name = key if features["inflected"] else text.lower()
            found[key] = Candidate(Related(concepts.get(key), name, 1, 0, [Path(text, 1.0, [])]), features)
    return found


def _short_spellings(doc: Doc) -> Iterator[tuple[str, Span, int]]:
    for token in doc:
        span, pair = doc[token.i : token.i + 1], doc[token.i : token.i + 2]
        if token.is_stop or token.like_url or token.like_email or len(token) < 2:
            continue
        if token.text.isalnum():
            yield token.text, span, WORD
        if not (token.is_alpha or token.is_digit):
            yield from ((piece, span, PIECE) for piece in _PIECE.findall(token.text))
        if len(pair) == 2 and all(each.is_alpha and not each.is_stop for each in pair):
            yield pair.text, pair, PAIR


def _is_capitalised(token: Token) -> bool:
    return token.text[0].isupper() and not token.is_stop


def _role(doc: Doc, at: int) -> int:
    """Classify a neighbouring token: none, comma, other mark, preposition, stop word, name or other word."""
    if not 0 <= at < len(doc) or doc[at].is_space:
        return 0
    token = doc[at]
    kinds = (token.text == ",", token.is_punct, token.pos_ == "ADP", token.is_stop, token.is_title, True)
    return 1 + kinds.index(True)


def _add_meaning(knowledge: Knowledge, doc: Doc, found: dict[str, Candidate]) -> None:
    lexicon = knowledge.lexicon
    likeness = knowledge.text_vectors(list(found)) @ knowledge.text_vectors([doc.text])[0]
    ranks = np.argsort(np.argsort(-likeness, kind="stable"))
    titled = [token.is_title for token in doc if token.is_alpha]
    lexnames = {f"noun.{name}": at for at, name in enumerate(LEXNAMES)}
    for (key, candidate), alike, rank in zip(found.items(), likeness, ranks, strict=True):
        senses = lexicon.senses(key)
        row = doc.vocab.vectors.find(key=key)  # spaCy's vectors are in order of frequency
        candidate.features.update(
            tokens=key.count(" ") + 1,
            letters=len(key),
            rarity=int(np.log2(row + 1)) if row >= 0 else 20,
            senses=min(len(senses), 8),
            seen=int(np.log2(lexicon.frequency(key) + 1)),
            lexname=lexnames.get(lexicon.lexnames[senses[0].synset], len(lexnames)) if senses else -1,
            name=senses[0].lemma[0].isupper() if senses else -1,
            likeness=float(alike),
            likeness_rank=int(rank),
            title_case=float(np.mean(titled or [0])),
            words=len(titled),
        )
