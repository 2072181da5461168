"""Gathering the forms of name into characters."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .aliases import Aliases
from .choosing import Chooser
from .english import INVOKED, name_genders
from .model import CastModel
from .tokens import Tokens
from .usage import Reading, Usage, is_given_name, person_features

_ALWAYS_PERSONAL = ("mr", "mrs", "miss", "sir", "dr", "lady", "aunt", "uncle", "captain", "colonel")
_LEAST_FIT_TO_JOIN = 0.25
_LEAST_LEANING = 0.3  # below this, the pronouns leave a gender unknown


@dataclass(frozen=True)
class Person:
    """The forms of one character's name, the most frequent first. A narrator may have none."""

    usages: Sequence[Usage]

    @property
    def count(self) -> int:
        return sum(usage.count for usage in self.usages)

    @property
    def is_described(self) -> bool:
        return bool(self.usages) and all(usage.form.described for usage in self.usages)

    @property
    def gender(self) -> int:
        """A title counts as much as a pronoun, each time that it is used."""
        votes = Counter({1: sum(each.she for each in self.usages), -1: sum(each.he for each in self.usages)})
        for usage in self.usages:
            votes[usage.form.stated_gender] += usage.count + 1
        leaning = (votes[1] - votes[-1]) / (votes[1] + votes[-1] + 2)
        return int(np.sign(leaning)) if abs(leaning) >= _LEAST_LEANING else 0


def find_cast(reading: Reading, model: CastModel) -> list[Person]:
    """The characters, the most mentioned first."""
    chances = model.persons.chances(person_features(reading)) if reading.usages else []
    personal = [
        usage
        for usage, chance in zip(reading.usages, chances, strict=True)
        if is_surely_personal(usage) or (chance > 0.5 and INVOKED.isdisjoint(usage.form.words[-1:]))
    ]
    return _cluster_aliases(Aliases(reading, personal), model.aliases)


def is_surely_personal(usage: Usage) -> bool:
    form = usage.form
    is_called = bool(usage.calls) and len(form.words) == 1
    has_title = form.title in _ALWAYS_PERSONAL and bool(form.words)
    return (
        form.described
        or has_title
        or len(usage.tags) > 1
        or (is_called and (is_given_name(form.words[0]) or form.words[0] in name_genders()))
    )


def _cluster_aliases(aliases: Aliases, model: Chooser) -> list[Person]:
    """Each form, the most frequent first, joins the character whose forms it fits best, or starts one."""
    usages, fits = aliases.usages, defaultdict(dict)
    chances = model.chances(aliases.features()) if aliases.pairs else []
    for (a, b), chance in zip(aliases.pairs, chances, strict=True):
        # The model was fitted to long novels, so it asks for too much evidence for an obvious short form.
        fits[b][a] = chance**0.5 if aliases.is_short_form(a, b) else chance
    groups: dict[int, list[int]] = {}  # under the number of their most frequent form
    group_of: dict[int, int] = {}

    def fit(forms: Sequence[int], others: Sequence[int]) -> float:
        """The mean chance of the pairs between two groups, in which frequent forms count most."""
        pairs = [(min(a, b), max(a, b)) for a in forms for b in others]
        if any(aliases.conflict(a, b) for a, b in pairs):
            return 0
        known = [(fits[b][a], usages[a].count * usages[b].count) for a, b in pairs if a in fits[b]]
        return sum(chance * weight for chance, weight in known) / max(sum(weight for _, weight in known), 1)

    for b in range(len(usages)):
        fitting = {group: fit([b], groups[group]) for group in {group_of[a] for a in fits[b]}}
        best, *others = sorted((x for x in fitting if fitting[x] > 0.5), key=lambda x: -fitting[x]) or [b]
        groups.setdefault(best, []).append(b)
        # A full name joins a given name and a surname, if nothing much speaks against it.
        for other in others if len(usages[b].form.words) > 1 and not usages[b].form.described else ():
            if fit(groups[best], groups[other]) > _LEAST_FIT_TO_JOIN:
                groups[best] += groups.pop(other)
        group_of |= dict.fromkeys(groups[best], best)
    people = (Person([usages[at] for at in sorted(own)]) for own in groups.values())
    return sorted(people, key=lambda person: -person.count)


def spelling(tokens: Tokens, usage: Usage) -> str:
    """The form as the novel mostly writes it, with its article if it mostly has one."""
    own = usage.occurrences
    written = Counter(" ".join(tokens.text[tokens.start[x.first] : tokens.end[x.last]].split()) for x in own)
    return "the " * usage.has_article + written.most_common(1)[0][0]
