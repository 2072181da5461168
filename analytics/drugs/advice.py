"""What a sentence advises of two drugs, in its own words."""

import re
from itertools import product

from ...graph.records.drugs import Sentence
from .results import Advice, AdviceKind

# The wordings are those of DDI-2013's training set.
_GIVE = r"(?:co-?)?(?:administer|use|give|take|combine|prescribe|mix|receive|initiate|start|consume|drink)\w*"
_SHOULD = r"(?:should|must|may need to|needs? to|will need to|may have to)(?: \w+){0,2}?"
_WORD = r"(?:[^\s;:]+ )"
_DOSE = r"(?:dos(?:e|es|age|ages|ing))"
_CHANGE = r"(?:adjust|reduc|decreas|increas|lower|halv|titrat|modif|limit|individuali[sz]|doubl|alter)\w*"
_OTHER = rf"(?:{_CHANGE}|higher|smaller|larger|half)"
_NEEDS = r"(?:requir|necessitat|need|consider|necessary to|recommend)\w*"
_NEEDED = r"(?:necessary|required|needed|recommended|considered|warranted|advis\w+|indicated|appropriate)"
# Strongest first.
WORDINGS: dict[AdviceKind, tuple[str, ...]] = {
    "contraindicated": (r"contra-?indicat\w+",),
    "avoid": (
        r"avoided|(?<!to )avoid|(?:advis\w+|best|prudent|recommended|warned|cautioned|instructed) to avoid",
        r"not (?:\w+ )?(?:recommended|advis(?:ed|able))|inadvisable",
        r"(?:warned|cautioned|advised) (?:against|not to)",
        rf"(?:should|must|may|do) (?:\w+ly |also )?(?:not|never) (?:\w+ly )?(?:be )?(?:\w+ly )?{_GIVE}",
        rf"not be {_GIVE}|{_SHOULD} (?:discontinued|withheld|stopped|withdrawn|interrupt\w*)",
    ),
    "adjust_dose": (
        rf"{_DOSE} {_WORD}{{0,8}}?{_SHOULD} {_CHANGE}",
        rf"{_DOSE} {_CHANGE} {_WORD}{{0,10}}?{_NEEDED}",
        rf"{_OTHER} {_WORD}{{0,5}}?{_DOSE} {_WORD}{{0,10}}?(?:be|is|are) (?:\w+ly )?(?:{_NEEDED}|used|made)",
        rf"(?:{_NEEDS}|should) {_WORD}{{0,6}}?{_OTHER} {_WORD}{{0,4}}?{_DOSE}",
        rf"{_NEEDS} {_WORD}{{0,4}}?{_DOSE} {_CHANGE}",
        rf"{_DOSE} {_WORD}{{0,4}}?(?:adjusted|titrated)",
        rf"(?:adjust|reduce|titrate|limit|halve) {_WORD}{{0,3}}?{_DOSE}",
        rf"appropriate (?:{_DOSE} adjust\w+|adjust\w+ {_WORD}{{0,3}}?{_DOSE})",
        r"(?:should|must|do) not (?:be )?exceed(?:ed)?",
        rf"(?:recommended|maximum) (?:\w+ ){{0,2}}{_DOSE} {_WORD}{{0,6}}?is",
    ),
    "monitor": (
        r"monitor|monitoring|(?:be|are|is) (?:\w+ ){0,2}monitored|(?:closely|carefully) monitored",
        rf"should have {_WORD}{{1,5}}?monitored",
        rf"{_SHOULD} (?:observed|watched|checked|measured|followed \w+ly|determined)",
        r"(?:close|careful|appropriate|clinical) (?:\w+ )?(?:observation|supervision|surveillance)",
    ),
    "caution": (
        r"caution|cautious(?:ly)?|with (?:\w+ )?care",
        r"care (?:should be|must be|is needed|is required|is advised)",
    ),
}
PATTERNS: dict[AdviceKind, re.Pattern[str]] = {
    kind: re.compile(rf"\b(?:{'|'.join(words)})\b", re.I) for kind, words in WORDINGS.items()
}
# "No dose adjustment is needed", "monitoring is not necessary", "is not contraindicated"
WAIVED_BEFORE = re.compile(r"\b(?:no|not|without|neither)\s+(?:(?!and\b)[\w-]+\s+){0,3}$", re.I)
WAIVED_WITHIN = re.compile(r"\b(?:no|not(?! (?:be )?exceed)|unnecessary)\b", re.I)
WAIVED_AFTER = re.compile(
    r"(?: [\w-]+){0,6}? (?:is|are) (?:not|un) ?(?:\w+ly )?(?:necessary|required|needed)", re.I
)
CLAUSE_END = re.compile(r";|[.:]\s|\.$|,? (?:but|whereas|however)\b,?")


def advice_in(sentence: Sentence, first: int, second: int) -> list[Advice]:
    """The advice that a sentence gives about two of its mentions, strongest first.

    If some clause names both drugs, the clauses that name a third drug without naming both are left out.
    """
    names = {sentence.mentions[at].name.casefold() for at in (first, second)}
    clauses = [
        (
            " ".join(sentence.text[start:end].split()),
            {m.name.casefold() for m in sentence.mentions if m.starts and start <= m.starts[0] < end},
        )
        for start, end in _clauses(sentence.text)
    ]
    if any(names <= named for _, named in clauses):
        clauses = [(clause, named) for clause, named in clauses if names <= named or named <= names]
    found: dict[AdviceKind, Advice] = {}
    for (clause, _), (kind, pattern) in product(clauses, PATTERNS.items()):
        if any(not _is_waived(kind, match) for match in pattern.finditer(clause)):
            found.setdefault(kind, Advice(kind, clause))
    return [found[kind] for kind in WORDINGS if kind in found]


def _clauses(text: str) -> list[tuple[int, int]]:
    """The start and end of each clause. A clause never ends inside brackets."""
    cuts = [
        m for m in CLAUSE_END.finditer(text) if text.count("(", 0, m.start()) <= text.count(")", 0, m.start())
    ]
    return list(zip([0, *(m.end() for m in cuts)], [*(m.start() for m in cuts), len(text)], strict=True))


def _is_waived(kind: AdviceKind, match: re.Match[str]) -> bool:
    clause = match.string
    if kind == "avoid":
        return bool(WAIVED_BEFORE.search(clause[: match.start()])) and match[0].lower().startswith("avoid")
    return bool(
        WAIVED_BEFORE.search(clause[: match.start()])
        or WAIVED_WITHIN.search(match[0])
        or WAIVED_AFTER.match(clause, match.end())
    )
