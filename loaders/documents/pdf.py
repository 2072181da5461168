"""A PDF's text layer, by PDFium. Paragraphs are found from where the lines stand on the page."""

import re
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Any

from ...graph.errors import InputError, LimitError
from ..files import InputFile
from .document import Block, Document, NoTextError, check_length
from .headings import parse_heading
from .html import without_licence

MOST_PAGES = 20_000
LEAST_TEXT = 40  # characters on the median page; a scan has none, or only a library's stamp
SCANNED = "a scanned PDF without a text layer; run OCR on it first, as with ocrmypdf"
# A word that is broken at the end of a line has this mark, and the two lines come as one.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_BROKEN = ("\ufffe", "\x02", "\u00ad")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_pdfium = threading.Lock()  # the library serves one thread at a time


@dataclass(frozen=True, slots=True)
class _Line:
    """Distances are in points, from the bottom left corner of the page."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


Page = list[_Line]


def read_pdf(file: InputFile) -> Document:
    pages = _pages(file)
    if not pages or median(sum(len(line.text) for line in page) for page in pages) < LEAST_TEXT:
        raise NoTextError(file.where, SCANNED)
    shift, pages = _without_running_heads(pages)
    return Document(without_licence(list(_paragraphs(pages, shift))))


def _pages(file: InputFile) -> list[Page]:
    import pypdfium2

    data, pages, length = file.data(), [], 0
    with _pdfium:
        try:
            with pypdfium2.PdfDocument(data) as document:
                if len(document) > MOST_PAGES:
                    raise LimitError(f"{file.where} has over {MOST_PAGES:,} pages; split it into volumes.")
                for page in document:
                    text = page.get_textpage()
                    check_length(length := length + text.count_chars(), file.where)
                    pages.append(list(_lines(text)))
                    page.close()
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise NoTextError(file.where, "a PDF with a password; save a copy without it") from error
            raise InputError(f"{file.where} is damaged, or no PDF; get it again.") from error
    return pages


def _lines(page: Any) -> Iterator[_Line]:
    last = page.count_chars() - 1
    for found in _LINE.finditer(page.get_text_range()):
        if text := found[0].strip():
            first = found.start() + found[0].index(text)
            ends = (min(at, last) for at in (first, first + len(text) - 1))
            (left, bottom, _, top), (_, _, right, _) = (page.get_charbox(at, loose=True) for at in ends)
            yield _Line(" ".join(text.translate(_LIGATURES).split()), left, right, bottom, top - bottom)


def _without_running_heads(pages: Sequence[Page]) -> tuple[int, list[Page]]:
    """Return the offset from page indexes to printed page numbers, and the pages without running heads.

    A running head, foot or page number is a line at the top or bottom of a page that recurs on a nearby page,
    either unchanged or with a number that counts the pages.
    """

    def forms(index: int, line: _Line) -> set[tuple[str, int | None]]:
        words, heading = re.sub(r"\d+", "", line.text), parse_heading(line.text)
        counting = () if heading and heading.word else re.findall(r"\d{1,5}", line.text)
        return {(line.text, None), *((words, int(number) - index) for number in counting)}

    edges = [[*page[:2], *page[-2:]] for page in pages]
    marks = [
        {(*form, round(line.bottom / 4)) for line in edge for form in forms(index, line)}
        for index, edge in enumerate(edges)
    ]
    shifts, kept = Counter[int](), []
    repeats = Counter(mark for own in marks for mark in own)
    for index, page in enumerate(pages):
        near = set().union(*marks[max(0, index - 2) : index], *marks[index + 1 : index + 3])
        found = {
            (line, form[1])
            for line in edges[index]
            for form in forms(index, line)
            if (mark := (*form, round(line.bottom / 4))) in near or repeats[mark] > len(pages) / 3 > 1
        }
        shifts.update(shift for _, shift in found if shift is not None)
        kept.append([line for line in page if line not in {each for each, _ in found}])
    shift, count = shifts.most_common(1)[0] if shifts else (1, 0)
    return shift if count > len(pages) / 2 else 1, kept


def _paragraphs(pages: Sequence[Page], shift: int) -> Iterator[Block]:
    steps = [above.bottom - line.bottom for page in pages for above, line in pairwise(page)]
    step = Counter(round(each) for each in steps).most_common(1)[0][0] if steps else 0
    # Facing pages have other margins.
    margins = [_margins([line for page in pages[side::2] for line in page]) for side in (0, 1)]
    words = {word for page in pages for line in page for word in re.findall(r"\w+-\w+", line.text)}
    text, starts, spaced, ended, spare = "", [], False, True, 0.0
    for index, page in enumerate(pages):
        left, right = margins[index % 2]
        for above, line in zip([None, *page], page, strict=False):
            gap = above.bottom - line.bottom if above else 0
            indented = line.left > (above.left if above else left) + line.height / 2
            # A heading in large type may take several lines.
            same_heading = (
                above and round(above.height) == round(line.height) > step and gap < 1.3 * line.height
            )
            goes_on = text.endswith(_BROKEN) or same_heading or (line.text[0].islower() and not ended)
            # A line ends its paragraph if the next word would have fitted on it.
            room = len(line.text.split()[0]) + 2
            short = spare > room * (line.right - line.left) / len(line.text) + line.height
            new_page = not above and (ended or line.height > step or parse_heading(line.text))
            if text and not goes_on and (gap > 1.3 * step or indented or short or new_page):
                yield Block(text, spaced=spaced, pages=tuple(starts))
                text, starts, spaced = "", [], gap > 2.5 * step or (not above and ended)
            text = _joined(text, line.text, words)
            if not above and index + shift > 0:
                starts.append((len(text) - len(line.text), index + shift))
            ended = line.text[-1] in ".!?\"”’'»" and line.right < right - 4 * line.height
            spare = right - line.right
    if text:
        yield Block(text, spaced=spaced, pages=tuple(starts))


def _margins(lines: Sequence[_Line]) -> tuple[float, float]:
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    return (lefts[len(lines) // 10], rights[len(lines) * 9 // 10]) if lines else (0, 0)


def _joined(text: str, line: str, hyphenated: set[str]) -> str:
    """A word that was broken keeps its hyphen if the book has it so elsewhere."""
    if text.endswith(_BROKEN):
        whole = "-".join((*re.findall(r"\w+$", text[-40:-1]), *re.findall(r"^\w+", line)))
        return text[:-1] + "-" * (whole in hyphenated or line[0].isupper()) + line
    return text + " " * bool(text and text[-1] not in "—-") + line
