"""The works of stored corpora, with the label to tell them apart by."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...graph import Store
from ...graph.batches import sized
from ...graph.errors import InputError, NotFoundError
from ...queries import cypher

DEFAULT_FIELDS = ("author", "label", "class", "category", "sentiment", "polarity", "target", "rating")
SYNONYMS = {"sex": "gender", "gender": "sex", "authors": "author", "genres": "genre", "age_group": "age"}
FETCH_CHARACTERS = 4_000_000
FETCH_WORKS = 2000
ENOUGH_WORKS = 20  # for one of a work's several labels to be preferred for being specific


@dataclass(frozen=True, slots=True)
class Work:
    """`labels` has the values of the fields that were asked for."""

    id: str
    key: str
    title: str
    length: int
    split: str | None
    group: str | None
    author: str | None
    origin: str | None
    labels: tuple[tuple[str, ...], ...]


def label_fields(store: Store, corpora: Sequence[str]) -> list[str]:
    """What the works of these corpora can be classified by."""
    return sorted({row["field"] for row in store.read(cypher("style/_fields"), corpora=corpora)})


def chosen_fields(
    store: Store, corpora: Sequence[str], label: str | None, required: bool = True
) -> list[str]:
    """The fields that "gender" or "age+gender" names. The default is the author."""
    known = label_fields(store, corpora)
    if not known:
        raise NotFoundError(
            f"{', '.join(corpora)} has no work with a text. Load some with `loregraph load texts`."
        )
    if label is None:
        given = [field for field in known if field not in ("corpus", "title", "split")]
        usual = [field for field in DEFAULT_FIELDS if field in known] or given * (len(given) == 1)
        if not usual and not required:
            return []
        label = next(iter(usual), "author")
    fields = ["_".join(re.findall(r"\w+", part.casefold())) for part in label.split("+")]
    fields = [field if field in known else SYNONYMS.get(field, field) for field in fields]
    if fields == ["label"] and "label" not in known:  # a folder a label
        fields = ["author"]
    for field in fields:
        if field not in known:
            raise InputError(
                f"No text in {', '.join(corpora)} has the label {field[:100]!r}. "
                f"Choose --label from: {', '.join(known)}."
            )
    return fields


def stored_works(
    store: Store, corpora: Sequence[str], fields: Sequence[str] = (), where: Mapping[str, str] | None = None
) -> list[Work]:
    """Those with a text, in the natural order of their ids. `where` keeps those with a value in a field."""
    wanted = {
        chosen_fields(store, corpora, field)[0]: value.strip().casefold()
        for field, value in (where or {}).items()
    }
    works = []
    for row in store.stream(cypher("style/_works"), corpora=corpora, fields=[*fields, *wanted]):
        values = defaultdict(list, author=row["authors"])
        for field, value in row["labels"]:
            values[field].append(value)
        if all(value in map(str.casefold, values[field]) for field, value in wanted.items()):
            author = min(row["authors"]).casefold() if row["authors"] else None
            labels = tuple(tuple(values[field]) for field in fields)
            own = {name: row[name] for name in ("id", "key", "title", "length", "split", "group", "origin")}
            works.append(Work(**own, author=author, labels=labels))
    if not works:
        raise NotFoundError(
            f"No work in {', '.join(corpora)} has a text{' and fits --where' * bool(wanted)}."
        )
    return sorted(works, key=lambda work: re.sub(r"\d+", lambda digits: digits[0].zfill(12), work.id))


def labels_of(works: Sequence[Work], fields: Sequence[str]) -> list[str | None]:
    """One label a work, spelt as most works spell it.

    A joint work has no author to learn from. Of several genres, a work takes the rarest that is not too rare.
    """
    parts = []
    for at, field in enumerate(fields):
        spellings = Counter(value for work in works for value in work.labels[at])
        usual = {value.casefold(): value for value, _ in reversed(spellings.most_common())}
        values = [sorted({usual[value.casefold()] for value in work.labels[at]}) for work in works]
        sizes = Counter(value for own in values for value in own)
        rank = {value: (size < ENOUGH_WORKS, abs(size - ENOUGH_WORKS)) for value, size in sizes.items()}
        usable = (own if field != "author" or len(own) == 1 else [] for own in values)
        parts.append([min(own, key=rank.__getitem__, default=None) for own in usable])
    return [" ".join(own) if all(own) else None for own in zip(*parts, strict=True)]


def texts_of(store: Store, works: Iterable[Work]) -> Iterator[str]:
    """In order, with only a few held at once."""
    for batch in in_batches(works):
        found = {
            row["id"]: row["text"] for row in store.read(cypher("style/_texts"), ids=[w.id for w in batch])
        }
        for work in batch:
            if found.get(work.id) is None:
                raise NotFoundError(f"{work.id} was removed while it was being read. Run the command again.")
            yield found[work.id]


def in_batches(works: Iterable[Work]) -> Iterator[list[Work]]:
    return sized(works, lambda work: work.length + FETCH_CHARACTERS // FETCH_WORKS, FETCH_CHARACTERS)
