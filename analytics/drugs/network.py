"""The drugs, and the links of members to classes and of brands to ingredients, from all that is loaded."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from ...graph.records.drugs import DRUG_KINDS, DrugEntry, DrugKind, Relation
from .names import TRADEMARK, keys_of, moiety_key, name_key
from .synonyms import join_synonyms
from .wordnet import classes_above

# A drug takes its name from the first of these origins that has one. The texts come before the registers,
# whose names include the salt.
_ORIGINS = (
    "table",
    "DrugBank",
    "label",
    "text",
    "RxNorm",
    "ATC",
    "Orange Book",
    "WordNet",
    "built-in",
    "synonym",
)
RANKS = {origin: rank for rank, origin in enumerate(_ORIGINS)}
# The same order decides a drug's kind, except that these registers then rank with labels.
REGISTERS = ("RxNorm", "ATC", "Orange Book")
# How a link was learnt, surest first. A brand has only the ingredients of the surest method that names any.
METHODS = ("given", "wordnet", "text", "title")

# A text's `subject` relation links the brand that it is about to the drug in its title.
Link = tuple[str, Relation | Literal["subject"], str]
Naming = tuple[str, str, DrugKind | None, int]  # origin, name, kind and count


@dataclass(frozen=True, slots=True)
class Drug:
    id: str
    name: str
    kind: DrugKind
    spellings: tuple[str, ...]
    drugbank_id: str | None
    keys: tuple[str, ...]
    listed: bool  # whether anything but the texts knows it


@dataclass(frozen=True, slots=True)
class Network:
    """`ids` maps a name's key to its drug's id. `stated` has (method, link) for each link between keys."""

    drugs: dict[str, Drug]
    ids: dict[str, str]
    stated: list[tuple[str, Link]]


@dataclass(slots=True)
class _Claims:
    """What the sources say of one drug."""

    spellings: Counter[tuple[int, str]] = field(default_factory=Counter)
    kinds: Counter[tuple[int, DrugKind]] = field(default_factory=Counter)
    drugbank_ids: set[str] = field(default_factory=set)

    def add(self, origin: str, name: str, kind: DrugKind | None, count: int = 1) -> None:
        self.spellings[RANKS[origin], name] += count
        if kind:
            self.kinds[RANKS["label" if origin in REGISTERS else origin], kind] += count


def build_network(
    entries: Iterable[DrugEntry],
    mentioned: Mapping[tuple[str, DrugKind], int],
    relations: Mapping[Link, int],
    background: Sequence[DrugEntry],
) -> Network:
    """`mentioned` counts the names in texts, and `relations` what texts say of two names."""
    entries = sorted(entries, key=lambda entry: (entry.name, entry.key))
    namings: list[Naming] = [(entry.origin, *named, 1) for entry in entries for named in _named(entry)]
    for (name, kind), count in mentioned.items():
        namings.append(("text", name, kind, count))
    distinct = _brands_and_groups(namings, background)
    abbreviations = {
        (a, b): count for (a, relation, b), count in relations.items() if relation == "abbreviates"
    }
    synonyms = join_synonyms(
        entries, background, {name for _, name, _, _ in namings}, abbreviations, distinct
    )

    known = {synonyms.find(name_key(name)) for _, name, _, _ in namings}
    senses = [
        e for e in background if any(synonyms.find(name_key(name)) in known for name in (e.name, *e.brands))
    ]
    drugs = _drugs(namings, entries, senses, synonyms.find)
    stated = [("given", link) for entry in entries for link in _links(entry, distinct)]
    stated += [("wordnet", link) for link in _wordnet_links(background)]
    for a, relation, b in sorted(relations):
        stated.append(("title", (a, "contains", b)) if relation == "subject" else ("text", (a, relation, b)))
    return Network(
        {drug.id: drug for drug in drugs},
        {key: drug.id for drug in drugs for key in drug.keys},
        [(method, (name_key(a), relation, name_key(b))) for method, (a, relation, b) in stated],
    )


def resolve_links(
    stated: Iterable[tuple[str, Link]], drugs: Mapping[str, tuple[str, DrugKind]]
) -> dict[Link, str]:
    """The surest method of each (id, relation, id). `drugs` has the id and kind of each key's drug."""
    links: dict[Link, str] = {}
    surest: dict[str, str] = {}  # of the methods that tell a brand's ingredients
    for method, (a, relation, b) in sorted(stated, key=lambda each: METHODS.index(each[0])):
        first, second = drugs.get(a), drugs.get(b)
        if not first or not second or first == second:
            continue
        if method != "given" and not _fits(method, first[1], relation, second[1]):
            continue
        if relation == "member" or surest.setdefault(first[0], method) == method:
            links.setdefault((first[0], relation, second[0]), method)
    return links


def _drugs(
    namings: Iterable[Naming],
    entries: Sequence[DrugEntry],
    senses: Sequence[DrugEntry],
    find: Callable[[str], str],
) -> list[Drug]:
    """A drug for each set of synonyms. `find` gives the root of a key's set."""

    def root(name: str) -> str:
        return find(name_key(name))

    claims: dict[str, _Claims] = defaultdict(_Claims)
    for origin, name, kind, count in namings:
        claims[root(name)].add(origin, name, kind, count)
    for entry in senses:
        claims[root(entry.name)].add(
            "built-in" if entry.origin == "built-in" else "WordNet", entry.name, entry.kind
        )
        for brand in entry.brands:
            claims[root(brand)].add("WordNet", brand, "brand")
    for entry in (*entries, *senses):
        own = claims[root(entry.name)]
        own.drugbank_ids.update(filter(None, [entry.drugbank_id]))
        for synonym in entry.synonyms:
            if root(synonym) == root(entry.name):
                own.add("synonym", synonym, None)
    return [_drug(key, claim, find) for key, claim in claims.items()]


