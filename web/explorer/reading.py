"""A work's text, a chapter or a scene at a time, opened at any of its quotations."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from ...analytics.passages.index import DividedText
from ...analytics.passages.stored import stored_texts
from ...api.pipeline import Pipeline
from ...graph import Store
from ...graph.errors import NotFoundError
from ...queries import cypher
from .cards import card
from .results import Page, Spoken

PAGE_LENGTH = 40_000  # characters; a longer chapter has several pages
WORD = re.compile(r"\w+")
QUOTED_WORDS = 200


def page(
    pipeline: Pipeline, id: str, number: int | None, span: tuple[int, int] | None, quote: str | None
) -> Page:
    """`id` is a work or any part of one, and `span` or `quote` is what to mark within that node's text."""
    store, node = pipeline.store, card(pipeline, id)
    rows = store.read(cypher("explorer/_whole"), id=node.id)
    if not rows:
        raise NotFoundError(f"{node.name} is no work, and no part of one. It has no text to read.")
    whole = rows[0]
    work = next(own for _, own in stored_texts(store, [whole["work"]]))
    work = work if work.text else DividedText("\n\n".join(whole["sentences"]))
    speeches = list(_speeches(store, whole["work"], work))
    places = {each.id: (each.start, each.end) for each in (*speeches, *work.sections)}
    start, end = places.get(node.id) or _place_of(work, whole["start"], whole["text"])
    if quote:
        span = _place_of_quote(work.text, quote)
    elif span:  # an empty span stands for the word that starts there
        word = WORD.match(work.text, max(start + span[0], 0)) if span[0] == span[1] else None
        span = word.span() if word else (start + span[0], start + span[1])
    elif whole["text"]:
        span = start, end
    span = span if span and 0 <= span[0] < span[1] <= len(work.text) else None
    cuts = list(_cuts(work))
    number = bisect(cuts, span[0] if span else start) if number is None else number
    number = min(max(number, 1), len(cuts))
    first, last = [*cuts, len(work.text)][number - 1 : number + 1]
    return Page(
        work=card(pipeline, whole["work"]),
        pages=[work.where(at) or f"Part {count}" for count, at in enumerate(cuts, 1)],
        number=number,
        start=first,
        text=work.text[first:last],
        mark=span,
        speeches=[each for each in speeches if each.start < last and each.end > first],
    )


def _place_of(work: DividedText, start: int | None, text: str | None) -> tuple[int, int]:
    """The offsets of `text` in the work: at `start` if it is there, and otherwise its first occurrence."""
    if text and (start is None or not work.text.startswith(text, start)):
        start = work.text.find(text)
    return (start, start + len(text or "")) if start is not None and start >= 0 else (0, 0)


def _place_of_quote(text: str, quote: str) -> tuple[int, int] | None:
    """A quotation may be cut short by an ellipsis, and has lost the text's line breaks."""
    words = max(quote.split("…"), key=len).split()[:QUOTED_WORDS]
    found = re.search(r"\s+".join(map(re.escape, words)), text)
    return found.span() if found else None


def _speeches(store: Store, id: str, work: DividedText) -> Iterator[Spoken]:
    """A play's speeches have no offsets, but its text is those speeches in a row."""
    done = 0
    for row in store.read(cypher("explorer/_speeches"), id=id):
        start = work.text.find(row["text"], done) if row["start"] is None else row["start"]
        if start >= 0:
            done = start + row["length"]
            yield Spoken(row["id"], start, done, ", ".join(row["speakers"]) or None, row["score"])


def _cuts(work: DividedText) -> Iterator[int]:
    """Where each page starts: with each section, and within a long one at a paragraph if there is any."""
    starts = sorted({0, *(each.start for each in work.sections if 0 < each.start < len(work.text))})
    for start, end in pairwise([*starts, len(work.text)]):
        yield start
        while end - start > 1.25 * PAGE_LENGTH:
            gap = work.text.find("\n\n", start + PAGE_LENGTH * 3 // 4, start + PAGE_LENGTH)
            yield (start := gap + 2 if gap > 0 else start + PAGE_LENGTH)
