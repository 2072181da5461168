"""The concepts and their links as arrays, since a walk visits more nodes than a query could fetch in time."""

from __future__ import annotations

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from operator import eq
from typing import NamedTuple

import numpy as np

from ...graph.records.concepts import HYPERNYMS, SYNSET, TERM, UNNAMED
from .compounds import clipped_compounds
from .lexicon import Lexicon, word_key

COMMONSENSE, ENCYCLOPEDIC = 1, 2
MASKS: dict[str, int] = {"commonsense": COMMONSENSE, "encyclopedic": ENCYCLOPEDIC, "both": 3}
METHODS = ("default", "paper")
ORIGINS = ("wordnet", "commonsense", "encyclopedic")  # of nodes: synsets, terms and entities; and of links
SYNSETS, TERMS, ENTITIES = range(3)
MEANS = "means"

# These say that two things differ, or are about a word or a record rather than about its meaning.
NO_SUPPORT = frozenset(
    {"Antonym", "DistinctFrom", "antonym", "usage_domain", "disjointWith", "differentFrom", "complementOf"}
    | {"inScheme", "topConceptOf", "hasTopConcept", "hasWebsite", "mainEntityOfPage"}
)
SCHEMA_NAMESPACES = ("rdf:http://www.w3.org/",)  # skos:Concept and owl:Class say nothing of their members
CLASS_RELATIONS = frozenset({"subClassOf", "broader", "narrower", "related", "P279"})
LABEL_LINKS = ("prefLabel", "altLabel", "hiddenLabel")
CLASSES = ("skos/core#Concept", "owl#Class", "rdf-schema#Class")
HALF_WEIGHT = 0.5  # ConceptNet's weight w becomes w / (w + this), so version 4's weakest statements get 0.5
# Both were set by reading the paths of sample sentences.
DOMINANT_SENSE = 0.6  # a MEANS below this is one sense among several: a dog is a pet, but to dog is not
RARE_SHARE = 0.15  # of the count of a word's most frequent sense

_QUALIFIER = re.compile(r" \(.*\)$|, .*$")


class Link(NamedTuple):
    relation: str
    end: str
    is_a: bool = False
    weight: float = 1.0
    denied: bool = False


class Concept(NamedTuple):
    """A term or an entity, with the relationships that start at it: Links, or plain lists of their fields."""

    id: str
    name: str
    links: Sequence[Link] = ()
    labels: Sequence[str] = ()
    deprecated: bool = False


def bare_name(name: str) -> str:
    """`Kashmir` for `Kashmir (song)`, and `Paris` for `Paris, Texas`."""
    return _QUALIFIER.sub("", name)


@dataclass(frozen=True)
class Network:
    """Nodes are numbered, the synsets first and as in the lexicon. Each link is two arcs, sorted by source.

    Nodes of one name form a word, which is what an answer lists: the term `fruit` and `fruit.n.01` are one.
    """

    ids: list[str]
    names: list[str]
    words: list[str]
    relations: list[str]
    aliases: dict[str, list[int]]  # the other keys of terms and entities
    origin: np.ndarray  # by node
    general: np.ndarray
    word: np.ndarray
    rare: np.ndarray  # whether it is a synset that its name seldom means, as "tail" seldom means a spy
    first_arc: np.ndarray
    target: np.ndarray  # by arc
    relation: np.ndarray
    forward: np.ndarray
    is_a: np.ndarray
    weight: np.ndarray
    kb: np.ndarray
    mask: np.ndarray

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def word_numbers(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    @cached_property
    def positions(self) -> dict[str, int]:
        return dict(zip(self.ids, count()))

    @cached_property
    def means(self) -> int:
        """The number of the relation that links terms and entities to synsets."""
        return self.relations.index(MEANS) if MEANS in self.relations else -1

    @cached_property
    def source(self) -> np.ndarray:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.first_arc))

    @cached_property
    def stated_kinds(self) -> np.ndarray:
        """For each node, the number of IS_A links that lead to it."""
        return np.bincount(self.target[self.is_a & self.forward], minlength=len(self))

    @cached_property
    def ambiguous(self) -> np.ndarray:
        """For each node, whether it means synsets of which none is its dominant sense."""
        means = (self.relation == self.means) & self.forward
        best = np.zeros(len(self), np.float32)
        np.maximum.at(best, self.source[means], self.weight[means])
        return (best > 0) & (best < DOMINANT_SENSE)

    @cached_property
    def _by_word(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.word, kind="stable")
        return order, np.searchsorted(self.word[order], np.arange(len(self.words) + 1))

    def nodes_of(self, word: int) -> list[int]:
        order, starts = self._by_word
        return order[starts[word] : starts[word + 1]].tolist()

    def named(self, key: str, origin: int) -> list[int]:
        """The terms or the entities that go by this key."""
        word = self.word_numbers.get(key) if key else None
        nodes = [*([] if word is None else self.nodes_of(word)), *self.aliases.get(key, ())]
        return [node for node in dict.fromkeys(nodes) if self.origin[node] == origin]

    def arcs(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """All arcs that leave `nodes`, and for each the position of its source among them."""
        starts = self.first_arc[nodes]
        lengths = self.first_arc[nodes + 1] - starts
        owners = np.repeat(np.arange(len(nodes)), lengths)
        return np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners], owners


