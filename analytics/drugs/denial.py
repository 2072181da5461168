"""Whether a sentence says that two drugs do not interact, as in "A had no effect on the clearance of B"."""

import re
from collections.abc import Sequence

from ...graph.records.drugs import Sentence
from .blinding import FIRST, OTHER, SECOND, blind
from .lists import are_listed_together, find_lists
from .wording import DENIAL, denies

CLAUSE_END = re.compile(r" (?:[;.]|but|however|although|though|whereas|while|except|nevertheless|unlike) ")
# A sentence that says that a pair was never studied does not deny an interaction.
UNSTUDIED = re.compile(
    r"""\b(?:no|without)\ (?:\w+\ ){0,6}?(?:stud(?:y|ies)|data|trials?|information|experience)\b
        (?!\ (?:show|indicat))
    |\bnot\ (?:\w+\ ){0,3}?(?:studied|known|evaluated|investigated|established|determined|examined|ruled)
    |\b(?:whether|unknown|cannot)\b""",
    re.X,
)
TOGETHER = re.compile(
    r"\b(?:between|with|co ?administ\w+|combin\w+|concomitant\w*|concurrent\w*"
    r"|together|presence|on|by|receiving)\b"
)
# "A did not affect B and C" says nothing of B with C.
COORDINATED = re.compile(r"DRUG_[AB] (?:, )?(?:and|or|nor|,) (?:\S+ ){0,2}?DRUG_[AB]")
JOINTLY = re.compile(
    r"\b(?:between|co ?administration of|combination of|(?:concomitant|concurrent) \w+ of|when)"
    r" (?:\S+ ){0,2}?DRUG_[AB]"
)


def denies_pair(sentence: Sentence, first: int, second: int, substances: Sequence[str] = ()) -> bool:
    """Whether every clause about these two mentions denies that they interact.

    A drug that a label implies, or that an opening such as "Digoxin:" names, counts as named in each clause.
    """
    if not DENIAL.search(sentence.text) or are_listed_together(find_lists(sentence), first, second):
        return False
    blinded = blind(sentence, first, second, substances)
    unsaid = [
        mark
        for mark, at in ((FIRST, first), (SECOND, second))
        if mark not in blinded.text and (mark in blinded.heading or not sentence.mentions[at].starts)
    ]
    clauses = [
        c for c in CLAUSE_END.split(blinded.text) if all(m in c or m in unsaid for m in (FIRST, SECOND))
    ]
    return bool(clauses) and all(_is_denial(clause, bool(unsaid)) for clause in clauses)


def _is_denial(clause: str, has_unsaid: bool) -> bool:
    denial = DENIAL.search(clause)
    if not denial or not denies(clause) or UNSTUDIED.search(clause):
        return False
    if has_unsaid:
        return OTHER not in clause
    before, after = clause[: denial.start()], clause[denial.start() :]
    if (FIRST in before and SECOND in after) or (SECOND in before and FIRST in after):
        return True
    if COORDINATED.search(clause):
        return OTHER not in clause and bool(JOINTLY.search(clause))
    return OTHER not in clause and bool(TOGETHER.search(clause))
