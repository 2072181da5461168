"""Finding what is said aloud: between double or single marks, or after a dash."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...graph.records.characters import Span
from .english import ABBREVIATED, SPEECH_VERBS

_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?!\s*\n))*")
_MARKS = {"double": re.compile('["“”«»]'), "single": re.compile("['‘’]")}
_DASH = re.compile(r"(?:--+|[—―–])\s*(?=[^\W\d]|[_.…])")
# The first of these in a paragraph is a vote for its style.
_STYLE = re.compile(
    rf"""(?P<dash>\A{_DASH.pattern})|(?P<double>["“«])|(?P<single>(?<!\w)['‘](?=[A-Z].{{0,2000}}?[,.?!]['’](?!\w)))""",
    re.DOTALL,
)
_WHOLE_WORK_VOTES = 5  # so that a chapter with little dialogue follows the rest
_STOPS = ",.?!;:…—–-"
_VERB = "|".join(sorted(SPEECH_VERBS - {"say", "ask", "saying", "told", "went", "thought", "spoke"}))
_WHO = r"(?:s?he|I|they|(?:the|his|her|an?|my|old)(?: [\w-]+){1,3}?|[A-Z][\w.’']*(?: [A-Z][\w’']*){0,2})"
_NOT_A_TITLE = "".join(rf"(?<!\b{title.capitalize()})" for title in sorted(ABBREVIATED))
# After a dash, only its words tell a tag from the speech. It runs to a stop, or to a comma after which
# it is not described how the words are said.
_TAG = re.compile(
    rf"(?:(?<=[,?!…])|(?<=\.\.\.)) (?:(?:{_VERB}) (?={_WHO})|{_WHO} (?:{_VERB}|went on)\b)"
    rf".*?(?:{_NOT_A_TITLE}[.:](?= |$)|,(?= (?!(?:\w+ly )?\w+ing\b|who\b|with an?\b))|$)",
    re.DOTALL,
)
# The narrator's words within the marks, as in: "But you (turning to her) know it".
_ASIDE = re.compile(
    rf"\s*\((?:(?:\w+ly )?[a-z]{{2,}}ing\b|(?:{_VERB})\b|s?he (?:{_VERB})\b)[^()]{{0,200}}\)[-—, ]*"
)


@dataclass(frozen=True, slots=True)
class Quotation:
    """A stretch of speech within one paragraph, without its marks.

    It is `unclosed` if the paragraph ends before a mark closes it, and `continues` one that is so.
    """

    start: int
    end: int
    paragraph: int
    unclosed: bool = False
    continues: bool = False


def paragraphs_of(text: str) -> list[Span]:
    return [(each.start(), each.start() + len(each[0].rstrip())) for each in _PARAGRAPH.finditer(text)]


def find_quotations(text: str, paragraphs: Sequence[Span], chapters: Sequence[int] = ()) -> list[Quotation]:
    """Each chapter has one style, since marks of the other kind are apostrophes or quotations within."""
    found: list[Quotation] = []
    styles = _styles(text, paragraphs, chapters)
    for number, (start, end) in enumerate(paragraphs):
        paragraph, style = text[start:end], styles[bisect(chapters, start)]
        carried = bool(found) and found[-1].unclosed and found[-1].paragraph == number - 1
        parts = _after_dash(paragraph) if style == "dash" else _between_marks(paragraph, style, carried)
        for first, last, unclosed in parts:
            own = paragraph[first:last]
            first, last = first + len(own) - len(own.lstrip()), first + len(own.rstrip())
            continues, resumes = carried and first <= 2, bool(found) and found[-1].paragraph == number
            carried = False
            if first < last and (continues or _is_speech(paragraph, first, last, resumes)):
                cuts = [
                    first,
                    *(at for x in _ASIDE.finditer(paragraph, first, last) for at in x.span()),
                    last,
                ]
                found += [
                    Quotation(start + a, start + b, number, unclosed and b == last, continues and a == first)
                    for a, b in zip(cuts[::2], cuts[1::2], strict=True)
                    if any(map(str.isalnum, paragraph[a:b]))
                ]
    return found


def _styles(text: str, paragraphs: Sequence[Span], chapters: Sequence[int]) -> list[str]:
    votes: dict[int, Counter[str]] = defaultdict(Counter)
    for start, end in paragraphs:
        if first := _STYLE.search(text[start:end]):
            votes[bisect(chapters, start)][first.lastgroup or ""] += 1
    whole = sum(votes.values(), Counter({"double": 1}))
    return [
        max(whole, key=lambda style: votes[chapter][style] + _WHOLE_WORK_VOTES * whole[style] / whole.total())
        for chapter in range(len(chapters) + 1)
    ]


def _between_marks(paragraph: str, style: str, carried: bool) -> Iterator[tuple[int, int, bool]]:
    """`carried` says that the paragraph before left a quotation open, which this one may close."""
    marks = [(each.start(), *_roles(paragraph, each.start())) for each in _MARKS[style].finditer(paragraph)]
    marks = [mark for mark in marks if mark[1] or mark[2]]
    opened = 0 if carried and len(marks) == 1 and not marks[0][1] and marks[0][3] else None
    for number, (at, opens, closes, is_sure) in enumerate(marks):
        if opened is None:
            opened = at + 1 if opens else None
        elif closes and (is_sure or not _closed_later(marks, number + 1)):
            yield opened, at, False
            opened = None
    if opened is not None:
        yield opened, len(paragraph), True


def _roles(paragraph: str, at: int) -> tuple[bool, bool, bool]:
    """Whether the mark there can open, whether it can close, and whether it is surely no apostrophe."""
    mark, before, after = paragraph[at], paragraph[at - 1 : at] or " ", paragraph[at + 1 : at + 2] or " "
    if mark in "“«":
        return True, False, True
    if mark in "”»":
        return False, True, True
    if mark == '"':
        opens = before.isspace() or not (before.isalnum() or before in ",.?!;" or after.isspace())
        return opens, at > 0 and (after.isspace() or not before.isspace()), True
    clipped = re.match(
        r"(?:em|tis|twas|twere|twill|twould|ee|im|er|ere|un|\d\d)\b", paragraph[at + 1 : at + 9]
    )
    opens = mark != "’" and not (before.isalnum() or before in ",.?!;" or after.isspace() or clipped)
    return opens, mark != "‘" and not (after.isalnum() or before.isspace()), not before.isalnum()


def _closed_later(marks: Sequence[tuple[int, bool, bool, bool]], first: int) -> bool:
    """Whether a sure mark closes before another opens, so that the mark of `goin'` or `boys'` does not."""
    for number in range(first, len(marks)):
        _, opens, closes, is_sure = marks[number]
        if opens or (closes and is_sure):
            return closes
    return True


def _after_dash(paragraph: str) -> Iterator[tuple[int, int, bool]]:
    if dash := _DASH.match(paragraph):
        tag = _TAG.search(paragraph, dash.end())
        yield dash.end(), tag.start() if tag else len(paragraph), False
        if tag:
            yield tag.end(), len(paragraph), False


def _is_speech(paragraph: str, start: int, end: int, resumes: bool) -> bool:
    """A title, or a word that the narrator only cites, runs on in the narrator's sentence.

    Speech starts with a capital, unless it `resumes` what was begun in the same paragraph.
    """
    said, before = paragraph[start:end].strip("_ "), paragraph[max(start - 30, 0) : max(start - 1, 0)].split()
    ends_in_stop = said.rstrip("'’\"”_) ")[-1:] in _STOPS
    if not (said and before):
        return True
    is_set_off = before[-1] in SPEECH_VERBS or not before[-1][-1].isalnum()
    if resumes:
        return is_set_off or (ends_in_stop and len(said.split()) > 2)
    if said[0].islower():
        return False
    return is_set_off or said[-1] in "?!" or (ends_in_stop and len(said.split()) > 5)
