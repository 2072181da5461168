"""Decides which role each speech belongs to, however its file spells the speaker."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rapidfuzz.distance import OSA

from ...graph.errors import LimitError
from ...graph.records.plays import Character, Gender
from .names import AND, HONORIFICS, OF, core_of, display, is_collective, tidy, words_of

# Scoring holds a table of speakers by speakers for each feature. The largest play known has 925.
MAX_ROLES = 1500
MAX_NAME_LENGTH = 300
# A spelling that is used this rarely may be a typo for a role that speaks under its right name too.
MAX_TYPO_SPEECHES = 2

# EarlyPrint's ids are the number of the text and a name: `A01057-orgilus`.
PREFIXED_ID = re.compile(r"[A-Z]\d[\d_.]*-(?=[^\W\d])")

SEVERAL = re.compile(rf"\s*[,&/+、]\s*|\s+(?:{AND})\s+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Cue:
    """How a speech names its speakers: by `pointers` to ids, else by a free `who`, else by its `label`."""

    pointers: tuple[str, ...] = ()
    who: str = ""
    label: str = ""

    @property
    def spelling(self) -> str:
        return self.who or self.label


@dataclass(eq=False, slots=True)
class Role:
    """An entry of the cast list, or a speaker that the list lacks."""

    id: str
    name: str
    gender: Gender | None = None
    group: bool = False
    description: str | None = None
    listed: bool = True
    pointer: str | None = None
    spellings: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)

    @property
    def speaks(self) -> bool:
        return bool(self.pointer or self.spellings)

    @property
    def key(self) -> str:
        if self.pointer or not self.spellings or self.id in self.spellings:
            return self.pointer or self.id
        return self.spellings.most_common(1)[0][0]


class Cast:
    """The roles of one play, matched to the cues of all its speeches.

    Two different pointers are always two characters, as in DraCor's own networks. Names without a pointer are
    matched to the cast list exactly first, then as short forms, and last as misspellings.
    """

    def __init__(self, roles: Iterable[Role], cues: Iterable[Cue]) -> None:
        self._roles: list[Role] = []
        self._by_id: dict[str, Role] = {}
        self._by_words: dict[str, list[Role]] = defaultdict(list)
        self._by_core: dict[str, list[Role]] = defaultdict(list)
        self._spelt: dict[str, tuple[Role, ...]] = {}
        for role in roles:
            if role.id not in self._by_id:
                self._add(role)
        counts = Counter(cues)
        self._follow_pointers(counts)
        self._match_spellings(counts)

    def speakers(self, cue: Cue) -> tuple[str, ...]:
        roles = [self._by_id[p] for p in cue.pointers] or self._spelt.get(cue.spelling, ())
        return tuple(sorted({role.key for role in roles}))

    def key_of(self, pointer: str) -> str | None:
        role = self._by_id.get(pointer)
        return role.key if role else None

    def characters(self) -> tuple[Character, ...]:
        by_key = {role.key: role for role in self._roles if not role.speaks}
        by_key |= {role.key: role for role in self._roles if role.speaks}
        names = Counter(role.name for role in by_key.values() if role.speaks)
        return tuple(
            _character(role, names[role.name] > 1) for role in self._roles if by_key[role.key] is role
        )

    def _add(self, role: Role) -> Role:
        if len(self._roles) >= MAX_ROLES:
            raise LimitError(f"it has more than {MAX_ROLES:,} characters; split it into parts")
        if len(role.id) > MAX_NAME_LENGTH:
            raise LimitError(
                f"the speaker '{role.id[:30]}…' is longer than {MAX_NAME_LENGTH} characters; shorten it"
            )
        self._roles.append(role)
        self._by_id[role.id] = role
        for index, form in ((self._by_words, words_of), (self._by_core, core_of)):
            for squashed in {"".join(form(role.id)), "".join(form(role.name))} - {""}:
                index[squashed].append(role)
        return role

    def _follow_pointers(self, counts: Counter[Cue]) -> None:
        pointers = dict.fromkeys(pointer for cue in counts for pointer in cue.pointers)
        for pointer in sorted(pointers, key=lambda pointer: pointer not in self._by_id):
            role = self._by_id.get(pointer) or self._same(pointer)
            if role is None or role.pointer:
                role = self._add(Role(pointer, "", listed=False))
            role.pointer = pointer
            self._by_id[pointer] = role
        for cue, count in counts.items():
            if len(cue.pointers) == 1 and cue.label:
                self._by_id[cue.pointers[0]].labels[cue.label] += count

    def _match_spellings(self, counts: Counter[Cue]) -> None:
        labels: dict[str, Counter[str]] = defaultdict(Counter)
        for cue, count in counts.items():
            if cue.spelling and not cue.pointers:
                labels[cue.spelling][cue.label] += count
        for spelling, printed in labels.items():
            if role := self._same(spelling):
                self._assign(spelling, role, printed)
        # Lone speakers come first, and the frequent before the rare, so that the rest can refer to them.
        rest = [spelling for spelling in labels if spelling not in self._spelt]
        for spelling in sorted(rest, key=lambda s: (bool(SEVERAL.search(s)), -labels[s].total())):
            printed = labels[spelling]
            if parts := self._parts(spelling):
                self._spelt[spelling] = tuple(self._find(part, "", 1) for part in parts)
            else:
                role = self._find(spelling, printed.most_common(1)[0][0], printed.total())
                self._assign(spelling, role, printed)

    def _assign(self, spelling: str, role: Role, printed: Counter[str]) -> None:
        self._spelt[spelling] = (role,)
        role.spellings[spelling] += printed.total()
        role.labels.update({label: count for label, count in printed.items() if label})

    def _parts(self, spelling: str) -> list[str]:
        """The speakers of `ALAIN et GEORGETTE`; none if the spelling names just one."""
        parts = [part for part in SEVERAL.split(spelling) if words_of(part)]
        if len(parts) > 1 and (self._same(parts[-1]) or all(part[0].isupper() for part in parts)):
            return parts
        for parts, known in ((spelling.split("_"), self._same), (spelling.split(), self._by_id.get)):
            if len(parts) > 1 and all(map(known, parts)):
                return parts
        return []

    def _find(self, spelling: str, label: str, speeches: int) -> Role:
        numbered = any(c.isdigit() for c in spelling)
        return (
            self._same(spelling)
            or (None if numbered else self._same(label))
            or self._shortened(spelling)
            or (None if numbered else self._misspelt(spelling, speeches))
            or self._add(Role(spelling, "", listed=False))
        )

    def _same(self, spelling: str) -> Role | None:
        return (
            self._by_id.get(spelling)
            or _only(self._by_words.get("".join(words_of(spelling)), ()))
            or _only([role for role in self._by_core.get("".join(core_of(spelling)), ()) if role.listed])
        )

    def _shortened(self, spelling: str) -> Role | None:
        """The role, silent so far, of which this is the short or the polite form."""
        spoken = core_of(spelling)
        silent = [(role, core_of(role.name)) for role in self._roles if role.listed and not role.speaks]
        return _only([role for role, name in silent if spoken and _abbreviates(spoken, name)])

    def _misspelt(self, spelling: str, speeches: int) -> Role | None:
        spoken = "".join(core_of(spelling))
        allowed = 0 if len(spoken) < 5 else 1 if len(spoken) < 8 else 2
        near = []
        for role in self._roles:
            name = "".join(core_of(role.name))
            distance = OSA.distance(spoken, name, score_cutoff=allowed)
            if not role.listed or distance > allowed:
                continue
            # Another ending is another person (Lubin, Lubine), unless the listed one never speaks.
            typo = distance == 1 and speeches <= MAX_TYPO_SPEECHES and spoken[-1:] == name[-1:]
            if typo or not (role.speaks or is_collective(role.name)):
                near.append(role)
        return _only(near)


def _only(roles: Sequence[Role]) -> Role | None:
    return roles[0] if len(roles) == 1 else None


def _abbreviates(spoken: tuple[str, ...], listed: tuple[str, ...]) -> bool:
    if listed[: len(spoken)] == spoken:
        return True
    if listed[-len(spoken) :] == spoken:
        # `CURSAC` is `MONSIEUR DE CURSAC`, but `LE ROI` is not `LE PAGE DU ROI`.
        return listed[0] in HONORIFICS or OF.isdisjoint(listed[: -len(spoken)])
    return spoken[0] in HONORIFICS and spoken[1:] == listed


def _character(role: Role, name_is_shared: bool) -> Character:
    name = role.name
    if not name and (prefix := PREFIXED_ID.match(role.key)):
        name = role.key[prefix.end() :].replace("_", " ").upper()  # The labels are abridged.
    # Some files repeat the id where the name should be, or name each attendant `Attendants, Lords, Guards`.
    if not name or "_" in name or (name_is_shared and role.labels):
        name = role.labels.most_common(1)[0][0] if role.labels else role.key.replace("_", " ")
    return Character(
        key=role.key,
        name=display(name) or role.key,
        gender=role.gender,
        gender_method="given" if role.gender else None,
        group=role.group or (role.gender is None and is_collective(name)),
        aliases=tuple(sorted({role.id, *role.spellings} - {role.key})),
        description=tidy(role.description or "") or None,
    )