def is_general(concept: Concept) -> bool:
    """Whether it is a word, a class or a thesaurus's concept, rather than one thing such as the film Jaws."""
    return (
        concept.id.startswith(TERM)
        or concept.name[:1].islower()
        or any(link[0] in CLASS_RELATIONS or link[1].endswith(CLASSES) for link in concept.links)
    )


def build_network(lexicon: Lexicon, concepts: Iterable[Concept]) -> Network:
    """Links are held as numbers, so `concepts` may be a long stream."""
    ids = [SYNSET + key for key in lexicon.keys]
    numbers = _Numbers(zip(ids, count()))
    relations = _Numbers()
    rows, weights = array("i"), array("f")
    for name, ends in lexicon.pointers.items():
        if name not in NO_SUPPORT:
            alike = np.tile([relations[name], SYNSETS, name in HYPERNYMS, False], (len(ends) // 2, 1))
            rows.frombytes(np.hstack([np.reshape(ends, (-1, 2)), alike], dtype=np.int32).tobytes())
            weights.extend([1] * len(alike))
    others: dict[str, tuple[str, Sequence[str], bool]] = {}
    labelled: list[tuple[int, str, str]] = []
    deprecated: set[str] = set()
    for concept in concepts:
        if concept.id.startswith(SCHEMA_NAMESPACES):
            continue
        others[concept.id] = concept.name, concept.labels, is_general(concept)
        if concept.deprecated:
            deprecated.add(concept.id)
        start, kb = numbers[concept.id], TERMS if concept.id.startswith(TERM) else ENTITIES
        for name, end, is_a, weight, denied in concept.links:
            if name in LABEL_LINKS:
                labelled.append((LABEL_LINKS.index(name), concept.id, end))
            elif name not in NO_SUPPORT:
                relation = relations[name.removeprefix("Not") if denied else name]
                rows.extend((start, numbers[end], relation, kb, is_a, denied))
                weights.append(weight)
    _adopt_labels(others, labelled)
    # Sorting the nodes and the relations keeps the order of loading out of every answer.
    ids += sorted(others)
    places = np.full(len(numbers), -1, np.int32)
    places[[numbers[identifier] for identifier in ids]] = np.arange(len(ids))
    table = np.frombuffer(rows, np.int32).reshape(-1, 6).copy()
    table[:, :2] = places[table[:, :2]]
    table[:, 2] = np.argsort(np.argsort(list(relations)))[table[:, 2]]
    usable = (table[:, :2] >= 0).all(axis=1) & (table[:, 0] != table[:, 1])

    names, general = list(lexicon.names), [True] * len(lexicon)
    words = _Numbers()
    word = [words[word_key(name)] for name in names]
    aliases = defaultdict(list)
    compounds = clipped_compounds(lexicon) if any(other.startswith(TERM) for other in others) else {}
    for node in range(len(lexicon), len(ids)):
        name, labels, is_class = others[ids[node]]
        keys = list(map(word_key, dict.fromkeys((name, *labels, name if is_class else bare_name(name)))))
        if name.startswith(UNNAMED):
            keys = ["", *map(word_key, labels)]
        if ids[node] in deprecated:  # no word of a text leads to it
            keys = [""]
        elif is_class:  # thesauri and ConceptNet have "wolves" where WordNet has "wolf"
            keys = [*map(lexicon.singular, keys), *keys]
        if keys[0] in compounds and ids[node].startswith(TERM):
            keys.insert(0, compounds[keys[0]])
        for key in sorted(set(keys) - {keys[0], ""}) if len(keys) > 1 else ():
            aliases[key].append(node)
        names.append(name)
        general.append(is_class)
        word.append(words[keys[0]])
    origin = [SYNSETS if i.startswith(SYNSET) else TERMS if i.startswith(TERM) else ENTITIES for i in ids]
    nodes = np.array(origin, np.int8), np.array(general, bool), np.array(word, np.int32)
    means = sorted(relations).index(MEANS) if MEANS in relations else -1
    arcs = _arcs(table[usable], np.frombuffer(weights, np.float32)[usable], nodes[2], means)
    rare = np.pad(rare_senses(lexicon), (0, len(ids) - len(lexicon)))
    return Network(ids, names, list(words), sorted(relations), dict(aliases), *nodes, rare, **arcs)


def _adopt_labels(
    others: dict[str, tuple[str, Sequence[str], bool]], links: list[tuple[int, str, str]]
) -> None:
    """In SKOS-XL a label is a resource. It passes its English texts to the concept, and is none itself."""
    for role, concept, label in sorted(links, reverse=True):
        name, labels, general = others[concept]
        texts = others[label][1] if label in others else ()
        others[concept] = texts[0] if texts and role == 0 else name, [*labels, *texts], general
    for _, _, label in links:
        others.pop(label, None)


def rare_senses(lexicon: Lexicon) -> np.ndarray:
    """By synset: whether its name has a far more frequent sense of the same part of speech."""
    owners, entries = np.array(lexicon.owners, int), lexicon.entries
    word = np.zeros(len(owners), int)
    word[entries.items] = np.repeat(np.arange(len(lexicon.words)), np.diff(entries.starts))
    word = 4 * word + np.array(["nvar".index(lexicon.pos(at)) for at in range(len(lexicon))], int)[owners]
    seen = np.array(lexicon.counts) + 1 / np.array(lexicon.ranks)
    most = np.zeros(4 * len(lexicon.words))
    np.maximum.at(most, word, seen)
    named = np.array(
        list(map(eq, lexicon.lemmas.items, map(lexicon.names.__getitem__, lexicon.owners))), bool
    )
    return np.bincount(owners[named & (seen < RARE_SHARE * most[word])], minlength=len(lexicon)) > 0


class _Numbers(dict[str, int]):
    def __missing__(self, key: str) -> int:
        self[key] = len(self)
        return self[key]


def _arcs(table: np.ndarray, weights: np.ndarray, word: np.ndarray, means: int) -> dict[str, np.ndarray]:
    """Repeats of a statement add up. One that any source denies is left out, whoever else affirms it."""
    start, end, relation, kb, is_a, denied = table.T
    crowd = (kb == TERMS) & (relation != means)
    # ConceptNet's statements are about words: what is denied of "cats" is denied of "cat".
    spoken_of = (np.where(crowd, word[nodes], nodes) for nodes in (start, end))
    statements = np.unique(_keys(*spoken_of, relation, kb), return_inverse=True)[1]
    vetoed = np.bincount(statements, denied)[statements] > 0
    total = np.bincount(statements, np.maximum(weights, 0))[statements]
    kept = np.unique(_keys(kb, relation, end, start), return_index=True)[1]
    kept = kept[~vetoed[kept]]
    source, target = np.concatenate([start[kept], end[kept]]), np.concatenate([end[kept], start[kept]])
    order = np.argsort(_keys(source, target, np.tile(relation[kept], 2)), kind="stable")

    def twice(column: np.ndarray, dtype: type) -> np.ndarray:
        return np.tile(column[kept], 2)[order].astype(dtype)

    return {
        "first_arc": np.searchsorted(source[order], np.arange(len(word) + 1)),
        "target": target[order],
        "relation": twice(relation, np.int32),
        "forward": order < len(kept),
        "is_a": twice(is_a, bool),
        "weight": twice(np.where(crowd, total / (total + HALF_WEIGHT), np.minimum(total, 1)), np.float32),
        "kb": twice(kb, np.int8),
        "mask": twice(np.where(kb == SYNSETS, np.where(is_a, MASKS["both"], COMMONSENSE), kb), np.int8),
    }


def _keys(*columns: np.ndarray) -> np.ndarray:
    """A number for each row, which sorts as the rows do."""
    keys = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        width = int(column.max(initial=0)) + 1
        if (int(keys.max(initial=0)) + 1) * width >= 2**63:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * width + column
    return keys
