"""How titles and names are compared."""

import re
import unicodedata
from collections.abc import Iterable

LOOKUP_LENGTH = 500  # well below what an index can hold
SUGGESTED = 3
ARTICLES = ("the", "a", "an")
_DROPPED = re.compile("[\u0300-\u036f'’]")
_ASCII_WORD = re.compile("[A-Za-z0-9]+")


def lookup_form(text: str) -> str:
    """`text` without case, Latin accents and punctuation. One of punctuation alone stays as it is."""
    bare = _DROPPED.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("&", " and ")
    if bare.isascii():  # the same, but quicker
        words = _ASCII_WORD.findall(bare)
    else:
        words = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in bare).split()
    return (" ".join(words) or text.strip())[:LOOKUP_LENGTH]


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
    """The same for "H. G. Wells" and "HG Wells"."""
    return f"author:{lookup_form(name).replace(' ', '')}"


def genre_id(name: str) -> str:
    return f"genre:{lookup_form(name)}"
