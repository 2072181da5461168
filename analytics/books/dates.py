"""The dates in a text: years, decades and centuries, alone or as a range, in either era."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

Span = tuple[int, int]

UNITS = "first second third fourth fifth sixth seventh eighth ninth".split()
TEENS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
TENS: dict[str, int] = dict(
    zip("twent thirt fort fift sixt sevent eight ninet".split(), range(20, 100, 10), strict=True)
)
ORDINALS = {
    **{word: number for number, word in enumerate([*UNITS, *TEENS.split()], 1)},
    **{f"{stem}ieth": tens for stem, tens in TENS.items()},
    **{f"{stem}y {unit}": tens + ones for stem, tens in TENS.items() for ones, unit in enumerate(UNITS, 1)},
}
BC = r"(?:B\.? ?C\.?(?:E\.?)?)(?!\w)"
AD = r"(?:A\.? ?D\.?|C\.?E\.?)(?!\w)"
ERA = rf"(?: ?(?:(?P<bc>{BC})|(?P<ad>{AD})))?"
JOINT = r"(?: ?[–—-] ?|-? (?:to|and|until|through) (?:the )?)"
NTH = rf"(?i:\d\d?(?:st|nd|rd|th)|(?:(?:{'|'.join(TENS)})y[ -])?[a-z]+(?:st|nd|rd|th))"
NUMBER = r"\d{1,3},000(?= ?B\.?C)|\d{1,4}"
YEARS = re.compile(
    rf"(?=\d)(?<![\w$£€#/])(?<!\d[.,:])(?P<first>{NUMBER})"
    rf"(?:(?P<decade>(?<=0)['’]?s)|{JOINT}(?P<last>{NUMBER})(?![-\d]|['’]?s))?{ERA}(?![\w%]|[.,:]\d)"
)
CENTURY = re.compile(rf"[\s-](?:[Cc]entur(?:y|ies)|CENTURY){ERA}")
NTH_BEFORE = re.compile(rf"\b(?:(?P<first>{NTH}){JOINT})?(?P<last>{NTH})$")
SHORT_DECADE = re.compile(
    rf"\b(?:the (?:(?:early|mid|late)[ -])?|[Nn]ineteen[ -])"
    rf"(?:['’]?([2-9]0)['’]?s|((?i:{'|'.join(TENS)}))ies)\b"
)
PART = re.compile(
    r"\b(early|mid|middle|late|beginning|dawn|end|close|turn|(?:first|second|latter) half)"
    r"(?:(?: part| years)? of)?[ -](?:the )?$",
    re.IGNORECASE,
)
MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
SURELY_A_YEAR = re.compile(rf"(?:\b(?:[Yy]ear(?: is| of)?|(?:{MONTH})(?: \d\d?\w*| of)?,?)|\b{AD})\s?$")
NUMBERED = re.compile(r"\b(?:[Rr]oom|[Ff]light|[Nn]umber|No\.|[Mm]odel|[Pp]ages?|pp?\.|[A-Z]{2,})[ -]$")
UNIT = re.compile(
    r"[ -](?:(?:light|square|other|more)[ -])?(?:years?|men|people|soldiers|troops|miles?|feet|foot|km"
    r"|(?:kilo)?met(?:re|er)s?|pounds?|dollars?|francs|ro?ubles|tons?|pages?|words?|hours?|days?|acres?"
    r"|(?:[A-Z]\w+ ){1,2}(?:Street|Avenue|Road|Drive|Lane))\b"
)
PLURAL = re.compile(r" [a-z]{3,}[^siu']s\b")
OTHER_CALENDAR = re.compile(
    r" ?(?:A\.? ?[A-Z]\b|[A-Z]\.[A-Z]\.|[AB]BY|of the \w+ (?:Age|Era)|[A-Z]\w+ Reckoning)"
)
# The cues that the words before a date can give. The first pattern that matches is used.
PREPOSITIONS = {
    cue: re.compile(rf"\b(?:{words})[ -](?:the )?(?:(?:early|mid|late)[ -])?$", re.IGNORECASE)
    for cue, words in {
        "past": r"(?:born|died|built|founded|back|had \w+|(?:serv|f[oi]ught|kill)\w*)"
        r" (?:\w+ ){0,2}?(?:in|during)|since|from|about|like|dating to"
        r"|(?:veterans?|survivors?|memor\w+|hero|history|class|stor(?:y|ies)) of",
        "beside": r"before|after|until|pre|post|following|(?:aftermath|eve|wake) of",
        "during": r"during|amid|(?:midst|height|time|days|years|outbreak|start"
        r"|summer|winter|spring|autumn) of",
        "in": r"in|circa|around|between|by",
        "article": r"an?",
    }.items()
}
LONGEST_RANGE = 150  # years


@dataclass(frozen=True, slots=True)
class Date:
    """`kind` is year, dated (as "May 1944" is), decade, short decade (as "the sixties") or century."""

    start: int
    end: int
    span: Span
    kind: str
    before: str


def find_dates(text: str) -> Iterator[Date]:
    for match in YEARS.finditer(text):
        yield from _years(match, _left(text, match.start()))
    for match in CENTURY.finditer(text):
        if nth := NTH_BEFORE.search(text, max(0, match.start() - 40), match.start()):
            yield from _centuries(match, nth)
    for match in SHORT_DECADE.finditer(text):
        first = 1900 + int(match[1] or TENS[match[2].lower()])
        span = _part((first, first + 9), _left(text, match.start(match.lastindex or 0)).rstrip("'’"))
        yield Date(*match.span(), span, "short decade", preposition(_left(text, match.start())))


def preposition(left: str) -> str:
    return next((cue for cue, pattern in PREPOSITIONS.items() if pattern.search(left)), "other")


def _left(text: str, start: int) -> str:
    return text[max(0, start - 40) : start].replace("\n", " ")


def _years(match: re.Match[str], left: str) -> Iterator[Date]:
    first, sign = int(match["first"].replace(",", "")), -1 if match["bc"] else 1
    era = match["bc"] or match["ad"] or re.search(rf"\b{AD} ?$", left)
    if not first or (not era and OTHER_CALENDAR.match(match.string, match.end())):
        return
    date = Date(*match.span(), (sign * first, sign * first), "year", preposition(left))
    if match["decade"]:
        if era or 300 <= first < 3000:
            last = first + (99 if first % 100 == 0 and not 1900 <= first <= 2000 else 9)
            span = (-last, -first) if match["bc"] else (first, last)
            yield replace(date, span=_part(span, left), kind="century" if last - first > 9 else "decade")
        return
    if era or (first >= 100 and SURELY_A_YEAR.search(left) and not UNIT.match(match.string, match.end())):
        date = replace(date, kind="dated")
    elif not _is_year(first, match, left, date.before):
        return
    digits = (match["last"] or match["first"]).replace(",", "")
    if len(digits) == 2 and not era:  # 1914–18
        digits = match["first"][:-2] + digits
    start, last = sign * first, sign * int(digits)
    joined = " and " not in match[0] or left.lower().endswith(("between ", "years "))
    if joined and last and 0 <= last - start <= LONGEST_RANGE:
        yield replace(date, span=(start, last), before="in" if last > start else date.before)
    else:
        yield date
        if last and (era or 1000 <= last < 3000):
            yield replace(date, span=(last, last))


def _is_year(number: int, match: re.Match[str], left: str, before: str) -> bool:
    """Whether a bare number is a year, and not a count or the number of a room."""
    if NUMBERED.search(left) or UNIT.match(match.string, match.end()):
        return False
    if number % 50 == 0 and PLURAL.match(match.string, match.end()):
        return False
    if before == "in" and match.string.startswith((",", "."), match.end()) and number % 50:
        return 300 < number < 4000
    return 1000 < number < 3000 if before in ("in", "during") else 1000 < number < 2200


def _centuries(match: re.Match[str], nth: re.Match[str]) -> Iterator[Date]:
    left, years = _left(match.string, nth.start()), []
    for word in filter(None, nth.groups()):
        number = int(word[:-2]) if word[0].isdecimal() else ORDINALS.get(word.lower().replace("-", " "), 0)
        if number:
            last = 100 * number - 1
            years += (-last - 1, -last + 98) if match["bc"] else (max(1, last - 99), last)
    if years:
        span = (min(years), max(years))
        yield Date(nth.start(), match.end(), _part(span, left), "century", preposition(left))


def _part(span: Span, left: str) -> Span:
    """The part of a decade or century that "early", "mid" or "late" picks."""
    first, last = span
    third = (last - first) // 3
    match found[1].lower() if (found := PART.search(left)) else None:
        case "early" | "beginning" | "dawn":
            return first, first + third
        case "mid" | "middle":
            return first + third, last - third
        case "late" | "end" | "close":
            return last - third, last
        case "first half":
            return first, (first + last) // 2
        case "second half" | "latter half":
            return (first + last) // 2 + 1, last
        case "turn":
            return first - third // 3, first + third // 3
    return span
