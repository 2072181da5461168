"""What wording alone tells: whether a text denies or affirms an interaction, and means a whole class."""

import re

from ...graph.records.drugs import Mention

CONTRAST = re.compile(r";|\b(?:but|however|although|though|whereas|while|except|nevertheless)\b", re.I)
_OUTCOME = (
    r"(?:interactions?|effects?|changes?|differences?|alterations?|influence|impact|increases?|decreases?)"
)
_ACTS = r"""(?:interact|affect|alter|chang|influenc|modif|interfer|potentiat|enhanc|increas|decreas|reduc
    |inhibit|prolong|elevat|impair)\w*"""
DENIAL = re.compile(
    rf"""\b(?:no|without|lack\ of|absence\ of)\s+(?:[\w/-]+,?\s+){{0,6}}?{_OUTCOME}\b
    | (?<!should\ )(?<!must\ )(?:\bnot|n['’]t|\bnever|\bfailed\ to|\bunlikely\ to)\s+
        (?!only|recommended|known|advis|be\ (?:used|given|effective))(?:[\w-]+\s+){{0,4}}?
        (?:{_ACTS}|{_OUTCOME})\b
    | \bneither\b.{{0,100}}?\bnor\b.{{0,100}}?\b(?:{_ACTS}|{_OUTCOME})\b
    | \binteractions?\b.{{0,100}}?\b(?:not|never)\s+(?:been\s+|be\s+)?
        (?:observed|seen|found|detected|noted|reported|demonstrated|shown|identified|expected|anticipated)
    | \binteractions?\b.{{0,100}}?\b(?:is|are)\s+unlikely
    | \b(?:is|are)\s+safe\s+(?:with|together|alongside|to\s+(?:take|use|give|combine))\b
    | \b(?:is|are|was|were|be|been|remain\w*|left)\s+(?:\w+ly\s+)?(?:unaffected|unchanged|unaltered)\b
    | \bno\ (?:dos\w+\ )?adjustments?\b.{{0,60}}?\b(?:needed|necessary|required|recommended|warranted)
    | \bnot\s+(?:[\w-]+\s+){{0,4}}?(?:dos\w+\ )adjustments?\b""",
    re.I | re.X,
)
# Every sentence that `DENIAL` matches also matches this, in Cypher's dialect.
NEGATION = (
    r"(?isu).*(\b(no|not|never|neither|without|lack|absence|failed|safe"
    r"|unlikely|unaffected|unchanged|unaltered)\b|n['’]t).*"
)
# The words after which a class's name means all of it. After "certain" or "local" it does not.
OPENS_CLASS = re.compile(
    r"""(?:^|[^\w\s-]|\s-|\b(?:an?|the|all|any|both|(?:an)?other|additional|concomitant|concurrent|oral
    |systemic|and|or|nor|plus|as|like|especially|notably|of|with|by|on|in|to|for|from|between|after|before
    |following|until|that|which|when|while|if|because|since|although|however|but|takes?|use|avoid|give|given
    |start|(?:co-?)?administer(?:ed)?|received?|discontinue|withhold|potentiates?|displaces?|antagoni[sz]es?
    |plasma|serum|(?:tak|receiv|us|giv|includ|initiat|start|add|prescrib|administer|combin)ing))\s*$""",
    re.I | re.X,
)
SOME_OF = re.compile(r"\b(?:some|certain|several|few|most|many)\s+(?:other|oral|of the)\s*$", re.I)
NARROWS_CLASS = re.compile(
    r"\s+(?:that|which|containing|known to|metaboli[sz]ed|of the \S+ (?:class|type))\b", re.I
)
AFFIRMATION = re.compile(
    r"""\b(?:(?:increas|decreas|reduc|elevat|enhanc|potentiat|prolong|diminish|rais|lower|impair|antagoni|interfer
    |attenuat|exacerbat|delay|doubl|avoid|monitor|contraindicat|exceed|adjust|discontinu|titrat)\w*
    |caution|should|must|recommended|risk|additive|toxicity|higher|consider|inhibit(?:s|ed)?|alter(?:s|ed)?
    |affect(?:s|ed)?|interacts?|cause[sd]?|do\ not\ (?:use|take|give|(?:co-?)?administer))\b""",
    re.I | re.X,
)


def denies(text: str) -> bool:
    """Whether it says that nothing happens, and nothing else."""
    return bool(DENIAL.search(text)) and not affirms(text)


def affirms(text: str) -> bool:
    """Whether it tells of a change or gives advice, outside any denial."""
    return bool(AFFIRMATION.search(DENIAL.sub(" ", text)))


def is_whole_class(text: str, mention: Mention) -> bool:
    """Whether a mention means all of its class.

    "Some quinolones", "local anesthetics" and "antacids containing magnesium" do not.
    """
    if not mention.starts:
        return True
    before = text[max(0, mention.starts[0] - 40) : mention.starts[0]]
    opened = OPENS_CLASS.search(before) and not SOME_OF.search(before)
    return bool(opened) and not NARROWS_CLASS.match(text, mention.ends[-1])


def clauses_over(text: str, start: int, end: int) -> str:
    """The stretch from `start` to `end`, widened to the nearest contrast on each side."""
    before = [match.end() for match in CONTRAST.finditer(text, 0, start)]
    after = CONTRAST.search(text, end)
    return text[before[-1] if before else 0 : after.start() if after else None]
