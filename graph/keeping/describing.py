"""Computing the likenesses (fingerprints) of a record and its parts."""

import hashlib
import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ..shape import Shape
from .families import Family, Node
from .likeness import ALIKE, SKETCH_SIZE, UNKNOWN, Kind, Likeness

EXCERPT_LENGTH = 500
NEIGHBOURS = 3
WORD = re.compile(r"\w+")


def likeness_of_root(shape: Shape, family: Family) -> Likeness:
    node, label = family.root, shape.label_of(family.root.our_labels())
    if family.version is None:
        aliases = node.properties.get(label.aliases or "")
        listed = tuple(map(str, aliases)) if isinstance(aliases, list) else ()
        return Likeness(node.id, "shared", label.name, _shown(node), aliases=listed)
    given = sorted(link.end for link in node.links if link.mark == "given" and link.type != "IN")
    return replace(
        _named(node, "record", label.name, node.id.partition("/")[2], _value(node, "text")),
        version=family.version,
        byline=_value(node, "byline"),
        year=_value(node, "year"),
        details=_digest([*given, *(_value(node, key) for key in ("byline", "year", "series", "isbns"))]),
    )


def likenesses_of_parts(shape: Shape, family: Family, in_full: Collection[str] = ()) -> list[Likeness]:
    """The likenesses of a record's parts, in order. `rivals` is slow, so only ids `in_full` get it."""
    nodes = sorted((node for node in family.nodes if node.parent), key=lambda node: _order(node.id))
    by_id, children, by_label = {node.id: node for node in family.nodes}, defaultdict(list), defaultdict(list)
    for node in nodes:
        children[node.parent].append(node)
        by_label[shape.label_of(node.our_labels())].append(node)

    def text(node: Node) -> str:
        own, span = _value(node, "text"), [node.properties.get(key) for key in ("start", "end")]
        if not own and all(isinstance(at, int) for at in span):  # a chapter is a stretch of its work's text
            whole = _value(family.root, "text")
            return whole if whole == UNKNOWN else whole[slice(*span)]
        return own or " ".join(filter(None, map(text, children[node.id])))

    found: list[Likeness] = []
    for label, group in by_label.items():
        if label.speaks:
            cast = []
            for node in group:
                said = (x.end for x in node.links if x.type == label.speaks and x.end in by_id)
                words = " ".join(text(by_id[id]) for id in sorted(said, key=_order))
                cast.append(_named(node, "character", label.name, node.id[len(family.root.id) + 1 :], words))
            found += [replace(x, rivals=tuple(y.key for y in cast if y is not x)) for x in cast]
        else:
            # One with no text, such as a drug's mention, is known by its name and by the text that holds it.
            named = [(n, "" if text(n) else _value(n, "name")) for n in group]
            texts = [(n, name, text(by_id[n.parent or ""] if name else n)) for n, name in named]
            found += _in_order(label.name, texts, in_full)
    return found


def _in_order(label: str, texts: Sequence[tuple[Node, str, str]], in_full: Collection[str]) -> list[Likeness]:
    from rapidfuzz import fuzz, process

    words = [_words(text) for _, _, text in texts]
    digests = [
        UNKNOWN if text == UNKNOWN else _digest([name, *own])
        for (_, name, text), own in zip(texts, words, strict=True)
    ]
    excerpts = [" ".join(own[:EXCERPT_LENGTH])[:EXCERPT_LENGTH] for own in words]
    padded, twins, seen = [*[""] * NEIGHBOURS, *digests, *[""] * NEIGHBOURS], Counter(digests), Counter()
    found = []
    for at, ((node, name, _), digest) in enumerate(zip(texts, digests, strict=True)):
        near = excerpts if node.id in in_full else []
        alike = process.extract(excerpts[at], near, scorer=fuzz.ratio, score_cutoff=ALIKE, limit=None)
        found.append(
            Likeness(
                *(node.id, "part", label, _shown(node)),
                name=name,
                digest=digest,
                excerpt=excerpts[at],
                sketch=_sketch(words[at]) if len(excerpts[at]) == EXCERPT_LENGTH else (),
                before=tuple(reversed(padded[at : at + NEIGHBOURS])),
                after=tuple(padded[at + NEIGHBOURS + 1 : at + 2 * NEIGHBOURS + 1]),
                twins=twins[digest],
                rank=seen[digest],
                rivals=tuple(sorted({digests[other] for _, _, other in alike} - {digest})),
            )
        )
        seen[digest] += 1
    return found


def _named(node: Node, kind: Kind, label: str, key: str, text: str) -> Likeness:
    words, name = _words(text), _value(node, "title" if "Work" in node.labels else "name")
    return Likeness(
        *(node.id, kind, label, _shown(node), key),
        name=UNKNOWN if name == UNKNOWN else " ".join(_words(name)),
        digest=UNKNOWN if text == UNKNOWN else _digest(words) if words else "",
        words=len(words),
        sketch=_sketch(words),
    )


def _sketch(words: Sequence[str]) -> tuple[int, ...]:
    """A bottom-k MinHash sketch of the word bigrams."""
    hashes = {zlib.crc32(f"{a} {b}".encode(errors="replace")) for a, b in pairwise(words)}
    return tuple(heapq.nsmallest(SKETCH_SIZE, hashes))


def _value(node: Node, key: str) -> str:
    value: Any = node.properties.get(key)
    return UNKNOWN if key in node.yours else "" if value is None else str(value)


def _shown(node: Node) -> str:
    key = "title" if "Work" in node.labels else "name"
    return str(node.properties.get(key) or node.id)[:200]


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _digest(words: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:12]


def _order(id: str) -> list[int]:
    """A sort key. The ids of parts with the same label differ only in their numbers."""
    return [int(number) for number in re.findall(r"[0-9]{1,9}", id)]
