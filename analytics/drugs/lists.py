"""Finds the lists among a sentence's mentions: "A, B (e.g. C) or D".

What a sentence says of one member of a list it nearly always says of all, so both methods
decide once for each two lists. A sentence with 55 drugs then has a handful of candidates, not 1,485.
"""

import re
from dataclasses import dataclass

from ...graph.records.drugs import Sentence

WORD = re.compile(r"[^\W\d_]+")
DOSE = re.compile(r"\(?\s*\d[\d.,/ -]*(?:mg|mcg|g|iu|units?|%)\b[^,;:()]{0,24}\)|\d[\d.]* ?(?:mg|mcg|g)\b\S*")
EXAMPLE = re.compile(
    r"\b(?:e\. ?g|i\. ?e|eg|ie|such as|including|like|especially|particularly|for example)\b"
)
OPENS_ITEM = re.compile(r"\s*(?:[-\w]+\s*){0,2}?(?:[,;()\[\]/*]|\b(?:or|nor|and|such as|including|like)\b)")
CLOSES_ITEM = re.compile(r"(?:[,;(\[/]|\b(?:or|nor|and|as|including|like)\b)[\s.:]*(?:[-\w]+\s+){0,2}$")
# A gap with one of these holds a clause or a phrase of its own, not the rest of a list.
CLAUSE = re.compile(
    r"\b(?:with|without|is|are|was|were|be|been|has|have|had|may|can|could|should|must|will|would|do|does|did"
    r"|not|no|when|while|if|because|since|but|although|whereas|plus"
    r"|increase[sd]?|decrease[sd]?|reduce[sd]?|inhibit(?:s|ed)?|enhance[sd]?|potentiate[sd]?)\b"
)
PREPOSITION = re.compile(r"\b(?:on|by|to|in|of|than|at|after|before|alone)\b")
LONGEST_GAP = 7  # words; longer gaps in the training set are mostly clauses


@dataclass(frozen=True, slots=True)
class DrugList:
    """One mention or a list of them: their positions in the sentence's mentions, and the text covered."""

    members: tuple[int, ...]
    start: int
    end: int


def find_lists(sentence: Sentence) -> list[DrugList]:
    """The lists in reading order. Every mention with words of its own is in exactly one."""
    mentions, text = sentence.mentions, sentence.text
    order = sorted((i for i, m in enumerate(mentions) if m.starts), key=lambda i: mentions[i].starts[0])
    runs: list[list[tuple[int, str]]] = []
    reached = 0
    for index in order:
        start = mentions[index].starts[0]
        gap = DOSE.sub("", text[reached:start].lower()).strip()
        # Flattened labels run a heading into the next words: "with VIRACEPT Antiarrhythmics: ...".
        run_in = text[reached:start].isspace() and text[start].isupper()
        if runs and not run_in and _joins(gap, len(runs[-1])):
            runs[-1].append((index, gap))
        else:
            runs.append([(index, "")])
        reached = max(reached, mentions[index].ends[-1])
    return [_cover(sentence, members) for run in runs for members in _split(run)]


def are_listed_together(lists: list[DrugList], first: int, second: int) -> bool:
    return any(first in found.members and second in found.members for found in lists)


def _joins(gap: str, length: int) -> bool:
    """Whether the text between two mentions continues a list that has `length` mentions so far."""
    gap = gap.replace("but not limited to", "")
    if (
        length > 2
        and not CLAUSE.search(gap)
        and re.search(r"[,;](?:\s+[-\w]+){0,2}$", gap)
        and ":" not in gap
    ):
        return True  # a long list also has items that are no drug's name
    if gap in ("", "containing", "-containing"):
        return True
    if CLAUSE.search(gap) or PREPOSITION.search(gap):
        return False
    if len(WORD.findall(gap)) > LONGEST_GAP or ":" in EXAMPLE.split(gap)[0]:
        return False
    return bool(OPENS_ITEM.match(gap) and CLOSES_ITEM.search(gap + " "))


def _split(run: list[tuple[int, str]]) -> list[list[int]]:
    """Split a run of mentions where they form no list: "A and B" may interact, as may "with A, B rises"."""
    lists: list[list[int]] = [[run[0][0]]]
    depth, listing, closed = 0, False, False
    for position, (index, gap) in enumerate(run[1:], 1):
        depth = max(0, depth + sum(map(gap.count, "([")) - sum(map(gap.count, ")]")))
        outside = re.sub(r"^[^(\[]*[)\]]|[(\[].*", "", gap)
        cut = False
        if not depth:
            if re.match(r"[\s,]*and\b(?!/)", outside) and not listing:
                cut = True
            elif EXAMPLE.search(outside):
                listing = True
            elif re.search(r"\b(?:and|or|nor)\b", outside):
                closed = True
            elif "," in outside or ";" in outside:
                cut = position == len(run) - 1 and (closed or not listing)
                listing, closed = True, False
        if cut:
            lists.append([])
            listing = closed = False
        lists[-1].append(index)
    return lists


def _cover(sentence: Sentence, members: list[int]) -> DrugList:
    start = sentence.mentions[members[0]].starts[0]
    end = max(sentence.mentions[index].ends[-1] for index in members)
    covered = sentence.text[start:end]
    unclosed = sum(map(covered.count, "([")) > sum(map(covered.count, ")]"))
    if unclosed and (rest := re.match(r"[^()\[\]]{0,30}[)\]]", sentence.text[end:])):
        following = (m.starts[0] for m in sentence.mentions if m.starts and m.starts[0] >= end)
        if min(following, default=len(sentence.text)) >= end + rest.end():
            end += rest.end()
    return DrugList(tuple(members), start, end)
