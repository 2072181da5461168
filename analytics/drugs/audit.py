"""Measures what no corpus annotates, against the model-labelled samples of DDI-2013 in `data/samples`."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...graph.records import Measure
from ...graph.records.drugs import DrugDocument, DrugEntry
from ..intervals import mean_with_interval
from .advice import advice_in
from .direction import direction_of
from .in_memory import link_in_memory
from .labels import LabelReader
from .name_relations import subject_brand, with_relations
from .names import moiety_key, name_key
from .network import Link, Network

SAMPLES = Path(__file__).parent / "data" / "samples"


def audit(documents: Sequence[DrugDocument], orange_book: Sequence[DrugEntry]) -> Iterator[Measure]:
    """The measures of each sample. A sample that names none of these documents and drugs gives no row."""
    network, links = link_in_memory(documents, [])
    yield from _brands("texts and WordNet", documents, network, links)
    if orange_book:
        yield from _brands("with the Orange Book", documents, *link_in_memory(documents, orange_book))
    yield from _memberships(network, links)
    yield from _statements(documents, network, links)
    yield from _label_rules(documents, network, links)


def ingredients_of(links: dict[Link, str]) -> dict[str, set[str]]:
    ingredients: dict[str, set[str]] = defaultdict(set)
    for brand, relation, drug in links:
        if relation == "contains":
            ingredients[brand].add(drug)
    return dict(ingredients)


def implied_pairs(
    document: DrugDocument, network: Network, links: dict[Link, str]
) -> Iterator[tuple[int, str]]:
    """What the rules for labels add to a document's annotations: a sentence's number, and the other drug.

    DDI-2013's DrugBank documents are the interactions sections of labels, titled with their drug.
    """
    drug = network.ids.get(name_key(document.title))
    brands = [network.drugs[a].name for a, relation, b in links if relation == "contains" and b == drug]
    if brand := subject_brand(document.title, list(map(with_relations, document.sentences))):
        brands.append(brand.name)
    reader = LabelReader([DrugEntry("", name) for name in (document.title, *brands)], {})
    for number, sentence in enumerate(reader.read(list(map(reader.with_this_drug, document.sentences)))):
        yield from ((number, sentence.mentions[s.second].name) for s in sentence.statements if s.implied)


def _brands(
    method: str, documents: Sequence[DrugDocument], network: Network, links: dict[Link, str]
) -> Iterator[Measure]:
    """A brand's ingredients are right if they are all and only those of its row."""
    named = {network.ids[name_key(m.name)] for d in documents for s in d.sentences for m in s.mentions}
    brands = sorted(id for id in named if network.drugs[id].kind == "brand")
    found = ingredients_of(links)
    yield from _share("brands with an ingredient", method, [id in found for id in brands])
    right = [
        found[id] == {_id(network, name) for name in row["ingredients"].split("|")}
        for row in _sample("brands")
        if (id := network.ids.get(name_key(row["brand"]))) in found and id in named
    ]
    yield from _share("ingredients right", method, right)


def _memberships(network: Network, links: dict[Link, str]) -> Iterator[Measure]:
    ids = network.ids
    right = [
        row["right"] == "yes"
        for row in _sample("memberships")
        if (ids.get(name_key(row["member"])), "member", ids.get(name_key(row["class"]))) in links
    ]
    return _share("class memberships right", "texts and WordNet", right)


def _statements(
    documents: Sequence[DrugDocument], network: Network, links: dict[Link, str]
) -> Iterator[Measure]:
    """Precision (`right`) and recall (`found`) of the rules for direction and advice."""
    by_key = {document.key: document for document in documents}
    single = {brand: min(drugs) for brand, drugs in ingredients_of(links).items() if len(drugs) == 1}
    scores: dict[str, list[bool]] = defaultdict(list)
    for row in (row for row in _sample("statements") if row["document"] in by_key):
        sentences = by_key[row["document"]].sentences
        number, first, second = (int(row[column]) for column in ("sentence", "first", "second"))
        if number >= len(sentences) or max(first, second) >= len(sentences[number].mentions):
            continue
        sentence = sentences[number]
        ids = [network.ids[name_key(mention.name)] for mention in sentence.mentions]
        directions, advice = (set(row[column].split("|")) - {""} for column in ("direction", "advice"))
        said = None
        if way := direction_of(sentence, first, second, [single.get(id, id) for id in ids]):
            side = "first" if way.affected == sentence.mentions[first].name else "second"
            said = f"{side} {way.quantity} {way.change}"
            scores["direction right"].append(said in directions)
        scores["direction found"] += [said in directions] * bool(directions)
        kinds = {one.kind for one in advice_in(sentence, first, second)}
        scores["advice right"] += [kind in advice for kind in sorted(kinds)]
        scores["advice found"] += [kind in kinds for kind in sorted(advice)]
    for name, values in sorted(scores.items()):
        yield from _share(name, "rules", values)


def _label_rules(
    documents: Sequence[DrugDocument], network: Network, links: dict[Link, str]
) -> Iterator[Measure]:
    labels = {
        (row["document"], int(row["sentence"]), row["drug"]): row["right"] for row in _sample("label_rules")
    }
    keys = {key for key, _, _ in labels}
    stated = [(d.key, *pair) for d in documents if d.key in keys for pair in implied_pairs(d, network, links)]
    return _share(
        "implied statements right", "label-rules", [labels[s] == "yes" for s in stated if s in labels]
    )


def _id(network: Network, name: str) -> str | None:
    return network.ids.get(name_key(name)) or network.ids.get(moiety_key(name))


def _share(name: str, method: str, values: list[bool]) -> Iterator[Measure]:
    if values:
        yield mean_with_interval(name, method, [100 * value for value in values])


def _sample(name: str) -> list[dict[str, str]]:
    with (SAMPLES / f"{name}.csv").open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))
