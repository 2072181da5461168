"""How a novel uses each form of name, which tells whether it is a person's, and of which gender."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
from nicknames import NickNamer

from .choosing import Columns
from .english import PRONOUNS, name_genders
from .names import Form, Occurrence, find_names
from .tokens import NARRATION, Tokens
from .turns import NONE, Turn, find_descriptions, find_turns, is_called

_PRONOUN_REACH = 25  # tokens after a name
_USUAL_GENDER = 3  # so many pronouns are as good as a given name that mostly has one gender
_BEFORE = {
    "in_or_at": ("in", "at", "into", "near", "through"),
    "to": ("to",),
    "from_or_of": ("from", "of"),
    "with": ("with", "by", "for"),
    "the": ("the",),
    "a": ("a", "an"),
    "dear": ("dear", "poor", "old", "little", "young"),
}


@dataclass(frozen=True)
class Usage:
    """How a novel uses one form of a name.

    `has_article` is true if "the" usually comes before it, and `narrated` counts its uses in narration.
    `tags` lists the turns whose speech tag has the name, `calls` those that address somebody by it, and
    `said` all turns that contain it. `she` and `he` count the pronouns that follow it in narration.
    """

    form: Form
    occurrences: list[Occurrence]
    has_article: bool
    narrated: int
    tags: list[int]
    calls: list[int]
    said: list[int]
    she: int
    he: int

    @property
    def count(self) -> int:
        return len(self.occurrences)

    @property
    def leaning(self) -> float:
        """From -1 for a man's name to 1 for a woman's."""
        return self.form.stated_gender or (self.she - self.he) / (self.she + self.he + 2)


@dataclass(frozen=True)
class Reading:
    """All that is known of a novel before any fitted model is used. `usages` has the most frequent first."""

    tokens: Tokens
    turns: list[Turn]
    usages: list[Usage]


@cache
def nicknames() -> NickNamer:
    return NickNamer()


def is_given_name(word: str) -> bool:
    return bool(nicknames().canonicals_of(word) or nicknames().nicknames_of(word))


def read_usage(tokens: Tokens) -> Reading:
    names = find_names(tokens)
    turns = find_turns(tokens, names)
    names |= find_descriptions(tokens, turns)
    tagged = {turn.tag: number for number, turn in enumerate(turns) if turn.tag != NONE}
    turn_of = [number for number, turn in enumerate(turns) for _ in turn.quotations]
    named = {each.first for own in names.values() for each in own}

    def pronoun_after(name: Occurrence) -> int:
        if tokens.is_subject(name.last) or name.last in tagged:
            for by in range(1, _PRONOUN_REACH):
                word = tokens.beside(name.last, by)
                if not word or name.last + by in named or word in ("it", "its", "itself"):
                    break
                if word in PRONOUNS and (word not in ("him", "her") or tokens.role[name.last + by] == "poss"):
                    return PRONOUNS[word]
        return 0

    usages = []
    words = {word for form, own in names.items() if len(own) > 5 for word in form.words}
    for form, own in names.items():
        has_article = sum(tokens.beside(each.first, -1) == "the" for each in own) > len(own) / 2
        if (has_article or form.title) and any(
            x.endswith("s") and {x[:-1], x.removesuffix("es")} - {x} & words for x in form.words[-1:]
        ):
            continue  # "the Miss Bennets" are no one person
        spoken = [each for each in own if tokens.quotation[each.first] != NARRATION]
        said = [turn_of[tokens.quotation[each.first]] for each in spoken]
        calls = [turn for turn, each in zip(said, spoken, strict=True) if is_called(tokens, each)]
        tags = [tagged[each.last] for each in own if each.last in tagged]
        genders = Counter(map(pronoun_after, own))
        if not (form.title or has_article) and is_given_name(form.words[0]):
            genders[name_genders().get(form.words[0], 0)] += _USUAL_GENDER
        usages.append(
            Usage(form, own, has_article, len(own) - len(spoken), tags, calls, said, genders[1], genders[-1])
        )
    return Reading(tokens, turns, sorted(usages, key=lambda usage: (-usage.count, usage.form)))


def person_features(reading: Reading) -> Columns:
    """A row for each form: what a person does, such as speak or own, and what a place does."""
    tokens, usages = reading.tokens, reading.usages
    small = Counter(word for word in tokens.words if word[0].islower())
    titled = Counter(word for each in usages if each.form.title for word in each.form.words * each.count)
    speaking = Counter(word for each in usages for word in each.form.words * len(each.tags))
    rows = []
    for usage in usages:
        form, count, words = usage.form, usage.count, usage.form.words or (usage.form.title,)
        before = Counter(tokens.beside(each.first, -1) for each in usage.occurrences)
        roles = Counter(tokens.role[each.last] for each in usage.occurrences)
        rows.append(
            {
                "count": min(count, 50),
                "words": len(form.words),
                "has_title": bool(form.title),
                "tags": min(len(usage.tags), 5),
                "calls": len(usage.calls) / count,
                "narrated": usage.narrated / count,
                "pronouns": (usage.she + usage.he) / (usage.narrated + _USUAL_GENDER),
                "subject": roles["nsubj"] / (usage.narrated + 1),
                "modifier": (roles["compound"] + roles["amod"]) / (usage.narrated + 1),
                "owns": sum(tokens.beside(each.last, 1) == "'s" for each in usage.occurrences) / count,
                "given_name": is_given_name(words[0]),
                "plural": words[-1].endswith("s"),
                "first_with_title": min(titled[words[0]] / count, 5),
                "last_with_title": min(titled[words[-1]] / count, 5),
                "first_speaks": min(speaking[words[0]], 5),
                "last_speaks": min(speaking[words[-1]], 5),
                "first_is_common": small[words[0]] / count,
                "last_is_common": small[words[-1]] / count,
                **{f"after_{name}": sum(before[x] for x in own) / count for name, own in _BEFORE.items()},
            }
        )
    return as_columns(rows)


def as_columns(rows: list[dict[str, float]]) -> Columns:
    return {name: np.array([row[name] for row in rows], np.float32) for name in (rows[0] if rows else ())}
