"""Which drug acts on which, and whether the other's exposure or effect rises or falls.

A reading is a quantity of one drug ("the clearance of B") with the word that changes it ("reduces").
The sentence has a direction only if its readings agree. The words are those of DDI-2013's training set.
"""

import re
from collections.abc import Iterator, Sequence

from ...graph.records.drugs import Sentence
from .blinding import FIRST, OTHER, SECOND, blind
from .results import Change, Direction, Quantity

_EXPOSURE = r"""concentrations?|levels?|aucs?|c\ ?max|c\ ?min|exposures?|(?:bio)?availability|absorption
    |half.li\w+|area\ under"""
_REMOVAL = r"""clearances?|metabolism|elimination|excretion|secretion|biotransformation|glucuronidation
    |degradation"""
_EFFECT = r"""effects?|actions?|activity|activities|efficacy|effectiveness|\w*toxicity|responses?
    |responsiveness|potency"""
_UP = r"""increas\w+|elevat\w+|rais\w+|rises?|rose|higher|greater|enhanc\w+|potentiat\w+|augment\w*|prolong\w*
    |doubl\w+|accelerat\w+|induc(?:es?|tion)|stimulat(?:es?|ed)|intensif\w+|accentuat\w+|exaggerat\w+
    |improv\w+"""
_DOWN = r"""decreas\w+|reduc\w+|lower\w*|diminish\w*|diminution|inhibit(?:s|ed|ing|ion)?|impair\w*|attenuat\w+
    |antagoni[sz](?:e[sd]?|ing|m)|block(?:s|ed)?|blunt\w*|counteract\w*|interfer\w+|fell|falls?|declin\w+|loss
    |shorten\w*|slow(?:s|ed)?|depress(?:es|ed)?|prevent(?:s|ed)?|revers(?:e[sd]?|al)|abolish\w*
    |suppress(?:es|ed)?"""
_QUANTITY = rf"(?:{_EXPOSURE}|{_REMOVAL}|{_EFFECT})"
_CHANGE = rf"(?P<change>{_UP}|{_DOWN})"
_DRUG = rf"(?P<drug>{FIRST}|{SECOND})"
# A word within a noun phrase: no drug, joint, verb, or other word of change.
_WORD = rf"""(?!(?:{_UP}|{_DOWN}|of|in|to|on|by|with|when|if|that|which|but|while|is|are|was|were|be|may|can
    |has|have|had|not|no|after|during|following|due|because|and|or|than|from)\b)[a-z0-9]\S*"""
_WORDS = rf"(?:{_WORD}\ ){{0,5}}?"
_JOINT = r"(?:,\ )?(?:,|and|or|and\ or)"
_QUANTITIES = rf"(?P<quantity>{_QUANTITY}(?:\ {_QUANTITY})*)"
# "levels and the AUC of oral B"
_QUANTITY_OF_DRUG = rf"""{_QUANTITIES}\ (?:{_WORD}\ |{_JOINT}\ ){{0,8}}?(?:of|to|for)
    \ {_WORDS}(?:{OTHER}\ and\ )?{_DRUG}(?!\ {_QUANTITY}\b)"""
# "B plasma levels"
_DRUG_QUANTITY = rf"{_DRUG}\ (?:{_WORD}\ ){{0,3}}?{_QUANTITIES}\b(?!\ of\ DRUG)"
# "an increase in the risk of", between the change and what changes
_IN = r"(?:(?:of|in|with)\ )?(?:(?:the\ )?(?:risk|rate|extent|rate\ and\ extent|duration|incidence)\ of\ )?"
# "may also be", between what changes and the change
_IS = rf"""(?:{_WORD}\ ){{0,3}}?
    (?:(?:is|are|was|were|be|been|may|can|will|could|might|has|have)\ (?:{_WORD}\ |to\ ){{0,3}}?){{0,3}}"""
# In "the effect of A may decrease blood glucose" it is something else that changes.
_NO_OBJECT = r"""(?=$|\ [0,;.:]|\ (?:by|when|while|in|with|if|after|during|following|from|to|up|about|almost
    |over|and|or|as|at|on|because|due|than|\w+ly|\w*fold|two|three)\b)"""
PATTERNS = [
    re.compile(pattern, re.X)
    for phrase in (_QUANTITY_OF_DRUG, _DRUG_QUANTITY)
    for pattern in (
        rf"\b{_CHANGE}\ {_IN}{_WORDS}{phrase}",
        rf"\b{phrase}\ {_IS}{_CHANGE}(?<!ing){_NO_OBJECT}",
    )
]
# These verbs need no quantity: "A potentiates B".
ACTS_ON = re.compile(
    rf"""\b(?P<change>potentiates?|antagoni[sz]es?|counteracts?)\ (?:other\ )?{_DRUG}
    (?!\ (?:[a-z]+\ ){{0,3}}{_QUANTITY})""",
    re.X,
)
UP, REMOVAL, EFFECT = (re.compile(rf"(?:{words})$", re.X) for words in (_UP, _REMOVAL, _EFFECT))
NEGATED = re.compile(r"\b(?:no|not|neither|nor|without|never|unlikely|failed) (?:\S+ ){0,4}$")
_OR = rf"\ (?:{_JOINT}|as\ well\ as)\ (?:\S+\ )?"
EITHER_WAY = re.compile(rf"\b(?:(?:{_UP}){_OR}(?:{_DOWN})|(?:{_DOWN}){_OR}(?:{_UP}))\b", re.X)
# The change is then what follows when a drug is stopped, or mutual, or unstudied.
UNSETTLED = re.compile(
    r"\b(?:withdraw\w+|discontinu\w+|stopp\w+|cessation|of both|each other|either drug"
    r"|not been (?:evaluated|studied))\b"
)
CONTRAST = re.compile(r" (?:[;.]|but|whereas|while|however|although) ")


def direction_of(
    sentence: Sentence, first: int, second: int, substances: Sequence[str] = ()
) -> Direction | None:
    """The direction of the interaction between two mentions, or None if the sentence is not clear."""
    blinded = blind(sentence, first, second, substances)
    if EITHER_WAY.search(blinded.text):
        return None
    # A clause that names both drugs goes before one that may be about a third.
    clauses = [c for c in CONTRAST.split(blinded.text) if FIRST in c and SECOND in c] or [blinded.text]
    readings = {
        reading for clause in clauses if not UNSETTLED.search(clause) for reading in _readings(clause)
    }
    if len({(drug, change) for drug, _, change in readings}) != 1:
        return None
    drug, quantity, change = max(readings)  # where both are read, exposure wins over effect
    affected, actor = (first, second) if drug == FIRST else (second, first)
    return Direction(sentence.mentions[actor].name, sentence.mentions[affected].name, quantity, change)


def _readings(text: str) -> Iterator[tuple[str, Quantity, Change]]:
    for match in (match for pattern in (*PATTERNS, ACTS_ON) for match in pattern.finditer(text)):
        if NEGATED.search(text, max(0, match.start("change") - 80), match.start("change")):
            continue
        word = match.groupdict().get("quantity", "effect").split()[-1]
        rises = bool(UP.match(match["change"])) != bool(REMOVAL.match(word))
        yield match["drug"], "effect" if EFFECT.match(word) else "exposure", "rises" if rises else "falls"