def _named(entry: DrugEntry) -> Iterator[tuple[str, DrugKind | None]]:
    yield entry.name, entry.kind or ("brand" if entry.ingredients else None)
    for name in entry.classes:
        yield name, "group"
    for name in entry.brands:
        yield name, "brand"
    for name in entry.ingredients:
        yield name, None


def _brands_and_groups(namings: Iterable[Naming], background: Sequence[DrugEntry]) -> dict[str, DrugKind]:
    """The keys of brands and groups. These are never merged with a drug that lists them as synonyms."""
    votes: dict[str, Counter[DrugKind]] = defaultdict(Counter)
    declared: dict[str, DrugKind] = {
        name_key(brand): "brand" for entry in background for brand in entry.brands
    }
    generic = {name_key(name) for entry in background for name in (entry.name, *entry.synonyms)}
    for origin, name, kind, count in namings:
        if kind and origin == "text":
            votes[name_key(name)][kind] += count
        elif kind in ("brand", "group"):
            declared[name_key(name)] = kind
        elif origin in REGISTERS:
            generic |= {name_key(name), moiety_key(name)}
    for key, counts in votes.items():
        kind = max(DRUG_KINDS, key=counts.__getitem__)
        if kind == "group" or (kind == "brand" and key not in generic):  # annotators call aspirin a brand
            declared.setdefault(key, kind)
    return declared


def _links(entry: DrugEntry, distinct: Mapping[str, DrugKind]) -> Iterator[Link]:
    if entry.origin == "DrugBank":  # it lists some salts as drugs of their own, and some brands as synonyms
        yield entry.name, "contains", moiety_key(entry.name)
        brands = [name for name in entry.synonyms if distinct.get(name_key(name)) == "brand"]
        yield from _each(brands, "contains", [entry.name])
    yield from _each([entry.name], "member", entry.classes)
    yield from _each(entry.brands, "contains", [entry.name])
    yield from _each([entry.name], "contains", entry.ingredients)


def _each(names: Iterable[str], relation: Relation, others: Iterable[str]) -> Iterator[Link]:
    for name, other in product(names, others):
        yield name, relation, other


def _wordnet_links(wordnet: Sequence[DrugEntry]) -> Iterator[Link]:
    """WordNet's brands and classes. A drug is linked to every class above it, as the store may lack some."""
    above = classes_above(wordnet)
    for entry in wordnet:
        yield from _each(entry.brands, "contains", [entry.name])
        yield from _each([entry.name], "member", sorted(above[entry.name]))


def _fits(method: str, first: DrugKind, relation: str, second: DrugKind) -> bool:
    """Whether an inferred link is plausible for drugs of these kinds.

    Only WordNet may put one class in another. In a text, a class that follows another's "such as" is too
    often just the next item of a list.
    """
    if relation == "member":
        return second == "group" and (first != "group" or method == "wordnet")
    ingredient = second in ("drug", "drug_n") or (second == "group" and method == "wordnet")
    return relation == "contains" and first == "brand" and ingredient


def _drug(root: str, claims: _Claims, find: Callable[[str], str]) -> Drug:
    kind = _kind(claims)
    rank = min(rank for rank, _ in claims.spellings)
    uses: Counter[str] = Counter()
    for (source, name), count in claims.spellings.items():
        if source == rank:
            uses[_cased(name, kind)] += count
    # A generic drug goes by neither its abbreviation nor its salt where it has a plain name.
    generic = kind in ("drug", "drug_n")
    name = min(
        uses,
        key=lambda n: (generic and (n.isupper() or moiety_key(n) != name_key(n)), -uses[n], n.isupper(), n),
    )
    spellings = tuple(sorted({name, *(spelling for _, spelling in claims.spellings)}))
    # By the moiety's key, "atorvastatin" finds a drug that the texts only call "atorvastatin calcium".
    keys = tuple(sorted(key for key in keys_of(*spellings) if find(key) == root))
    listed = any(source != RANKS["text"] for source, _ in claims.spellings)
    drugbank_id = min(claims.drugbank_ids, default=None)
    return Drug(f"drug:{name_key(name)}", name, kind, spellings, drugbank_id, keys, listed)


def _kind(claims: _Claims) -> DrugKind:
    ranks = {rank for rank, _ in claims.spellings}
    best = min(claims.kinds, key=lambda claim: (claim[0], -claims.kinds[claim], claim[1]), default=None)
    if best is None:
        return "drug"
    rank, kind = best
    if rank >= RANKS["text"] and kind != "group":
        if (RANKS["WordNet"], "brand") in claims.kinds and RANKS["DrugBank"] not in ranks:
            return "brand"
        if kind == "brand" and ranks & {
            RANKS[origin] for origin in ("DrugBank", "WordNet", "built-in", *REGISTERS)
        }:
            return "drug"
    return "drug" if rank == RANKS["WordNet"] and min(ranks) < rank and kind == "group" else kind


def _cased(name: str, kind: DrugKind) -> str:
    """Brands with a capital and the rest without, as in running text, but "HMG-CoA" and "vitamin K"."""
    if kind == "brand":
        name = TRADEMARK.sub("", name)
        return name.title() if (name.isupper() and len(name) > 4) or name.islower() else name
    if name.isupper() and name.isalpha() and len(name) > 6:
        return name.lower()
    return " ".join(word.lower() if len(word) > 2 and word.istitle() else word for word in name.split(" "))
