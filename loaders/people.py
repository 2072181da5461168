"""Authors and directors as people type them, and as cataloguers do: "Harlan, Thomas, 1811-1872, author."."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from .fields import distinct, entries, is_unknown
from .markup import clean_lines
from .table_formats import Cell
from .tables import Row

# The columns of a table that gives each name in parts.
NAME_PARTS = {
    "first name": "author first name, author given name, author forename, author first, director first name, "
    "first name, given name, forename",
    "middle name": "author middle name, middle name",
    "last name": "author last name, author surname, author family name, author last, director last name, "
    "last name, surname, family name",
}
NAME_PART_FIELDS = {part: names.split(", ") for part, names in NAME_PARTS.items()}

_NOBODY = {"anonymous", "anon", "anon.", "various", "various authors", "others", "et al."}
_BYLINE = re.compile(
    r"^(?:directors?:|authors?:|(?:directed |written |edited )?by )\s*|,? et al\.?$", re.IGNORECASE
)
# Relator terms and codes, from those who made the work to those who helped with an edition of it.
_RANKED_ROLES = (
    r"(?:joint |co-?|main |primary )?authors?|(?:film |television )?directors?|writers?|creators?"
    r"|aut|cre|drt|fmd|editors|compilers|eds\.",  # a plural is said of the names before it too
    r"(?:joint |general )?editor|compiler|adapter|screenwriter|ed\.|comp\.|edt|aus",
    r"(?:joint |cover )?(?:translator|illustrator|narrator|contributor|photographer|artist|designer|annotator"
    r"|commentator|engraver|performer|publisher|printer|producer|actor|composer|reader)s?|former owner"
    r"|(?:writer|author) of [a-z ,]+|introduction|foreword|preface|afterword|editor of compilation"
    r"|(?:tr|trans|ill|illus)\.|trl|ill|nrt|ctb|aui|win|wpr|pht|prf|pbl",
)
_RANKS = [re.compile(rf"(?:{roles})\.?", re.IGNORECASE) for roles in _RANKED_ROLES]
AUTHOR, EDITOR, HELPER = range(len(_RANKS))
_REMARK = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_SORT_KEY = re.compile(r"([^,]{1,40}), ([^,]{1,40})\2 \1")  # "Roeg, NicolasNicolas Roeg" in Wikipedia's lists
_WHOLE_NAME = re.compile(r"[^\s,;&]+(?: [^\s,;&]+)* [^\W\d]{2}[\w'’-]*")
_BETWEEN_PEOPLE = re.compile(r"[;&|\n]|(?<!\d)/|/(?!\d)| with ")
_AND = re.compile(r",? and ")
_LIFE_DATES = re.compile(
    r"(?:(?:b\.|d\.|fl\.|ca?\.|born|died|active|approximately) ?)*[-–]?(?:approximately )?"
    r"(?:\d{3,4}\b|\d\d?(?:\??[-–]|\?? [AB]\.?[CD]|\w\w(?:/\d+\w\w)? cent)).*"
)
_AFTER_DATES = re.compile(r"(?<=\d)([-–.]) (?=[a-z]{2})")  # open dates take no comma: "1950- author."
_NAME_SUFFIX = re.compile(
    r"(?:[JS]n?r|II|III|IV|père|fils|Ph\.? ?D|M\.?D|Esq|Inc|Ltd|LLC)\.?"
    r"|(?:\d+\w\w )?(?:Baron|Baroness|Earl|Duke|Marquis|Marquess|Viscount|Count|Countess|Lord|Lady) .*"
)
_HONORIFIC = re.compile(
    r"(?:Sir|Dame|Saint|Lady|Lord|Baron|Baroness|Mrs?|Rev|Dr|graf|Freiherr|comte|comtesse|pseud)\.?"
    r"|(?:Emperor|Empress|King|Queen|Bishop|Archbishop) of .*"
)
_FINAL_STOP = re.compile(r"(?<=[^\W\d_]{2})\.$")
_ABBREVIATED = re.compile(r"\b(?:Mrs?|St|Co|Bros|Wm|Geo|Chas|Thos|Jas|anon|al|eds?|comp|tr|trans|illus)\.$")
_PARTICLES = frozenset(
    {"da", "de", "del", "della", "der", "di", "du", "la", "le", "of", "st.", "ten", "van", "von"}
)
# "Joel and Ethan Coen" share a surname; these, often listed with a translator, have none.
_MONONYMS = frozenset(
    {"aeschylus", "aesop", "aristotle", "colette", "confucius", "dante", "euripides", "hergé", "herodotus"}
    | {"homer", "molière", "ovid", "plato", "plutarch", "saki", "sophocles", "stendhal", "virgil", "voltaire"}
)

Credit = tuple[str, int]  # a name, and the rank of its role


@dataclass(slots=True)
class _Heading:
    """What stands between commas, up to the dates or roles that end one person's name."""

    parts: list[str] = field(default_factory=list)
    suffixes: list[str] = field(default_factory=list)
    ranks: list[int] = field(default_factory=list)
    dated: bool = False


def people_of(row: Row) -> tuple[str, ...]:
    """From the field `author`, or else from the columns of NAME_PARTS."""
    if row["author"] or not row["last name"]:
        return parse_people(row.value("author"))
    columns = (_BETWEEN_PEOPLE.split(clean_lines(row[part])) for part in NAME_PARTS)
    names = (
        " ".join(part.strip() for part in parts if not is_unknown(part.strip()))
        for parts in zip_longest(*columns, fillvalue="")
    )
    return makers((name, AUTHOR) for name in names)


