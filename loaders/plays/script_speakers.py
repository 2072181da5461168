"""Decides which of a plain-text script's labels are one character, and which listed role that is.

Two labels that answer each other are never one character.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import OSA

from ...graph.errors import LimitError
from .cast import MAX_ROLES, MAX_TYPO_SPEECHES, SEVERAL, Cue, Role
from .names import HONORIFICS, core_of, tidy, word_set, words_of

Name = tuple[str, ...]

# A label is a typo, or a second form of a name, only if it is this many times rarer than the usual one.
_RARER = 10
# With one of these before it, a name is somebody else's: `HIGGINS` is not `MRS. HIGGINS`.
_RELATIVES = word_set(
    "mrs miss ms lady madame mme mademoiselle mlle frau fraulein dona donna senora signora old young ghost "
    "first second third"
)
_RANKS = word_set(
    "king queen prince princess duke duchess earl count countess marquis marquess baron bishop archbishop "
    "cardinal roi reine princesse duc duchesse comte comtesse konig konigin prinz herzog graf grafin"
)


class Speakers:
    """`roles` has the cast list's roles and the other speakers, and `cue` points to them."""

    def __init__(self, labels: Sequence[str], listed: Sequence[Role]) -> None:
        """`labels` has the label of each speech, in order."""
        self._listed = {core_of(role.name): role for role in listed}
        self._titles = {name: _title(role) for name, role in self._listed.items()}
        self._parts = {label: self._split(label) for label in set(labels)}
        spellings: dict[Name, Counter[str]] = {}
        for label in labels:
            for part in self._parts[label]:
                spellings.setdefault(core_of(part), Counter())[part] += 1
        if len(spellings) > MAX_ROLES:
            raise LimitError(f"it has more than {MAX_ROLES:,} characters; split it into parts")
        self._counts = Counter({name: spelt.total() for name, spelt in spellings.items()})
        self._answering = {frozenset(map(core_of, pair)) for pair in set(pairwise(labels))}
        self._role_of: dict[Name, Role] = {
            name: self._listed[name] for name in spellings if name in self._listed
        }
        self._match_listed()
        self.roles = list(listed)
        for name, _ in self._counts.most_common():
            if name not in self._role_of:
                self._role_of[name] = self._role_of.get(self._meant(name)) or Role("", "", listed=False)
            self._role_of[name].spellings.update(spellings[name])
        for role in dict.fromkeys(self._role_of[name] for name in spellings):
            usual = role.spellings.most_common(1)[0][0]
            if not role.listed:
                role.name = usual
                self.roles.append(role)
            # The label is the key, unless it is abridged.
            forms = (core_of(role.name), _title(role))
            role.id = usual if any(_is_part(core_of(usual), form) for form in forms) else role.name

    def cue(self, label: str) -> Cue:
        return Cue(pointers=tuple(self._role_of[core_of(part)].id for part in self._parts[label]))

    def _split(self, label: str) -> list[str]:
        """The speakers of `ANNA and BOB`."""
        parts = [tidy(part) for part in SEVERAL.split(label) if words_of(part)]
        is_several = len(parts) > 1 and all(not part[0].islower() for part in parts)
        return parts if is_several and core_of(label) not in self._listed else [label]

    def _match_listed(self) -> None:
        """Match labels to the cast list.

        Labels with one possible role are matched first. That may leave one role for others, as for a surname
        that two roles share.
        """
        candidates = {
            name: found
            for name, _ in self._counts.most_common()
            if name not in self._role_of and (found := self._candidates(name))
        }
        while candidates:
            waiting = len(candidates)
            for name, roles in list(candidates.items()):
                free = [role for role in roles if self._may_be(name, role)]
                if len(free) == 1:
                    self._role_of[name] = free[0]
                    del candidates[name]
            if len(candidates) == waiting:
                break

    def _candidates(self, name: Name) -> list[Role]:
        listed = self._listed.items()
        found = [role for full, role in listed if _is_part(name, full)] or [
            role for full, role in listed if _is_part(name, full, abridged=True)
        ]
        # `PRINCE` may as well be `Henry, Prince of Wales` as `Prince John`, unless Henry has his own label.
        return found + [
            role
            for full, role in listed
            if (title := self._titles[full])
            and _is_part(name, title, abridged=True)
            and self._counts[full] * _RARER <= self._counts[name]
            and role not in found
        ]

    def _may_be(self, name: Name, role: Role) -> bool:
        others = [other for other, taken in self._role_of.items() if taken is role]
        full = core_of(role.name)
        if full[:1] != name[:1] and full[0] in _RELATIVES and (others or len(full) == len(name) + 1 > 2):
            return False
        return all(self._may_be_one(name, other) for other in others)

    def _may_be_one(self, name: Name, other: Name) -> bool:
        rare, usual = sorted((self._counts[name], self._counts[other]))
        is_abridged = len(name) == len(other) and (
            _is_part(name, other, abridged=True) or _is_part(other, name, abridged=True)
        )
        return frozenset((name, other)) not in self._answering and (is_abridged or rare * _RARER <= usual)

    def _meant(self, name: Name) -> Name:
        """The usual label for which this one is a typo or a fuller form; else itself."""
        if self._counts[name] > MAX_TYPO_SPEECHES:
            return name
        near = [
            other
            for other in self._role_of
            if self._counts[other] >= _RARER * self._counts[name]
            and frozenset((name, other)) not in self._answering
            and (_is_typo(name, other) or (name[1:] == other and name[0] in HONORIFICS - _RELATIVES))
        ]
        return near[0] if len(near) == 1 else name


def _title(role: Role) -> Name:
    """The rank with which a role's description starts, as in `King of Denmark, uncle to Hamlet`."""
    words = core_of(re.split(r"[,;]| and ", role.description or "")[0])
    return words if words and words[0] in _RANKS else ()


def _is_part(label: Name, full: Name, abridged: bool = False) -> bool:
    """Whether the name has the label's words, or their starts, in order: `MISS BELL` of `Miss Ann Bell`."""
    if not label or len("".join(label)) < 2:
        return False
    # `ROI` is not `Le page du roi`, nor `JULIET` the `Nurse to Juliet`.
    ends = next(
        (at for at, word in enumerate(full) if at and word in ("to", "du", "des", "with", "on")), None
    )
    words = iter(full[:ends])
    return all(any(word.startswith(each) if abridged else word == each for word in words) for each in label)


def _is_typo(name: Name, other: Name) -> bool:
    """One letter of one word is wrong. Another ending, as in Lubine or Maria, is another person."""
    differing = [pair for pair in zip(name, other, strict=False) if pair[0] != pair[1]]
    if len(name) != len(other) or len(differing) != 1:
        return False
    short, long = sorted(differing[0], key=len)
    is_ending = long.startswith(short) or (short[:-1] == long[:-1] and re.match("[aeo]", short[-1]))
    return len(short) > 3 and short.isalpha() and not is_ending and OSA.distance(short, long) == 1
