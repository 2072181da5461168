"""Built-in knowledge of drug names: WordNet, foods and synonyms.

An entry enters the network only once a loaded source uses one of its names.
"""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from ...graph.records.drugs import DrugEntry, DrugKind
from .foods import FOODS
from .names import spelling_key
from .wordnet import classes_above, wordnet_entries


def background_entries() -> tuple[DrugEntry, ...]:
    return (*wordnet_entries(), *FOODS, *built_in_synonyms())


@lru_cache(maxsize=1000)
def known_synonyms(name: str) -> frozenset[str]:
    key = spelling_key(name)
    senses = ((entry.name, *entry.synonyms) for entry in background_entries())
    return frozenset(other for names in senses if key in map(spelling_key, names) for other in names)


@lru_cache(maxsize=1000)
def known_classes(drug: str) -> frozenset[str]:
    """Every name of each class that WordNet puts the drug in."""
    above = classes_above(wordnet_entries())
    classes = {group for name in known_synonyms(drug) for group in above.get(name, ())}
    classes = {name for group in classes for name in known_synonyms(group)}
    return frozenset(name for group in classes for name in known_synonyms(group))  # with the built-in ones


@cache
def built_in_synonyms() -> tuple[DrugEntry, ...]:
    """The entries of `data/synonyms.toml`."""
    lists = tomllib.loads((Path(__file__).parent / "data" / "synonyms.toml").read_text(encoding="utf-8"))
    kinds: dict[str, DrugKind | None] = {"drugs": None, "classes": "group"}
    return tuple(
        DrugEntry(name, name, kind, synonyms=tuple(others), origin="built-in")
        for section, kind in kinds.items()
        for name, *others in (line.split(" = ") for line in lists[section].splitlines())
    )