def parse_people(cell: Cell) -> tuple[str, ...]:
    """Each person once, given name first."""
    return makers(credit for entry in entries(cell) if not is_unknown(entry) for credit in _credits(entry))


def makers(credits: Iterable[Credit]) -> tuple[str, ...]:
    """The authors or, where none is named, the editors. A translator or an illustrator is neither."""
    credits = list(credits)
    best = min((rank for name, rank in credits if name), default=AUTHOR)
    names = (name for name, rank in credits if rank == best < HELPER)
    return distinct(name for name in names if not (is_unknown(name) or name.casefold() in _NOBODY))


def role_rank(role: str) -> int | None:
    """AUTHOR, EDITOR or HELPER. None if it is no known role."""
    return next((rank for rank, form in enumerate(_RANKS) if form.fullmatch(role)), None)


def given_name_first(heading: str) -> str:
    """Of a heading that is known to name one person, as in a MARC record."""
    parts = _headings(_REMARK.sub("", heading))
    return _one_name(parts[0]) if parts else ""


def _credits(entry: str) -> list[Credit]:
    credits = []
    entry = _REMARK.sub(_role_in_remark, entry)
    spaced = re.split(" {2,}", entry.strip())  # all that is left of a line break in some infoboxes
    whole_names = all(_WHOLE_NAME.fullmatch(part) for part in spaced)
    lines = clean_lines("\n".join(spaced) if whole_names else entry)
    for group in _BETWEEN_PEOPLE.split(_SORT_KEY.sub(r"\2 \1", lines) if len(lines) < 200 else lines):
        parts = [_comma_list(part) for part in _AND.split(_BYLINE.sub("", group.strip()))]
        if [len(part) for part in parts] == [1, 1]:
            ((first, rank),), ((second, _),) = parts
            if " " not in first and " " in second and "," not in second and first.casefold() not in _MONONYMS:
                parts[0] = [(f"{first} {second.split()[-1]}", rank)]
        credits += [credit for part in parts for credit in part]
    return credits


def _role_in_remark(remark: re.Match[str]) -> str:
    """Of a remark in brackets, only a role is kept: "(Translator)", but not "(Ruth Teresa)"."""
    role = remark[0].strip(" ()[]").lower()
    return "" if role_rank(role) in (None, AUTHOR) else f", {role},"


def _comma_list(text: str) -> list[Credit]:
    """Tells "Dickens, Charles" from "Michael Powell, Emeric Pressburger"."""
    credits: list[Credit] = []
    for heading in _headings(text):
        parts, suffixes, rank = heading.parts, heading.suffixes, min(heading.ranks, default=AUTHOR)
        pairs = range(0, len(parts), 2)
        if heading.dated and len(parts) < 4:
            names = [_one_name(heading)]
        elif len(parts) % 2 == 0 and all(_is_inverted(parts[at], parts[at + 1]) for at in pairs):
            names = [_one_name(_Heading(parts[at : at + 2], suffixes[at : at + 2])) for at in pairs]
        else:
            names = [name + suffix for name, suffix in zip(parts, suffixes, strict=True)]
        credits += [*((name, AUTHOR) for name in names[:-1]), (names[-1], rank)]
    return credits


def _headings(text: str) -> list[_Heading]:
    headings: list[_Heading] = []
    for part in filter(None, (part.strip() for part in _AFTER_DATES.sub(r"\1, ", text).split(","))):
        last = headings[-1] if headings else None
        # A cataloguer's roles are in lower case, so that "Reader, John" and "Smith, Ed." are names.
        rank = role_rank(part) if last and (part.islower() or last.dated or len(last.parts) > 1) else None
        if last and rank is not None:
            last.ranks.append(rank)
        elif last and _LIFE_DATES.fullmatch(part):
            last.dated = True
        elif last and _NAME_SUFFIX.fullmatch(part):
            last.suffixes[-1] += f", {part}"
        elif last and (last.dated or last.ranks) and part.islower():
            last.ranks.append(EDITOR)  # a rarer role, or one in another language
        elif not (last and _HONORIFIC.fullmatch(part)):
            if not last or last.dated or last.ranks:
                headings.append(last := _Heading())
            keeps_stop = _ABBREVIATED.search(part) or _NAME_SUFFIX.fullmatch(part.split()[-1])
            last.parts.append(part if keeps_stop else _FINAL_STOP.sub("", part))
            last.suffixes.append("")
    return headings


def _one_name(heading: _Heading) -> str:
    """One person's name, given name first. A third part of the heading is an epithet, and is dropped.

    "Chrétien, de Troyes" is in the right order already. In "Byron, George Byron" the second part is the whole
    name.
    """
    surname, given = [*heading.parts, ""][:2]
    if given.endswith(f" {surname}"):
        name = given
    elif " " in given and given.split()[0] in _PARTICLES and given.split()[-1] not in _PARTICLES:
        name = f"{surname} {given}"
    else:
        name = given + surname if given.endswith(("d'", "d’")) else f"{given} {surname}".strip()
    return name + "".join(heading.suffixes)


def _is_inverted(surname: str, given: str) -> bool:
    family, others = surname.casefold().split(), given.casefold().split()
    if family[-1] in _MONONYMS:
        return False
    one_surname = len([word for word in family if word not in _PARTICLES]) <= 1
    no_surname = (
        len(others) == 1 or others[-1] in _PARTICLES or len(others[-1].rstrip(".").split(".")[-1]) == 1
    )
    return one_surname or no_surname
