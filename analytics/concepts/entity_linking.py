"""Linking the store's places, genres, authors, works and drugs to concepts. A shared name is not enough."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...graph.names import lookup_form
from ...graph.records.concepts import TERM
from .lexicon import Lexicon, words_in
from .network import bare_name
from .sense_linking import Meaning, SenseLinker

CUES = {
    "Place": "place location city town village capital country nation republic state province region "
    "district county island continent municipality settlement territory kingdom port",
    "Author": "writer author novelist poet playwright dramatist essayist philosopher journalist "
    "historian biographer screenwriter critic humorist",
    "Book": "book novel novella poem epic story tale literature fiction work play",
    "Play": "play drama tragedy comedy work",
    "Film": "film movie",
    "Text": "book novel poem story essay article work",
    "Genre": "genre fiction novel story narrative literary literature film drama writing",
    "Drug": "drug medicine medication antibiotic anticoagulant compound hormone vitamin pharmaceutical "
    "immunogen treat",
}
VAGUE_CLASSES = frozenset(
    {"thing", "entity", "resource", "agent", "person", "human", "people", "living", "concept"}
)
LEXNAMES = {
    "Place": ("noun.location", "noun.object", "noun.group"),
    "Author": ("noun.person",),
    "Book": ("noun.communication",),
    "Play": ("noun.communication",),
    "Text": ("noun.communication",),
    "Drug": ("noun.artifact", "noun.substance", "noun.body"),
}
DRUG = "drug.n.01"
SUBSTANCES = ("noun.substance", "noun.food")

_SITE = re.compile(r"(?<=^yago):|(?<![:/])/")  # ends the prefix that names an id's knowledge base


@dataclass(frozen=True, slots=True)
class NamedNode:
    """`context` is a work's authors, an author's works, or the places around a place, the nearest first."""

    id: str
    kind: str
    name: str
    context: Sequence[str]
    year: int | None = None
    unique: bool = False  # a country or a continent, of which there is one of each name


@dataclass(frozen=True, slots=True)
class CandidateConcept:
    """A term or entity of a node's name. `anchors` are the places that it lies in, or its makers."""

    id: str
    name: str
    classes: Sequence[str]
    neighbours: Sequence[str]
    anchors: Sequence[str]


class EntityLinker:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._linker = lexicon, SenseLinker(lexicon)
        self._cues = {kind: frozenset(words_in(cues)) for kind, cues in CUES.items()}

    def meanings(self, node: NamedNode, candidates: Sequence[CandidateConcept]) -> list[Meaning]:
        """One synset, and one entity of each knowledge base; for a genre or a drug, also the term."""
        common = node.kind in ("Genre", "Drug")
        terms = [candidate for candidate in candidates if candidate.id.startswith(TERM)]
        entities = [candidate for candidate in candidates if not candidate.id.startswith(TERM)]
        choose = {"Genre": self._genre_synsets, "Drug": self._drug_synsets}
        synsets = choose.get(node.kind, self._named_synsets)(node)
        if node.kind == "Drug" and synsets and not synsets[0][1]:  # the word mostly means something else
            terms = []
        by_site: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for entity in entities:
            by_site[_SITE.split(entity.id)[0]].append((entity.id, self._fit(node, entity)))
        found = [meaning for fits in (synsets, *by_site.values()) for meaning in _best(fits)]
        return found + [Meaning(term.id, 1.0, "name") for term in terms if common]

    def _drug_synsets(self, node: NamedNode) -> list[tuple[str, float]]:
        """Each noun sense, the most frequent first. Iron is the element, and a brand called Tiger no cat."""
        lexicon, fits = self._lexicon, []
        for sense in (sense for sense in self._linker.candidates(node.name) if sense.pos == "n"):
            lexname = lexicon.lexnames[sense.synset]
            drug = any(lexicon.keys[above] == DRUG for above in lexicon.ancestors(sense.synset))
            cued = lexname in LEXNAMES["Drug"] and self._cues["Drug"] & self._linker.signature(sense.synset)
            fit = 2 * drug + bool(cued) + (lexname in SUBSTANCES and not fits)
            fits.append((lexicon.id(sense.synset), fit and fit + 0.5 / sense.rank))
        return fits

    def _genre_synsets(self, node: NamedNode) -> list[tuple[str, float]]:
        senses = [sense for sense in self._linker.candidates(node.name) if sense.pos == "n"]
        cues = [len(self._cues[node.kind] & self._linker.signature(sense.synset)) for sense in senses]
        if not any(cues):  # a genre such as "war" is named after its subject
            return [(self._lexicon.id(sense.synset), 1) for sense in senses[:1] if sense.lemma[0].islower()]
        return [
            (self._lexicon.id(sense.synset), count and count + 1 / sense.rank)
            for sense, count in zip(senses, cues, strict=True)
        ]

    def _named_synsets(self, node: NamedNode) -> list[tuple[str, float]]:
        lexicon, fits = self._lexicon, []
        for sense in self._linker.candidates(node.name):
            synset = sense.synset
            if sense.lemma[0].isupper() and lexicon.lexnames[synset] in LEXNAMES.get(node.kind, ()):
                near = [lemma for other in lexicon.neighbours[synset] for lemma in lexicon.lemmas[other]]
                shared = _shared(node, [lexicon.definition(synset), *near])
                cued = bool(self._cues[node.kind] & self._linker.signature(synset))
                enough = shared or (cued and (node.kind == "Author" or node.unique or not node.context))
                fits.append((lexicon.id(synset), shared + 0.01 / sense.rank if enough else 0))
        return fits

    def _fit(self, node: NamedNode, entity: CandidateConcept) -> float:
        """How well an entity fits, or 0 if it is another thing of the same name."""
        qualifier = entity.name.removeprefix(bare_name(entity.name)) if entity.name != node.name else ""
        classes = self._linker.context([*entity.classes, qualifier if "(" in qualifier else ""])
        cued = bool(classes & self._cues[node.kind])
        shared = _shared(node, [*entity.neighbours, qualifier])
        if node.kind == "Author":
            return shared + cued + (not classes - VAGUE_CLASSES and " " in node.name) / 2
        if node.kind in ("Genre", "Drug"):
            return cued + (not classes - VAGUE_CLASSES) / 2
        if classes - VAGUE_CLASSES and not cued:
            return 0
        anchors = [qualifier] if qualifier.startswith(",") else [] if node.unique else entity.anchors
        if node.context and anchors and not _shared(node, anchors):
            return 0
        if node.kind == "Film" and not _same_year(node, qualifier):
            return 0
        return shared + cued + (node.kind == "Place" and not qualifier) / 2


def _shared(node: NamedNode, texts: Sequence[str]) -> float:
    """How much of the node's context the texts name. What comes early in it counts for more."""
    text = f" {' | '.join(map(lookup_form, texts))} "
    names = node.context
    if node.kind not in ("Place", "Author"):  # a gloss says "attributed to Homer", "by Dickens"
        names = [name.split()[-1] for name in names if name.strip()]
    return sum(1 / at for at, name in enumerate(names, 1) if f" {lookup_form(name)} " in text)


def _same_year(node: NamedNode, qualifier: str) -> bool:
    years = [word for word in words_in(qualifier) if word.isdigit()]
    return not years or node.year is None or str(node.year) in years


def _best(fits: Sequence[tuple[str, float]]) -> list[Meaning]:
    """The best fit, unless another is as good."""
    best = max((fit for _, fit in fits), default=0)
    found = [Meaning(identifier, 1.0, "context") for identifier, fit in fits if fit == best > 0]
    return found if len(found) == 1 else []
