"""Gathers the sentences that bear on pairs of drugs, through their brands, ingredients and classes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, TypeVar

from ...graph import Store
from ...graph.records.drugs import INTERACTION_TYPES, Sentence
from ...queries import cypher
from .advice import advice_in
from .denial import denies_pair
from .direction import direction_of
from .lookalikes import are_lookalikes
from .results import Denial, Evidence
from .routes import Route, Routes
from .stored import StoredDrug, as_mention
from .summary import wording
from .wording import NEGATION, is_whole_class

Found = TypeVar("Found", Evidence, Denial)


@dataclass(frozen=True, slots=True)
class _Passage:
    """A sentence with its source. For each mention, `substances` has the id of what it stands for."""

    sentence: Sentence
    substances: list[str]
    source: dict[str, Any]


@dataclass(frozen=True, slots=True)
class _Pair:
    """Two mentions of a sentence, and the type, score and method of what it states of them, if anything."""

    passage: _Passage
    a: int
    b: int
    stated: tuple[Any, ...] | None


class EvidenceFinder:
    def __init__(self, store: Store, routes: Routes) -> None:
        self._routes = routes
        ids = routes.ids()
        self._pairs: dict[tuple[str, str], list[_Pair]] = defaultdict(list)
        for row in store.read(cypher("drugs/_evidence"), ids=ids, negation=NEGATION):
            self._add(row, set(ids))
        self._partners: dict[str, dict[str, StoredDrug]] = defaultdict(dict)
        self._curated: dict[tuple[str, str], list[Any]] = {}
        for row in store.read(cypher("drugs/_partners"), ids=ids):
            for *fields, curated in row["partners"]:
                self._partners[row["id"]][fields[0]] = StoredDrug(*fields)
                if curated:
                    self._curated[row["id"], fields[0]] = curated

    def between(self, a: StoredDrug, b: StoredDrug) -> list[Evidence]:
        """The evidence that two drugs interact, best first. A repeated sentence is given once."""
        return _each_wording_once(sorted(self._reports(a, b), key=_rank))

    def denials(self, a: StoredDrug, b: StoredDrug) -> list[Denial]:
        """The sentences that deny an interaction of two drugs.

        Denials about a class are left out, since they need not hold for each of its members.
        """
        found = [
            Denial(**_cited(pair, first, second))
            for first, second in self._route_pairs(a, b)
            if not (first.is_class or second.is_class)
            for pair in self._pairs.get((first.drug.id, second.drug.id), ())
            if not pair.stated and denies_pair(pair.passage.sentence, pair.a, pair.b, pair.passage.substances)
        ]
        return _each_wording_once(
            sorted(found, key=lambda d: (d.sample, len(d.via), len(d.sentence), d.document))
        )

    def has_deleted_link(self, a: StoredDrug, b: StoredDrug) -> bool:
        """Whether a user has deleted a link that these two drugs' sentences would give."""
        routes = product(self._routes.of(a), self._routes.of(b))
        return any(self._is_deleted(first.drug, second.drug) for first, second in routes)

    def lookalikes(self, drug: StoredDrug, other: StoredDrug) -> list[tuple[StoredDrug, StoredDrug]]:
        """Pairs of a substance of `drug` and a look-alike name that is reported with `other`."""
        own = {route.drug.id for asked in (drug, other) for route in self._routes.of(asked)}
        partners = {
            id: partner
            for route in self._routes.of(other)
            for id, partner in self._partners[route.drug.id].items()
            if id not in own
        }
        pairs = product(self._routes.substances(drug), (partners[id] for id in sorted(partners)))
        return [pair for pair in pairs if are_lookalikes(*pair)]

    def _reports(self, a: StoredDrug, b: StoredDrug) -> Iterator[Evidence]:
        for first, second in self._route_pairs(a, b):
            if curated := self._curated.get((first.drug.id, second.drug.id)):
                yield _curated_evidence(first, second, *curated)
            ends = product((a, first.substance, first.drug), (b, second.substance, second.drug))
            if any(self._is_deleted(*pair) for pair in ends):
                continue
            for pair in self._pairs.get((first.drug.id, second.drug.id), ()):
                sentence = pair.passage.sentence
                classes = [at for at, route in ((pair.a, first), (pair.b, second)) if route.is_class]
                if pair.stated and all(
                    is_whole_class(sentence.text, sentence.mentions[at]) for at in classes
                ):
                    yield _evidence(pair, first, second, *pair.stated)

    def _route_pairs(self, a: StoredDrug, b: StoredDrug) -> Iterator[tuple[Route, Route]]:
        """A drug does not interact with its own brand, but two members of a class may interact."""
        for first, second in product(self._routes.of(a), self._routes.of(b)):
            if first.substance != second.substance:
                yield first, second

    def _is_deleted(self, one: StoredDrug, other: StoredDrug) -> bool:
        pairs = self._pairs.get((one.id, other.id), ())
        return one != other and other.id not in self._partners[one.id] and any(pair.stated for pair in pairs)

    def _add(self, row: dict[str, Any], wanted: set[str]) -> None:
        text, mentions, statements = row.pop("text"), row.pop("mentions"), row.pop("statements")
        sentence = Sentence(text, tuple(as_mention(text, *mention[3:]) for mention in mentions))
        passage = _Passage(sentence, [mention[2] for mention in mentions], row)
        stated = {frozenset((a, b)): tuple(rest) for a, b, *rest in statements}
        asked = [at for at, mention in enumerate(mentions) if mention[1] in wanted]
        pairs = [
            (a, b, stated.get(frozenset((mentions[a][0], mentions[b][0])))) for a, b in combinations(asked, 2)
        ]
        # A sentence that reports two drugs once does not deny it where it names them again.
        reported = {frozenset((mentions[a][2], mentions[b][2])) for a, b, said in pairs if said}
        for a, b, said in pairs:
            if said or frozenset((mentions[a][2], mentions[b][2])) not in reported:
                self._pairs[mentions[a][1], mentions[b][1]].append(_Pair(passage, a, b, said))
                self._pairs[mentions[b][1], mentions[a][1]].append(_Pair(passage, b, a, said))


