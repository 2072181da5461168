"""What a line says if it is a heading: "CHAPTER XII. The Vigil", "Book the First", "Preface"."""

import re
from dataclasses import dataclass
from typing import Literal

from ...graph.names import lookup_form, roman_value

LONGEST_HEADING = 400  # characters; some titles tell the whole chapter
LONGEST_TITLE = 90  # of a heading that has no word such as "Chapter" to show what it is
SPEECH_OPENERS = tuple("\"“‘'«„—")

_CHAPTER = (
    "chapter|chap|ch|letter|stave|canto|episode|section|chapitre|lettre|kapitel|capitel|brief|cap[ií]tulo"
    "|capitolo|hoofdstuk|rozdział|kapitola|luku|fejezet|глава"
)
_PART = (
    "part|book|volume|vol|phase|epoch|partie|livre|tome|teil|theil|buch|band|parte|libro|livro|tomo|deel"
    "|часть|книга|том"
)
_IN_FULL = {"chap": "chapter", "ch": "chapter", "vol": "volume"}
_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth",
    "premi(?:er|ère) deuxième|seconde troisième quatrième cinquième sixième septième "
    "huitième neuvième dixième",
    "erste[sr]? zweite[sr]? dritte[sr]? vierte[sr]? fünfte[sr]? sechste[sr]? sieben?te[sr]?|siebte[sr]? "
    "achte[sr]? neunte[sr]? zehnte[sr]? elfte[sr]? zwölfte[sr]?",
    "prim(?:er|eir)?[oa] se[cg][ou]nd[oa] ter(?:z|cer|ceir)[oa] [cq]uart[oa] quint[oa]",
)
_TENS = "twent thirt fort fift sixt sevent eight ninet"
_NUMBER_WORDS = [
    *((re.compile(form), value) for forms in _UNITS for value, form in enumerate(forms.split(), 1)),
    *((re.compile(f"{stem}(?:y|ieth)"), 10 * tens) for tens, stem in enumerate(_TENS.split(), 2)),
]
_WORD = "(?:" + "|".join(form.pattern for form, _ in _NUMBER_WORDS) + r")\b"
_ROMAN = r"(?=[clxvi])c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,4})(?<=[clxvi])"
_SPELLED = rf"(?:{_WORD}|(?:one )?hundred(?:th)?\b)"
_NUMBER = (
    rf"(?P<number>\d{{1,4}}(?:st|nd|rd|th)?|{_ROMAN}|last|(?:(?:one )?hundred(?: and)? )?"
    rf"(?:(?:{_TENS.replace(' ', '|')})y[- ](?={_WORD}))?{_SPELLED})"
    r"(?:(?![\w'’])|(?<=\d)(?=(?-i:[A-Z][a-z]{2})))"
)
_KEYWORD = rf"(?P<word>(?P<chapter>{_CHAPTER})|{_PART})"
_REST = r"(?P<mark>[\s.:,)\]—–-]*)(?P<title>.*)"
_FLAGS = re.IGNORECASE | re.DOTALL
_KEYWORD_FIRST = re.compile(rf"{_KEYWORD}(?:\.?\s+|\.|(?=\d))(?:the )?{_NUMBER}{_REST}", _FLAGS)
_NUMBER_FIRST = re.compile(rf"(?:the )?{_NUMBER}\.? {_KEYWORD}(?=\Z|\n|[.:]| ?[—–-]){_REST}", _FLAGS)
_NUMBER_ALONE = re.compile(rf"[\[(§—–-]* ?{_NUMBER}{_REST}", _FLAGS)
_IDEOGRAPHIC = re.compile(r"第 ?(?:\d+|[一二三四五六七八九十百千零〇]+) ?[章回](?:\s.{0,60})?")
_UNNUMBERED = re.compile(
    r"(?:the )?(?P<word>prolog(?:ue|o)?|[eé]pilog(?:ue|o)?|prelude|interlude|finale|conclusion|postscript"
    rf"|introductory|l['’]envoi)(?=\Z|\n|[.:]| ?[—–-]){_REST}",
    _FLAGS,
)
# These are matched against a heading's lookup form, which has neither accents nor punctuation.
_CONTENTS = re.compile(
    r"(?:table of )?contents(?: of .*)?|(?:list of )?illustrations|table des matieres|inhalt(?:sverzeichnis)?"
    r"|indice"
)
_MATTER = re.compile(
    r"(?:(?:the|a|an) )?(?:(?:author|editor|translator|publisher|transcriber)s? |original |biographical )?"
    r"(?:(?:preface|foreword|introduction|afterword|dedication|advertisements?|notice)"
    r"(?: (?:to|by|of|for) .*)?|(?:prefatory |introductory |explanatory |foot|end)?notes?"
    r"(?: (?:on|to) the (?:text|\w+ edition))?|appendix(?: .{1,60})?|appendices|glossary|index|bibliography"
    r"|acknowledge?ments?|about the (?:author|publisher|translator)|(?:also|other books|books) by .*"
    r"|by the same author|praise for .*|colophon|imprint|(?:un)?copyright|epigraph|errata|chronology"
    r"|further reading|title page|cover|vorwort|vorrede|nachwort|anmerkungen|avant propos"
    r"|prefacio|prefazione)"
)
_THE_END = re.compile(
    r"(?:the )?end|finis|fin|ende|fine|(?:the )?end of (?:the )?(?:\w+ )?(?:vol|book|part).*"
)
_MINOR_WORDS = 4  # letters; a title leaves words up to this length in lower case


