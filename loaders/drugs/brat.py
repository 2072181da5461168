"""Brat's standoff format: a .txt file, and an .ann file with end-exclusive offsets into all of it."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ...graph.errors import InputError
from ...graph.records import Skipped
from ...graph.records.drugs import DrugDocument, DrugKind, InteractionType, Mention, Sentence, Statement
from ...graph.sentences import sentence_spans
from .annotation import KINDS, TYPES, Placement, Span, located, spelt

ENTITY = re.compile(r"(T\w+)\s+(\S+)\s+(\d{1,9} \d{1,9}(?:; ?\d{1,9} \d{1,9})*)(?:\s(.*))?")
RELATION = re.compile(r"R\w+\s+(\S+)\s+[^\s:]+:(\S+)\s+[^\s:]+:(\S+)")
EQUIVALENCE = re.compile(r"\*\s+(\S+)((?:\s+\S+){2,50})")  # how Brat stores a symmetric relation


@dataclass(frozen=True, slots=True)
class Standoff:
    """The text of an .ann file."""

    where: str
    text: str


@dataclass(frozen=True, slots=True)
class _Entity:
    kind: DrugKind
    spans: list[Span]
    quoted: str | None
    where: str


Link = tuple[str, str, InteractionType]


def read_brat(text: str, standoff: Standoff, key: str, place: Placement) -> Iterator[DrugDocument | Skipped]:
    """`text` has its line ends as they are in the file."""
    entities, links, skipped = _parse(standoff)
    yield from skipped
    text, spans = _aligned(text, entities)
    unsplittable = [(spans[id][0][0], spans[id][-1][1]) for id in spans]
    unsplittable += [(min(spans[a] + spans[b])[0], max(spans[a] + spans[b])[1]) for a, b, _ in links]
    bounds = _bounds(text, unsplittable)
    members: list[list[str]] = [[] for _ in bounds]
    for id in sorted(spans, key=spans.__getitem__):
        members[bisect_right(bounds, spans[id][0][0], key=lambda bound: bound[0]) - 1].append(id)
    partners: dict[str, list[tuple[str, InteractionType]]] = defaultdict(list)
    for a, b, type in links:
        partners[a].append((b, type))
    sentences = []
    for (start, end), ids in zip(bounds, members, strict=True):
        mentions = tuple(
            Mention(
                tuple(first - start for first, _ in spans[id]),
                tuple(last - start for _, last in spans[id]),
                spelt(text, spans[id], entities[id].quoted),
                entities[id].kind,
            )
            for id in ids
        )
        position = {id: at for at, id in enumerate(ids)}
        pairs: dict[tuple[int, ...], InteractionType] = {
            tuple(sorted((position[a], position[b]))): type for a in ids for b, type in partners[a]
        }
        statements = tuple(Statement(a, b, type) for (a, b), type in sorted(pairs.items()))
        sentences.append(Sentence(text[start:end], mentions, () if place.names_only else statements))
    yield DrugDocument(
        key=key,
        title=key.rpartition("/")[2].removesuffix("_ddi"),
        sentences=tuple(sentences),
        origin=place.origin or "text",
        # Brat makes an empty .ann file for every text that nobody has annotated yet.
        annotation="none" if not (entities or place.split) else "names" if place.names_only else "pairs",
        split=place.split,
    )


def _parse(standoff: Standoff) -> tuple[dict[str, _Entity], list[Link], list[Skipped]]:
    entities: dict[str, _Entity] = {}
    others: set[str] = set()
    relations, skipped = [], []
    for number, line in enumerate(map(str.strip, standoff.text.split("\n")), 1):
        at = f"{standoff.where}, line {number}"
        if entity := ENTITY.fullmatch(line):
            if kind := KINDS.get(entity[2].lower()):
                spans = [(int(start), int(end)) for start, end in re.findall(r"(\d+) (\d+)", entity[3])]
                entities[entity[1]] = _Entity(kind, spans, entity[4], at)
            else:
                others.add(entity[1])
                skipped.append(Skipped("entity is not a drug, brand, group or drug_n", at))
        elif relation := RELATION.fullmatch(line):
            relations.append((*relation.groups(), at))
        elif equivalence := EQUIVALENCE.fullmatch(line):
            relations += [(equivalence[1], a, b, at) for a, b in combinations(equivalence[2].split(), 2)]
        elif line.startswith("E"):
            others.add(line.split()[0])
            skipped.append(Skipped("annotation is an event, not a relation", at))
        elif line and line[0] not in "AMN#":  # attributes and notes say nothing that is stored
            raise InputError(f"{at} is not a Brat annotation; write it as in 'T1<tab>DRUG 0 8<tab>warfarin'.")
    links: list[Link] = []
    for label, a, b, at in relations:
        if missing := [id for id in (a, b) if id not in entities and id not in others]:
            raise InputError(f"{at} refers to {min(missing)}, which the file does not define.")
        if label.lower() in TYPES and a != b and others.isdisjoint((a, b)):
            links.append((a, b, TYPES[label.lower()]))
        else:
            skipped.append(Skipped("relation is not a mechanism, effect, advise or int of two drugs", at))
    return entities, links, skipped


def _aligned(text: str, entities: dict[str, _Entity]) -> tuple[str, dict[str, list[Span]]]:
    """The text with the line ends that the offsets count, which git or an editor may since have changed.

    Brat also counts a byte order mark, for which a space stands here.
    """
    unix = text.replace("\r\n", "\n").replace("\r", "\n")
    for version in (mark + ends for mark in ("", " ") for ends in (text, unix, unix.replace("\n", "\r\n"))):
        found = {id: spans for id, e in entities.items() if (spans := located(version, e.spans, e.quoted))}
        if len(found) == len(entities):
            return version, found
    wrong = next(entity for entity in entities.values() if not located(text, entity.spans, entity.quoted))
    raise InputError(
        f"{wrong.where}: the text does not have {wrong.quoted or 'a name'!r} at these offsets; "
        "restore the .txt file that was annotated, or mend the offsets."
    )


def _bounds(text: str, unsplittable: list[Span]) -> list[Span]:
    """The sentences, joined wherever a mention or a relation spans two."""
    bounds: list[Span] = []
    for start, end in sorted([*sentence_spans(text), *unsplittable]):
        if bounds and start < bounds[-1][1]:
            start, reached = bounds.pop()
            end = max(end, reached)
        bounds.append((start, end))
    return bounds
