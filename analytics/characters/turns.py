"""Turns of speech: the quotations that make up each, its speech tag, and whom it calls by name."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from .english import BEFORE_ADDRESS, INDEFINITE, SPEECH_VERBS
from .names import Form, Occurrence, Occurrences
from .tokens import NARRATION, STOPS, Tokens

NONE = -1
LONGEST_PAUSE = 150  # tokens of narration within a conversation
_LONGEST_TAG = 40  # tokens
_PERSONAL = ("he", "she", "i", "they", "we")
_LEAST_DESCRIBED = 3  # speech tags, for a description to count as a name
_LEAST_GENERIC = 0.1  # of all speech tags


@dataclass(frozen=True, slots=True)
class Turn:
    """One quotation, or several that only a speech tag or a new paragraph parts.

    `tag` is the token that its speech tag has for a subject. `before` and `after` are the subjects of the
    nearest sentences of narration on each side, with no other turn between. Each may be NONE.
    """

    quotations: range
    first: int
    last: int
    tag: int
    tag_follows: bool
    before: int
    after: int
    conversation: int


def find_turns(tokens: Tokens, names: Occurrences) -> list[Turn]:
    name_ends = {each.first: each.last for own in names.values() for each in own}
    firsts = np.searchsorted(tokens.start, [each.start for each in tokens.quotations]).tolist()
    lasts = (np.searchsorted(tokens.start, [each.end for each in tokens.quotations]) - 1).tolist()
    tags = [_following_tag(tokens, last, name_ends) for last in lasts]
    groups: list[list[int]] = []
    for number, quotation in enumerate(tokens.quotations):
        between = range(lasts[number - 1] + 1, firsts[number])
        if number and (
            quotation.continues
            or (
                quotation.paragraph == tokens.quotations[number - 1].paragraph
                and (tags[number - 1] != NONE or tokens.words[between.start] == "(")
                and len(between) <= _LONGEST_TAG
                and STOPS.isdisjoint(tokens.words[at] for at in between[:-1])
                and sum(map(tokens.is_subject, between)) <= 1 + (tokens.words[firsts[number]][0].islower())
            )
        ):
            groups[-1].append(number)
        else:
            groups.append([number])
    turns: list[Turn] = []
    conversation = 0
    for group in groups:
        first, last = firsts[group[0]], lasts[group[-1]]
        previous = turns[-1].last if turns else -1
        if turns and (first - previous > LONGEST_PAUSE or tokens.chapter[first] != tokens.chapter[previous]):
            conversation += 1
        following = next((tags[number] for number in group if tags[number] != NONE), NONE)
        before = _subject(tokens, first - 1, -1)
        introduces = before != NONE and tokens.words[first - 1] not in STOPS
        tag = following if following != NONE or not introduces else before
        after = _subject(tokens, last + 1, 1, skip=following)
        own = range(group[0], group[-1] + 1)
        turns.append(Turn(own, first, last, tag, following != NONE, before, after, conversation))
    return turns


def find_descriptions(tokens: Tokens, turns: list[Turn]) -> Occurrences:
    """Find the descriptions that speech tags often use, such as "the tall soldier", and all their uses."""

    def described(head: int) -> tuple[Form, Occurrence] | None:
        for first in range(head, max(head - 3, 0), -1):
            if not tokens.words[first].islower() or tokens.tag[first][:2] not in ("NN", "JJ"):
                break
            if tokens.lower[first - 1] == "the":
                return Form("", tuple(tokens.lower[first : head + 1]), True), Occurrence(first, head)
        return None

    tagged = Counter(found[0] for turn in turns if turn.tag != NONE and (found := described(turn.tag)))
    # "The man" and "the old lady" are now one person and now another, unless the story has few others.
    generic = max(_LEAST_DESCRIBED, _LEAST_GENERIC * sum(turn.tag != NONE for turn in turns))
    forms = {
        form
        for form, count in tagged.items()
        if count >= (generic if form.stated_gender or form.words[-1] in INDEFINITE else _LEAST_DESCRIBED)
    }
    heads = {form.words[-1] for form in forms}
    occurrences = defaultdict(list)
    for at, word in enumerate(tokens.words):
        found = described(at) if word in heads and tokens.role[at] != "compound" else None
        if found and found[0] in forms:
            occurrences[found[0]].append(found[1])
    return dict(occurrences)


def is_called(tokens: Tokens, name: Occurrence) -> bool:
    """Whether the name stands as a form of address does: "Come, my dear Jane, sit down"."""
    if tokens.quotation[name.first] == NARRATION or tokens.beside(name.last, 1)[-1:].isalnum():
        return False
    before = (tokens.beside(name.first, -by) for by in range(1, 6))
    return BEFORE_ADDRESS.issuperset(takewhile(str.isalnum, before))


def _following_tag(tokens: Tokens, last: int, name_ends: Mapping[int, int]) -> int:
    """The subject of "said her mother" or "Tom went on", if such words follow the quotation."""
    at = last + 1
    while at < len(tokens) and tokens.words[at] in (",", "(", "--", "—", "?", "!"):
        at += 1
    if (
        at >= len(tokens)
        or tokens.quotation[at] != NARRATION
        or tokens.paragraph[at] != tokens.paragraph[last]
    ):
        return NONE
    own = list(takewhile(lambda i: tokens.beside(at, i - at)[-1:] not in ",;:?!", range(at, at + 12)))
    own = list(takewhile(lambda i: tokens.words[i] != ".", own))
    has_verb = any(tokens.lower[i] in SPEECH_VERBS for i in own[:6])
    if not own or not (has_verb or tokens.words[last] == "," or tokens.words[at][0].islower()):
        return NONE
    if tokens.words[last] == "." and not (has_verb and len(own) <= 4):
        return NONE
    for i in own[:7]:
        if i in name_ends:
            if tokens.beside(name_ends[i], 1) != "'s":
                return name_ends[i]
        elif tokens.lower[i] in _PERSONAL:
            return i
        elif tokens.tag[i] in ("VBG", "TO") and tokens.beside(i, -1) not in ("the", "his", "her"):
            break
        elif (
            tokens.tag[i] in ("NN", "NNS")
            and tokens.lower[i] not in SPEECH_VERBS
            and i > at
            and tokens.tag[at] != "CC"
        ):
            goes_on = i + 1 in own and (tokens.tag[i + 1] == "NN" or i + 1 in name_ends)
            if tokens.beside(i, 1) != "'s" and (not goes_on or tokens.lower[i + 1] in SPEECH_VERBS):
                return i
    return NONE


def _subject(tokens: Tokens, start: int, step: int, skip: int = NONE) -> int:
    """The main subject of the sentence at `start`, or of the next one if that holds the token `skip`."""
    at, subjects, sentence = start, [], None
    while 0 <= at < len(tokens) and tokens.quotation[at] == NARRATION and abs(at - start) < LONGEST_PAUSE:
        if sentence is not None and tokens.sentence[at] != sentence:
            break
        if skip == NONE or tokens.sentence[at] != tokens.sentence[skip]:
            sentence = tokens.sentence[at]
            subjects += [at] * tokens.is_subject(at)
        at += step

    def rank(subject: int) -> tuple[bool, bool]:
        verb = tokens.head[subject]
        is_main = verb >= 0 and tokens.role[verb] in ("ROOT", "conj")
        return is_main, tokens.tag[subject] == "NNP" or tokens.lower[subject] in _PERSONAL

    return max(subjects, key=rank, default=NONE)