@dataclass(frozen=True, slots=True)
class Heading:
    """A parsed heading. `word` is its keyword, such as "Chapter" or "Prologue".

    A heading of the kind `numeral` has no keyword, and one of the kind `title` has no number either.
    """

    kind: Literal["part", "chapter", "numeral", "unnumbered", "title"]
    word: str = ""
    number: int | None = None
    title: str = ""


def parse_heading(text: str, marked: bool = False) -> Heading | None:
    """Parse a line as a heading, or return None.

    `marked` says that the file marks it as a heading, so it need not look like one.
    """
    if len(text) > LONGEST_HEADING:
        return None
    text = text.strip("_*=~ ")
    if found := _KEYWORD_FIRST.fullmatch(text) or _NUMBER_FIRST.fullmatch(text):
        title, word = _title(found), found["word"].lower()
        parted = bool(found["mark"].strip(", ")) and not title[:1].islower()
        if marked or not title or is_title(title) or (parted and (found["chapter"] or len(title) < 50)):
            kind = "chapter" if found["chapter"] else "part"
            return Heading(kind, _IN_FULL.get(word, word).capitalize(), _value(found["number"]), title)
    elif _IDEOGRAPHIC.fullmatch(text):
        return Heading("unnumbered", text.split()[0], None, " ".join(text.split()[1:]))
    elif found := _UNNUMBERED.fullmatch(text):
        if marked or is_title(text):
            return Heading("unnumbered", found["word"].capitalize(), None, _title(found))
    elif (found := _NUMBER_ALONE.fullmatch(text)) and (number := _value(found["number"])):
        title, figures = _title(found), found["number"].isdigit()
        # "I Go to Sea" and "Two Gallants" are titles.
        parted = bool(found["mark"].strip(" ")) and found["mark"] != "-"
        numeral = (
            parted or figures or (found["number"].isupper() and re.fullmatch(_ROMAN, found["number"].lower()))
        )
        fits = marked or is_title(title) or (parted and is_caption(title))
        if (not title and (marked or not text[0].islower())) or (numeral and fits):
            return Heading("numeral", "", number, title)
    return None


def is_title(text: str) -> bool:
    """Whether it is written in capitals, or with a capital on each word but the minor ones."""
    words = re.findall(r"[^\W\d_][\w'’-]*", text)
    if not words or text.endswith((",", ";", ":")) or words[0][0].islower():
        return False
    if text.isupper():
        return len(text) <= LONGEST_HEADING
    capitals = [word[0].isupper() for word in words if len(word) > _MINOR_WORDS or word[0].isupper()]
    is_sentence = text.rstrip("\"”’'_").endswith((".", "!", "?", "-", "—")) and words[-1][0].islower()
    return len(text) <= LONGEST_TITLE and all(capitals) and not is_sentence


def is_caption(text: str) -> bool:
    """Whether it is a short line that does not end as a sentence does."""
    return len(text) <= LONGEST_TITLE and text[:1].isupper() and text[-1].isalnum()


def matter_of(text: str, marked: bool = False) -> Literal["contents", "matter", "end"] | None:
    """Whether this line heads a list of contents or other front or back matter, or says "The End"."""
    if len(text) > LONGEST_TITLE or text.startswith(SPEECH_OPENERS):
        return None
    form = lookup_form(text)
    if _THE_END.fullmatch(form):
        return "end" if text.isupper() or form not in ("fine", "end") else None
    if not (marked or is_title(text.rstrip(":")) or is_caption(text.rstrip(":"))):
        return None
    return "contents" if _CONTENTS.fullmatch(form) else "matter" if _MATTER.fullmatch(form) else None


def _title(found: re.Match[str]) -> str:
    return " ".join(found["title"].split()).strip("_* ")


def _value(number: str) -> int | None:
    """None for "last"."""
    number = number.lower()
    if number[0].isdigit():
        return int(number.rstrip("stndrh"))
    if re.fullmatch(_ROMAN, number):
        return roman_value(number)
    words = re.findall(r"\w+", number.rpartition("hundred")[2])
    below = sum(next((value for form, value in _NUMBER_WORDS if form.fullmatch(word)), 0) for word in words)
    return below + 100 * ("hundred" in number) or None
