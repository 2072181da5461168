"""The ten categories of character n-grams of Sapkota et al. (2015), in their three supercategories."""

import re
from collections.abc import Iterable

from ...graph.errors import InputError

SUPERCATEGORIES = {
    "affix": ("prefix", "suffix", "space-prefix", "space-suffix"),
    "word": ("whole-word", "mid-word", "multi-word"),
    "punct": ("beg-punct", "mid-punct", "end-punct"),
}
CATEGORIES = tuple(name for names in SUPERCATEGORIES.values() for name in names)
# What a feature can be. Stored models hold these positions, so add only at the end.
KINDS = (*CATEGORIES, "untyped", "words")


def chosen_categories(names: str | Iterable[str]) -> tuple[str, ...]:
    """The categories that "all", "affix+punct" or ["prefix", "word"] stand for."""
    known = {"all": CATEGORIES, **SUPERCATEGORIES, **{name: (name,) for name in CATEGORIES}}
    text = names if isinstance(names, str) else ",".join(names)
    chosen: set[str] = set()
    for name in re.split(r"\s*[+,]\s*", text.strip().lower().replace("_", "-")):
        if name not in known:
            raise InputError(f"There is no category {name[:100]!r}. Choose from: {', '.join(known)}.")
        chosen.update(known[name])
    return tuple(name for name in CATEGORIES if name in chosen)


def category_names(categories: Iterable[str]) -> str:
    """The reverse of `chosen_categories`."""
    names, left = [], list(categories)
    for name, members in SUPERCATEGORIES.items():
        if set(members) <= set(left):
            names.append(name)
            left = [category for category in left if category not in members]
    return "+".join([*names, *left])
