"""From labelled texts to what a classifier learns from: passages, each with its label and its group."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import TypeVar

import numpy as np

from ...graph.errors import InputError
from .cleaning import cleaned
from .folds import FOLDS, groups_per_label, label_encode
from .settings import Settings

PASSAGE = 6000  # characters, about a thousand words
LONGEST_PASSAGE = 10_000  # a large corpus of long texts gets longer passages rather than more
SHORTEST_PASSAGE = 400
PASSAGES = 4000
PASSAGES_PER_LABEL = 8  # a small corpus is cut this finely, so that some passages can be held out
ONE_LABEL_SHARE = 0.95  # a label is a trait of authors if this share of them have only one value of it
LEAST_AUTHORS = 10  # per label; with fewer, a trait is learnt from single texts rather than from authors

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class TextInfo:
    """What is known of a text without reading it."""

    label: str
    length: int
    group: str | None = None
    author: str | None = None


@dataclass(frozen=True, slots=True)
class Dataset:
    """A unit is what gets one answer: a text, or all of an author's where the label is a trait of authors.

    `members` has the positions of each unit's items. `passage` is 0 where texts stay whole.
    """

    labels: list[str]
    members: list[list[int]]
    truth: np.ndarray
    groups: np.ndarray
    lengths: np.ndarray
    grouping: str
    passage: int


def build_dataset(items: Sequence[TextInfo], settings: Settings) -> Dataset:
    labels = sorted({item.label for item in items})
    if len(labels) < 2:
        raise InputError(
            f"All texts have the one label {labels[0]!r}, so there is nothing to tell apart. Choose another "
            "--label (`title` makes each text its own), load more texts, or try `style verify`."
        )
    number = {label: at for at, label in enumerate(labels)}
    truth = np.array([number[item.label] for item in items])
    grouping, groups = _groups(items, truth) if settings.grouped else ("nothing", np.arange(len(items)))
    units = np.arange(len(items))
    if settings.method != "paper" and grouping == "author" and _is_trait(truth, groups):
        units = label_encode(zip(groups.tolist(), truth.tolist(), strict=True))
    members = defaultdict(list)
    for at, unit in enumerate(units.tolist()):
        members[unit].append(at)
    first = np.unique(units, return_index=True)[1]
    lengths = np.bincount(units, [item.length for item in items])
    passage = _passage(lengths, truth[first]) if settings.method == "default" else 0
    return Dataset(labels, list(members.values()), truth[first], groups[first], lengths, grouping, passage)


def unit_texts(dataset: Dataset, read: Callable[[list[int]], Iterable[str]]) -> Iterator[str]:
    """`read` gives the texts of the items at some positions, in their order."""
    texts = iter(read([at for members in dataset.members for at in members]))
    for members in dataset.members:
        yield "\n".join(islice(texts, len(members)))


def split_passages(text: str, preprocess: str, passage: int) -> list[str]:
    """The passages of a text, cleaned. There is always one."""
    text = cleaned(text, preprocess)
    if not passage:
        return [text]
    text = " ".join(text.split())
    return [text[start:end] for start, end in spans(text, passage)]


def spans(text: str, length: float) -> list[tuple[int, int]]:
    """Equal parts of about that length, cut at a space where there is one near."""
    parts = max(1, round(len(text) / length))
    cuts = [len(text) * part // parts for part in range(1, parts)]
    cuts = [text.find(" ", cut, cut + min(30, int(length / 2))) + 1 or cut for cut in cuts]
    return list(pairwise([0, *cuts, len(text)]))


def evenly_spaced(items: Sequence[T], most: int) -> list[T]:
    """At most `most` of the items, at even intervals."""
    if len(items) <= most:
        return [*items]
    return [items[(2 * n + 1) * len(items) // (2 * most)] for n in range(most)]


def _groups(items: Sequence[TextInfo], truth: np.ndarray) -> tuple[str, np.ndarray]:
    """The widest grouping that leaves most labels something to learn from when a group is held out."""
    authors = [item.author for item in items]
    # A group that is just the author, as a blogger's is, must not keep that author's texts in one fold.
    given = [item.group if _name(item.group) != _name(item.author) else None for item in items]
    for name, own in (("author", authors), ("group", given)):
        groups = label_encode(own[at] or given[at] or at for at in range(len(items)))
        if any(own) and groups.max() + 1 >= FOLDS and np.median(groups_per_label(truth, groups)) > 1:
            return name, groups
    return "text", label_encode((items[at].label, group) if group else at for at, group in enumerate(given))


def _name(name: str | None) -> str:
    return (name or "").rpartition("/")[2].casefold()


def _is_trait(truth: np.ndarray, groups: np.ndarray) -> bool:
    several = [group for group, size in Counter(groups.tolist()).items() if size > 1]
    if not several or np.median(groups_per_label(truth, groups)) < LEAST_AUTHORS:
        return False
    return bool((groups_per_label(groups, truth)[several] == 1).mean() >= ONE_LABEL_SHARE)


def _passage(lengths: np.ndarray, truth: np.ndarray) -> int:
    small = np.median(np.bincount(truth, lengths)) / PASSAGES_PER_LABEL
    large = np.clip(lengths[lengths > PASSAGE].sum() / PASSAGES, PASSAGE, LONGEST_PASSAGE)
    return int(np.clip(small, SHORTEST_PASSAGE, large))
