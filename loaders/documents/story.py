"""A document's story and its chapters, without what was printed before and after it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from ...graph.names import lookup_form
from ...graph.records.documents import Chapter
from .document import Block, Document
from .headings import SPEECH_OPENERS, is_caption, is_title, matter_of, parse_heading
from .outline import SHORTEST_CHAPTER, Outline, find_outline
from .title_page import TitlePage, is_imprint, read_title_page

OPENING = "Opening"  # the name of the story that comes before the first heading
_NOT_STORY = re.compile(
    r"\[(?:Illustration|Frontispiece|Footnote|Sidenote|Transcriber['’]?s)\b[^\[\]]{0,3000}\]"
    r"|\{[^{}]{0,500}\.(?:jpg|png|gif)\}| ?\[(?:Pg|Page) \w{1,6}\]",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Story:
    """`pages` has the offset and number of each page. `left_out` has the other parts' names and lengths."""

    text: str
    chapters: tuple[Chapter, ...]
    pages: tuple[tuple[int, int], ...]
    title_page: TitlePage
    left_out: Counter[str]


def find_story(document: Document, title: str) -> Story:
    """`title` is what the work is probably called, which helps to tell where its title page ends."""
    blocks = [part for block in document.blocks for part in _cleaned(block)]
    outline, listed = find_outline(blocks)
    title_page = read_title_page([block.text for block in blocks[: min(outline, default=len(blocks))]], title)
    titles = {lookup_form(each) for each in (title, title_page.title) if each}
    outline = _without_title_page(outline, blocks, titles)
    front = list(
        _front(blocks[: min(outline, default=len(blocks))], listed, titles, title_page, bool(outline))
    )
    parts = [*front, *_body(blocks, len(front), outline, listed)]
    left_out, offsets, pages, length = Counter[str](), {}, [], 0
    for i, (block, part) in enumerate(zip(blocks, parts, strict=True)):
        offsets[i] = length
        pages += [(length + (0 if part else at), number) for at, number in block.pages]
        if part:
            left_out[part] += len(block.text)
        elif block.text:
            length += len(block.text) + 2
    text = "\n\n".join(
        block.text for block, part in zip(blocks, parts, strict=True) if block.text and not part
    )
    chapters = tuple(_chapters(outline, offsets, len(text)))
    return Story(
        text,
        chapters,
        tuple((at, n) for at, n in dict(pages).items() if at < len(text)),
        title_page,
        left_out,
    )


def _cleaned(block: Block) -> Iterator[Block]:
    """Without captions of pictures and the like; and in two, if a heading has no empty line below it."""
    if _NOT_STORY.search(block.text):
        block = replace(block, text=_NOT_STORY.sub("", block.text).strip())
        if not block.text:
            return
    first, _, rest = block.text.partition("\n")
    if rest and not block.level and not block.pages and not is_title(rest) and not is_caption(rest):
        heading = parse_heading(first)
        starts_prose = rest[-1] in ".!?\"”’'" or len(rest) > 200
        if starts_prose and (heading or matter_of(first)) and not parse_heading(rest.partition("\n")[0]):
            yield from (replace(block, text=first), Block(rest))
            return
    yield block


def _without_title_page(outline: Outline, blocks: Sequence[Block], titles: set[str]) -> Outline:
    """A title page may have a heading too: the work's title, or "Volume I" above the preface."""
    for i, j in pairwise(list(outline)):
        heading, below = outline[i], blocks[i + 1 : j]
        is_short = sum(len(block.text) for block in below) < SHORTEST_CHAPTER
        is_own = heading.kind == "title" and (
            lookup_form(heading.title) in titles or any(is_imprint(block.text) for block in below[:3])
        )
        has_matter = heading.kind == "part" and any(matter_of(block.text) for block in below)
        if not ((is_own and is_short) or has_matter):
            break
        outline = {k: each for k, each in outline.items() if k != i}
    return outline


