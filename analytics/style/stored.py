"""The works of stored corpora, with the label to tell them apart by."""

from __future__ import annotations

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from pydantic_core import to_json

from ...graph import Store
from ...graph.batches import sized
from ...graph.errors import InputError, NotFoundError
from ...graph.spaces import Space
from ...queries import cypher
from .settings import MOST_LABELS

STYLE_SPACE = Space("Work", "style", "hashed affix+punct 3-grams", 512)
DEFAULT_FIELDS = ("author", "label", "class", "category", "sentiment", "polarity", "target", "rating")
SYNONYMS = {"sex": "gender", "gender": "sex", "authors": "author", "genres": "genre", "age_group": "age"}
FETCH_CHARACTERS = 4_000_000
FETCH_WORKS = 2000
ENOUGH_WORKS = 20  # of a work's several labels, the rarest with at least this many works is taken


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
    sample: bool
    labels: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class LabelledWorks:
    """The `works` that can be learnt from, each with its label, out of the `candidates` that fit `where`."""

    store: Store
    corpora: list[str]
    field: str
    where: dict[str, str]
    candidates: list[Work]
    label_count: int
    works: list[Work]
    labels: list[str]

    def without_test_split(self) -> LabelledWorks:
        """What a model is trained on. If all works are in the test split, that is all of them."""
        kept = [work.split != "test" for work in self.works]
        if not any(kept):
            return self
        return replace(self, works=list(compress(self.works, kept)), labels=list(compress(self.labels, kept)))

    def digest(self) -> str:
        """A hash of all that training reads."""
        digest = hashlib.sha256(to_json([label.casefold() for label in self.labels]))
        for batch in _batches(self.works):
            texts = stored_texts(self.store, [work.id for work in batch])
            for work in batch:
                digest.update(to_json([work.id, work.group, work.author, texts.get(work.id)]))
        return digest.hexdigest()


def labelled_works(
    store: Store, corpora: list[str], label: str | None, where: Mapping[str, str] | None
) -> LabelledWorks:
    """The works that have exactly one such label, if it is among the `MOST_LABELS` commonest."""
    fields = chosen_fields(store, corpora, label)
    works = stored_works(store, corpora, fields, where)
    labels, field = labels_of(works, fields), "+".join(fields)
    sizes = Counter(filter(None, labels))
    if not sizes:
        raise InputError(f"None of these texts has exactly one {field}. Choose another --label or --where.")
    common = dict(sizes.most_common(MOST_LABELS))
    kept = [work for work, label in zip(works, labels, strict=True) if label in common]
    labels = [label for label in labels if label and label in common]
    return LabelledWorks(store, corpora, field, dict(where or {}), works, len(sizes), kept, labels)


def current_works(
    store: Store, corpora: list[str], field: str, where: Mapping[str, str] | None
) -> LabelledWorks | None:
    """Like `labelled_works`, for a stored model. It gives None if no work has that field any more."""
    try:
        found = labelled_works(store, corpora, field, where)
    except (InputError, NotFoundError):
        return None
    return found if found.field == field else None


def chosen_fields(
    store: Store, corpora: Sequence[str], label: str | None, required: bool = True
) -> list[str]:
    """The fields that "gender" or "age+gender" names. The default is the author."""
    known = sorted(row["field"] for row in store.read(cypher("style/_fields"), corpora=corpora))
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
    if fields == ["label"] and "label" not in known:  # labels that come from folders are stored as authors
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
    """The works that have a text, in the natural order of their ids. `where` filters them by field."""
    wanted = {
        chosen_fields(store, corpora, field)[0]: value.strip().casefold()
        for field, value in (where or {}).items()
    }
    works = []
    for row in store.stream(cypher("style/_works"), corpora=corpora, fields=[*fields, *wanted]):
        authors = row.pop("authors")
        values = defaultdict(list, author=[*authors])
        for field, value in row.pop("labels"):
            values[field].append(value)
        if all(value in map(str.casefold, values[field]) for field, value in wanted.items()):
            labels = tuple(tuple(values[field]) for field in fields)
            works.append(Work(**row, author=min(authors).casefold() if authors else None, labels=labels))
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


def stored_texts(store: Store, ids: Sequence[str]) -> dict[str, str]:
    """The texts of these works, by id. That of a work without one is empty."""
    return {row["id"]: row["text"] for row in store.read(cypher("works/_texts"), ids=ids)}


def texts_of(store: Store, works: Iterable[Work]) -> Iterator[str]:
    """Yield the works' texts in order, holding only one batch in memory."""
    for batch in _batches(works):
        found = stored_texts(store, [work.id for work in batch])
        for work in batch:
            if work.id not in found:
                raise NotFoundError(f"{work.id} was removed while it was being read. Run the command again.")
            yield found[work.id]


def _batches(works: Iterable[Work]) -> Iterator[list[Work]]:
    return sized(works, lambda work: work.length + FETCH_CHARACTERS // FETCH_WORKS, FETCH_CHARACTERS)
