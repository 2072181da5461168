"""What stands before a plain-text play: its title, author and cast list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from .cast import MAX_ROLES, Role
from .names import AND, display, tidy, words_of
from .script_labels import FIELD, SETTING, Labels
from .script_lines import Line

_BYLINE = re.compile(r"(?i:by|par|von) ([^\W\da-z][^,:]{2,60})")
_END_OF_NAME = re.compile(r" ?[,:;(}]\s*| [—–-]++\s+| ?\t\s*| {2,}+(?:[,:(—–-]\s*)?|\.{3,}|(?: \.){3,}")
_TWO_NAMES = re.compile(rf"(\w+) (?:{AND}) ([^\Wa-z]\w+)")
# One may stand in the table of contents, one over the list, and one over the first night's actors.
_MOST_CAST_HEADINGS = 3


@dataclass(frozen=True, slots=True)
class TitlePage:
    title: str | None
    authors: tuple[str, ...]
    year: int | None


def read_title_page(lines: Sequence[Line]) -> TitlePage:
    texts = [line.text for line in lines if not line.is_aside]
    fields = {
        name: match["value"].strip()
        for match in filter(None, map(FIELD.fullmatch, reversed(texts)))
        for name in ("title", "author", "year")
        if match[name]
    }
    first = next((text for text in texts if not FIELD.fullmatch(text)), "")
    if lines and lines[0].headings:
        first = ""
    bylines = [
        *texts[:40],
        *(f"by {name}" for by, name in pairwise(texts[:40]) if by.lower() == "by"),
    ]
    author = fields.get("author") or next(
        (match[1] for match in map(_BYLINE.fullmatch, bylines) if match), ""
    )
    year = re.search(r"\b\d{4}\b", fields.get("year", ""))
    return TitlePage(
        title=fields.get("title") or (display(first) if len(first) <= 100 and words_of(first) else None),
        authors=(display(author),) if author else (),
        year=int(year[0]) if year else None,
    )


def find_cast_list(lines: Sequence[Line]) -> tuple[list[Role], range]:
    """The roles under a heading such as `Dramatis personae`, and the lines that they take."""
    starts = [at for at, line in enumerate(lines) if "cast" in line.headings][:_MOST_CAST_HEADINGS]
    lists = [_cast_list(lines, start) for start in starts]
    return next((found for found in lists if len(found[0]) > 1), lists[0] if lists else ([], range(0)))


def _cast_list(lines: Sequence[Line], start: int) -> tuple[list[Role], range]:
    roles: dict[tuple[str, ...], Role] = {}
    end = start + 1
    has_headings = any(line.headings.keys() & {"act", "scene", "frame"} for line in lines[end:])
    for line in lines[end : end + MAX_ROLES]:
        name, *description = _END_OF_NAME.split(line.text.lstrip("-*• ")[:500], maxsplit=1)
        # A heading or a name's return ends the list; without headings, so does a gap after a block.
        closed = line.starts_block and end > start + 1 and not lines[end - 1].starts_block
        returns = any(words_of(opening.name) in roles for opening in line.openings if opening.rest)
        if line.headings or returns or (not has_headings and (closed or words_of(name) in roles)):
            break
        if words_of(name) in roles and not description and line.starts_block:
            break
        end += 1
        is_note = line.text[0] == "*" and line.text[1:2] != " "
        if not (is_note or FIELD.fullmatch(line.text) or SETTING.match(line.text)):
            for each in _names(tidy(name.replace("*", ""))):
                roles.setdefault(words_of(each), Role(each, each, description="".join(description)))
    return list(roles.values()), range(start, end)


def _names(entry: str) -> Iterator[str]:
    if two := _TWO_NAMES.fullmatch(entry):
        yield from two.groups()
    elif 0 < len(words_of(entry)) <= 5 and len(entry) < 60 and not re.match(r'[a-z]+ |.*["“]', entry):
        yield entry


def start_of_play(lines: Sequence[Line], labels: Labels, cast_at: int) -> int:
    """Where the front matter ends: at the first heading, unless a recurring speaker comes before it.

    All before the cast list, which stood at `cast_at`, is front matter, unless the list follows the play.
    """
    labelled = [at for at, line in enumerate(lines) if labels.find(line)]
    first = cast_at if labelled and cast_at <= labelled[len(labelled) // 10] else 0
    headed = any(line.headings.keys() & {"act", "scene"} for line in lines[first:])
    returning = _end_of_recurring_labels(lines, first, labels) if headed else 0
    for at, line in enumerate(lines[first:], first):
        if line.headings:
            return at
        if (label := labels.find(line)) and not FIELD.fullmatch(line.text):
            following = lines[at + 1] if at + 1 < len(lines) else None
            speaks = label.rest or (following and not following.headings and not labels.find(following))
            # A play is often called after a character, and its title stands alone as a label does.
            is_title = at == 0 and not label.rest and (headed or bool(following and following.starts_block))
            if speaks and not is_title and (not headed or (labels.is_known(label.name) and at < returning)):
                return at
    return len(lines)


def _end_of_recurring_labels(lines: Sequence[Line], first: int, labels: Labels) -> int:
    """The position after the last label that recurs before any heading. In a cast list, none recurs."""
    seen: dict[str, int] = {}
    end = 0
    for at, line in enumerate(lines[first:], first):
        if line.headings:
            break
        if label := labels.find(line):
            end = max(end, seen.get(label.name, 0))
            seen[label.name] = at + 1
    return end if len(seen) > 1 else 0
