"""Reads gold relations and reference metrics, and finds the plays and characters that they name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ...graph.errors import InputError
from ...graph.records import Skipped
from ...graph.records.plays import LOVER_OF, Character, Label, Play, Relation
from ..files import walk
from ..tables import TABLE_SUFFIXES, read_table
from .names import words_of
from .sources import SUFFIXES

_LABEL_FIELDS = {
    "play": ("play_file", "file", "title", "play title", "play id", "drama"),
    "character_a": ("a", "character 1", "character", "source", "active", "lover", "from"),
    "character_b": ("b", "character 2", "target", "passive", "beloved", "to"),
    "relation": ("relationship", "type"),
    "direction": ("mutual", "reciprocal"),
}
_RELATIONS = {
    **dict.fromkeys(("", "lover", "lovers", "loves", "love", "in_love", "in_love_with"), LOVER_OF),
    **dict.fromkeys(("spouse", "spouse_of", "married", "married_to", "wife_of", "husband_of"), "spouses"),
    **dict.fromkeys(("sibling", "sibling_of", "brother_of", "sister_of"), "siblings"),
    **dict.fromkeys(("parent", "parents", "father_of", "mother_of"), "parent_of"),
}
_REVERSED = {"loved_by": LOVER_OF, **dict.fromkeys(("child_of", "son_of", "daughter_of"), "parent_of")}
_MUTUAL = frozenset({"mutual", "reciprocal", "both", "undirected", "yes", "y", "true", "1", "x"})
_METRIC_COLUMNS = {
    "segments": ("numOfSegments",),
    "size": (),
    "edges": ("numEdges",),
    "density": (),
    "average_degree": (),
    "max_degree": (),
    "diameter": (),
    "average_path_length": (),
    "average_clustering": (),
    "components": ("numConnectedComponents",),
}


def read_labels(
    path: Path, encoding: str = "utf-8", columns: Mapping[str, str] | None = None
) -> Iterator[Label]:
    """Without a `relation`, the first character loves the second."""
    required = ("play", "character_a", "character_b")
    for file in walk(path, TABLE_SUFFIXES):
        for row in read_table(file, _LABEL_FIELDS, required=required, columns=columns, encoding=encoding):
            if missing := [field for field in required if not row[field]]:
                raise InputError(f"{row.where} has no {missing[0]}; fill it in, or delete the row.")
            name = "_".join(words_of(row["relation"]))
            mutual = row["direction"].lower().strip(".") in _MUTUAL
            a, b = (row["character_a"], row["character_b"])[:: -1 if name in _REVERSED else 1]
            relation = Relation(_REVERSED.get(name) or _RELATIONS.get(name, name), a, b, mutual)
            yield Label(row["play"], relation, row.where)


def read_reference_metrics(path: Path) -> Iterator[tuple[str, dict[str, float]]]:
    """Each play whose published metrics hold for its file, with those metrics."""
    fields = {"play": ("play_file",), "same": ("same_on_this_file",), **_METRIC_COLUMNS}
    for file in walk(path):
        for row in read_table(file, fields, required=("play", *_METRIC_COLUMNS)):
            if row["same"].lower() != "no":
                try:
                    yield row["play"], {name: float(row[name].replace(",", ".")) for name in _METRIC_COLUMNS}
                except ValueError:
                    raise InputError(f"{row.where} has a metric that is no number; mend it.") from None


class PlayFinder:
    """Finds a play by the path of its file, its key, its id in a corpus, its `xml:id` or its title."""

    def __init__(self, plays: Iterable[Play]) -> None:
        self._by_key: dict[str, Play] = {}
        self._by_name: dict[tuple[str, ...], list[Play]] = defaultdict(list)
        for play in plays:
            self._by_key[play.key] = play
            for name in {words_of(name) for name in (play.key, play.title, play.identifier) if name}:
                self._by_name[name].append(play)

    def find(self, name: str) -> Play | None:
        *folders, file = name.replace("\\", "/").split("/")
        stem = re.sub(rf"(?i)({'|'.join(map(re.escape, SUFFIXES))})(\.\w+)?$", "", file)
        keys = ("/".join([*folders[at:], last]) for at in range(len(folders) + 1) for last in (file, stem))
        named = self._by_name.get(words_of(name)) or self._by_name.get(words_of(stem), [])
        return next(
            (self._by_key[k] for k in keys if k in self._by_key), named[0] if len(named) == 1 else None
        )


def characters_called(name: str, characters: Sequence[Character]) -> list[Character]:
    """Those whose key it is; else those whose key, other spelling or name it is, in any case."""
    words = words_of(name)
    return [c for c in characters if c.key == name.removeprefix("#")] or [
        c
        for c in characters
        if words and any(words_of(each) == words for each in (c.key, c.name, *c.aliases))
    ]


def match_labels(
    labels: Iterable[Label], plays: Iterable[Play]
) -> tuple[Mapping[str, list[Relation]], list[Skipped]]:
    """The relations by the key of their play and between characters' keys, and the rows that fit nothing."""
    finder = PlayFinder(plays)
    matched: dict[str, list[Relation]] = defaultdict(list)
    skipped = []
    for label in labels:
        if (play := finder.find(label.play)) is None:
            skipped.append(Skipped("names no single play of the corpus", label.where))
            continue
        a, b = (characters_called(name, play.characters) for name in (label.relation.a, label.relation.b))
        if len(a) != 1 or len(b) != 1 or a == b:
            skipped.append(Skipped("does not name two characters of its play", label.where))
        else:
            matched[play.key].append(Relation(label.relation.name, a[0].key, b[0].key, label.relation.mutual))
    return matched, skipped
