"""How titles and names are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import takewhile

from anyascii import anyascii

LOOKUP_LENGTH = 500  # well below what an index can hold
SUGGESTED = 3
ARTICLES = ("the", "a", "an")
_DROPPED = re.compile("[\u0300-\u036f\u02b9-\u02bf'’]")  # accents and apostrophes
_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_WORD = re.compile(r"[\w\u0300-\u036f]+")
_INITIALS = re.compile("[a-z]{2,3}")
_VOWEL = re.compile("[aeiouy]")
_SUBTITLE = re.compile(r"[:;]\s|[,.]\s+or\b|\sor,|\s[(\[]|\s[-–]+\s|—|：", re.IGNORECASE)


def lookup_form(text: str) -> str:
    """`text` without case and punctuation, and with plain Latin letters: "Østergaard" gives "ostergaard".

    Other scripts keep their letters. A text of punctuation alone stays as it is.
    """
    bare = _DROPPED.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("&", " and ")
    words = _ASCII_WORD.findall(bare) if bare.isascii() else "".join(map(_plain, bare)).split()
    return (" ".join(words) or text.strip())[:LOOKUP_LENGTH]


def plain_spellings(text: str) -> list[str]:
    """The words of `text` that have accents or special Latin letters, each without them."""
    if text.isascii():
        return []
    words = (word for word in dict.fromkeys(_WORD.findall(text.lower())) if not word.isascii())
    return [form for form in dict.fromkeys(map(lookup_form, words)) if form.isascii()]


def main_title(title: str) -> str:
    """A title without its subtitle: "Moby-Dick" of "Moby-Dick; or, The Whale"."""
    return _SUBTITLE.split(title, maxsplit=1)[0] or title


def bare_title(title: str) -> str:
    """A title's lookup form without a leading English article."""
    form = lookup_form(title)
    first, _, rest = form.partition(" ")
    return rest if rest and first in ARTICLES else form


def nearest_names(name: str, names: Iterable[str]) -> list[str]:
    """The few of `names` that `name` is most likely a misspelling or a part of."""
    from rapidfuzz import fuzz, process, utils

    typed, known = utils.default_process(name[:200]), sorted(set(names))
    forms = [utils.default_process(each) for each in known]
    whole, part = (process.cdist([typed], forms, scorer=by)[0] for by in (fuzz.ratio, fuzz.partial_ratio))
    part *= [0.9 * (len(form) > len(typed)) for form in forms]
    return [known[at] for at in (-whole.clip(part)).argsort(stable=True)[:SUGGESTED]]


def author_id(name: str) -> str:
    """An author's id, which ignores case, accents and punctuation.

    "H. G. Wells" and "HG Wells" get the same id. "Li Na" and "Lina" do not, nor do "A. L. Li" and "Al Li".
    Only the space after the first name is kept, since "Le Guin" is also written "LeGuin".
    """
    first, *rest = lookup_form(name).split() or [""]
    if not rest or unicodedata.east_asian_width(first[0]) == "W":  # those scripts need no space in a name
        return f"author:{first}{''.join(rest)}"
    capitals = first.upper() in _WORD.findall(name) and not name.isupper()
    if len(first) > 1 and not (_INITIALS.fullmatch(first) and (capitals or not _VOWEL.search(first))):
        return f"author:{first}-{''.join(rest)}"
    initials = [*first, *takewhile(lambda word: len(word) == 1, rest[:-1])]
    return f"author:{'.'.join(initials)}.{''.join(rest[len(initials) - len(first) :])}"


def genre_id(name: str) -> str:
    return f"genre:{lookup_form(name)}"


@cache
def _plain(character: str) -> str:
    if unicodedata.category(character)[0] not in "LNM":
        return " "
    if unicodedata.name(character, "").startswith("LATIN"):
        return "".join(_ASCII_WORD.findall(anyascii(character))).lower()
    return character


def roman_value(numeral: str) -> int:
    """The value of a Roman numeral in small letters, up to 399."""
    values = [{"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}[letter] for letter in numeral]
    return sum(-own if own < after else own for own, after in zip(values, [*values[1:], 0], strict=True))