def _front(
    blocks: Sequence[Block], listed: set[int], titles: set[str], title_page: TitlePage, chaptered: bool
) -> list[str | None]:
    """The name of the front matter that each block before the first heading is in, or None in the story."""
    parts: list[str | None] = []
    part: str | None = "title page"
    in_prose = False  # whether `part` is a preface or the like, which only another heading ends
    told = 0
    for i, block in enumerate(blocks):
        text = block.text
        matter = matter_of(text, bool(block.level))
        if not chaptered and told > SHORTEST_CHAPTER:
            break
        if matter in ("contents", "matter"):
            part, in_prose = _name(text), matter == "matter"
        elif len(text) < 200 and lookup_form(text) in titles:
            part, in_prose = "title page", False
        elif in_prose:
            in_prose = chaptered or not (block.level or (block.spaced and is_title(text)))
        elif part and i >= title_page.length and i not in listed and not _is_display(text, i, title_page):
            part = None
        parts.append(part)
        told += 0 if part else len(text)
    if not chaptered:
        return parts if told else [None] * min(len(blocks), 1)
    # Above the contents or a preface, or if it is short, such text is a dedication, a motto or a blurb.
    start = max((i + 1 for i, part in enumerate(parts) if part), default=0)
    length = sum(len(block.text) for block in blocks[start:])
    if length < SHORTEST_CHAPTER and (start or length < 200):
        start = len(parts)
    above = sum(len(block.text) for block, part in zip(blocks[:start], parts, strict=False) if not part)
    if above > 4 * SHORTEST_CHAPTER:
        return parts
    return [part or ("title page" if i < start else None) for i, part in enumerate(parts)]


def _is_display(text: str, index: int, title_page: TitlePage) -> bool:
    """Whether it is set as the lines of a title page or of the contents are, and not as prose."""
    if not index and not title_page.length:
        return is_imprint(text)
    lines = text.split("\n")
    entries = sum(bool(is_title(line) or is_caption(line) or parse_heading(line)) for line in lines)
    is_speech = text.startswith(SPEECH_OPENERS)
    return is_imprint(text) or not re.search(r"[^\W\d]", text) or (entries > len(lines) / 2 and not is_speech)


def _body(blocks: Sequence[Block], start: int, outline: Outline, listed: set[int]) -> Iterator[str | None]:
    """Like `_front`, for the rest. Back matter starts after the last heading, or late in the text."""
    last = max(outline, default=(start + len(blocks)) // 2)
    following = dict(pairwise([*outline, len(blocks)]))
    part, end = None, len(blocks)
    for i in range(start, len(blocks)):
        block = blocks[i]
        if i in outline:
            part, end = None, following[i]
        elif i - 1 not in outline and (matter := matter_of(block.text, bool(block.level))):
            stands_out = block.level or block.spaced or block.text.isupper() or matter == "end"
            is_short = end - i < 30 and sum(len(each.text) for each in blocks[i:end]) < SHORTEST_CHAPTER
            if block.level or (stands_out and (i > last or is_short)):
                part = "after the end" if matter == "end" else _name(block.text)
        yield part or ("contents" if i in listed and i > last else None)


def _name(heading: str) -> str:
    return " ".join(heading.lower().split()).strip("_*.: ")


def _chapters(outline: Outline, offsets: dict[int, int], length: int) -> Iterator[Chapter]:
    """Chapters that together cover the text. The heading of a part belongs to the chapter below it."""
    numbered = Counter((h.word, h.number) for h in outline.values() if h.kind != "part" and h.number)
    starts_again = max(numbered.values(), default=0) > 1
    found: list[tuple[int, str, str | None, str | None]] = []
    parts: dict[str, str] = {}  # "Volume 1" by "Volume", the outermost first
    start, number = None, 0
    first = next((heading for heading in outline.values() if heading.kind == "part"), None)
    if first and first.number == 2:  # the heading of the first part stood on the title page, or nowhere
        parts[first.word] = f"{first.word} 1"
    indexes = list(outline)
    for i, j in zip(indexes, [*indexes[1:], None], strict=False):
        heading = outline[i]
        start = offsets[i] if start is None else start
        if heading.kind == "part":
            outer = list(parts)[: list(parts).index(heading.word)] if heading.word in parts else list(parts)
            parts = {word: parts[word] for word in outer}
            parts[heading.word] = f"{heading.word} {heading.number or 'the last'}"
            if (
                j is not None
                and offsets[j] - offsets[i] < SHORTEST_CHAPTER
                and (outline[j].kind, outline[j].word) != ("part", heading.word)
            ):
                continue
            name = ", ".join(parts.values())
        elif heading.kind == "unnumbered":
            name = heading.word
        elif heading.kind == "title" and heading.title:
            name = heading.title
        else:
            number = heading.number or number + 1
            name = ", ".join(
                [*(parts.values() if starts_again else ()), f"{heading.word or 'Chapter'} {number}"]
            )
        found.append((start, name, heading.title.rstrip(".") or None, ", ".join(parts.values()) or None))
        start = None
    if found and found[0][0]:
        found.insert(0, (0, OPENING, None, None))
    uses = Counter[str]()
    ends = [*(start - 2 for start, *_ in found[1:]), length]
    for (start, name, title, part), end in zip(found, ends, strict=False):
        if end > start:
            uses[name] += 1
            yield Chapter(name if uses[name] == 1 else f"{name} ({uses[name]})", start, end, title, part)