def _cited(pair: _Pair, first: Route, second: Route) -> dict[str, Any]:
    sentence = pair.passage.sentence
    a, b = sentence.mentions[pair.a].name, sentence.mentions[pair.b].name
    return {
        "sentence": sentence.text,
        "a": a,
        "b": b,
        "via": [*first.via, *second.via],
        **pair.passage.source,
    }


def _evidence(pair: _Pair, first: Route, second: Route, type: Any, score: float, method: str) -> Evidence:
    passage = pair.passage
    method = "invented" if passage.source["sample"] else method
    return Evidence(
        type=type,
        score=score,
        about="class" if first.is_class or second.is_class else "drugs",
        method=_method(method, first, second),
        sentence_method=method,
        direction=direction_of(passage.sentence, pair.a, pair.b, passage.substances),
        advice=advice_in(passage.sentence, pair.a, pair.b),
        **_cited(pair, first, second),
    )


def _curated_evidence(first: Route, second: Route, type: Any, note: str) -> Evidence:
    return Evidence(
        sentence="",
        type=type if type in INTERACTION_TYPES else "int",
        score=1.0,
        a=first.drug.name,
        b=second.drug.name,
        about="class" if first.is_class or second.is_class else "drugs",
        via=[*first.via, *second.via],
        method=_method("curated", first, second),
        sentence_method="curated",
        document="",
        title=f"A correction: {note}" if note else "A correction",
        headings=[],
    )


def _method(method: str, first: Route, second: Route) -> str:
    """Evidence is no surer than the weakest step that leads to it."""
    return (
        "inferred" if method in ("given", "curated") and (first.is_inferred or second.is_inferred) else method
    )


def _each_wording_once(ranked: Iterable[Found]) -> list[Found]:
    found: dict[str, Found] = {}
    for one in ranked:
        found.setdefault(wording(one.sentence or f"{one.a} {one.b}"), one)
    return list(found.values())


def _rank(evidence: Evidence) -> tuple[Any, ...]:
    """The sort key: drugs before classes, real texts before the demo's, and corrections before sentences.

    Then come the highest score, a specific type, the fewest links and the shortest sentence.
    """
    origin = (evidence.about == "class", evidence.sample, bool(evidence.sentence))
    merit = (-evidence.score, evidence.type == "int", len(evidence.via), len(evidence.sentence))
    return (*origin, *merit, evidence.document, evidence.type, evidence.a, evidence.b)
