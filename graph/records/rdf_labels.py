"""Choosing an RDF resource's name and labels from its literals."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

# Best first. These go by local name, since schema.org and Dublin Core each have two namespaces.
NAMING = ("prefLabel", "label", "name", "title", "literalForm")
ALIASING = (*NAMING, "altLabel", "alternateName", "hiddenLabel")
MAX_LABEL_CHARS = 300


@lru_cache(maxsize=4096)
def local_name(iri: str) -> str:
    return iri.rstrip("/#").rpartition("/")[2].rpartition("#")[2].rpartition(":")[2] or iri


def is_english(tag: str) -> bool:
    return tag.partition("-")[0].lower() in ("@en", "@eng")


def _is_neutral(tag: str) -> bool:
    """Wikidata and YAGO tag a name that is the same in many languages as `mul`."""
    return not tag.startswith("@") or tag == "@mul"


def is_deprecation(predicate: str, value: str) -> bool:
    """Whether a literal says `owl:deprecated true`."""
    return local_name(predicate) == "deprecated" and value.strip().lower() in ("true", "1")


def is_deprecated(literals: Sequence[Sequence[Sequence[str]]]) -> bool:
    return any(any(map(is_deprecation, predicates, values)) for predicates, values, _ in literals)


def describe(predicates: Sequence[str], values: Sequence[str], tags: Sequence[str]) -> dict[str, Any]:
    """`name` with its `rank` (the lowest wins among sources), and the `labels` that English may use."""
    names, labels = [], []
    for rank, value, tag in zip(map(_rank, predicates, tags), values, tags, strict=True):
        if rank is not None and 0 < len(label := " ".join(value.split())) <= MAX_LABEL_CHARS:
            if rank[0] is not None:
                names.append((rank[0], tag, label))
            if rank[1]:
                labels.append(label)
    if not names:
        return {"labels": labels or None}
    rank, _, name = min(names)
    return {"name": name, "rank": rank, "labels": list(dict.fromkeys(labels)) or None}


@lru_cache(maxsize=4096)
def _rank(predicate: str, tag: str) -> tuple[int | None, bool] | None:
    """Of a label: its rank if it can be a name, and whether English may use it. None for other literals."""
    if (role := local_name(predicate)) not in ALIASING:
        return None
    language = 0 if is_english(tag) else 1 if _is_neutral(tag) else 2
    return language * len(NAMING) + NAMING.index(role) if role in NAMING else None, language < 2


def labels_in(language: str | None, literals: Sequence[Sequence[Sequence[str]]]) -> list[str]:
    """The labels in one language or in none, the preferred first; with None, those in any language."""
    found = [
        (ALIASING.index(role), not is_english(tag), " ".join(value.split()))
        for columns in literals
        for predicate, value, tag in zip(*columns, strict=True)
        if (role := local_name(predicate)) in ALIASING
        and 0 < len(value.strip()) <= MAX_LABEL_CHARS
        and (language is None or _is_neutral(tag) or _is_in(language, tag))
    ]
    return list(dict.fromkeys(label for *_, label in sorted(found)))


def _is_in(language: str, tag: str) -> bool:
    return (
        is_english(tag)
        if is_english(f"@{language}")
        else f"{tag}-".lower().startswith(f"@{language}-".lower())
    )
