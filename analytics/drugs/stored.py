"""Reads documents, entries and models back from the graph, and finds a drug by its name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...graph import Store
from ...graph.batches import batched
from ...graph.blobs import about_blob
from ...graph.errors import NotFoundError, StoreError
from ...graph.names import SUGGESTED
from ...graph.records.drugs import DrugDocument, DrugEntry, Mention, Sentence, Statement
from ...queries import cypher
from .names import moiety_key, name_key, spelling_key, without_dosage

MODEL_FORMAT = 1
GET_CORPUS = "`loregraph fetch ddi2013 --load` (for non-commercial use)"
DOCUMENTS_AT_ONCE = 200
LEAST_LIKENESS = 70  # of 100; two typos in seven letters pass


@dataclass(frozen=True, slots=True)
class StoredDrug:
    id: str
    name: str
    kind: str
    listed: bool  # whether anything but the texts knows it


def read_documents(store: Store, ids: Iterable[str]) -> list[DrugDocument]:
    """The documents as their sources gave them, but with their ids as keys."""
    return [
        DrugDocument(
            key=row["work"].pop("id"),
            sentences=tuple(_sentence(*sentence) for sentence in row["sentences"]),
            products=tuple(map(as_entry, row["products"])),
            **row["work"],
        )
        for batch in batched(ids, DOCUMENTS_AT_ONCE)
        for row in store.read(cypher("drugs/_documents"), ids=batch)
    ]


def read_entries(store: Store, origins: list[str]) -> list[DrugEntry]:
    entries = map(as_entry, store.read(cypher("drugs/_entries"), origins=origins)[0]["entries"])
    return sorted(entries, key=lambda entry: (entry.name, entry.key, repr(entry)))


def about_model(store: Store, method: str) -> Mapping[str, Any]:
    """The description of the trained model, which the store must have."""
    about = store.exists() and about_blob(store, f"drugs/{method}")
    if not about:
        option = "" if method == "default" else f" --method {method}"
        raise NotFoundError(
            f"The store has no trained drugs model, and none is shipped. Run {GET_CORPUS}, "
            f"then `loregraph drugs train{option}`."
        )
    if about["format"] > MODEL_FORMAT:
        raise StoreError("The drugs model comes from a later release. Upgrade Loregraph, or train it again.")
    return about


def find_drugs(store: Store, names: Sequence[str]) -> dict[str, StoredDrug]:
    """The drug of each name that the store knows, with or without its salt and its dosage."""
    keys = {
        name: [
            key(form) for form in (name, without_dosage(name)) for key in (name_key, moiety_key, spelling_key)
        ]
        for name in names
    }
    rows = store.read(cypher("drugs/_named"), keys=sorted({key for some in keys.values() for key in some}))
    known = {key: StoredDrug(*row["drug"]) for row in rows for key in row["keys"]}
    found = {name: [known[key] for key in some if key in known] for name, some in keys.items()}
    return {name: drugs[0] for name, drugs in found.items() if drugs}


def near_spellings(store: Store, names: Sequence[str]) -> dict[str, list[str]]:
    """For each name, the few drugs that it may be a misspelling of, each by its closest spelling.

    Unlike `nearest_names` it offers nothing that is merely the least unlike, as that would be another drug.
    """
    from rapidfuzz import fuzz, process

    drugs: list[list[str]] = store.read(cypher("drugs/_spellings"))[0]["drugs"]
    spellings = sorted((spelling, drug[0]) for drug in drugs for spelling in drug)
    choices = [spelling.lower() for spelling, _ in spellings]
    found = {}
    for name in names:
        nearest: dict[str, str] = {}
        matches = process.extract(
            name.lower(), choices, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=30
        )
        for _, _, at in sorted(
            matches, key=lambda match: (-match[1], spellings[match[2]][0] != spellings[match[2]][1])
        ):
            nearest.setdefault(spellings[at][1], spellings[at][0])
        found[name] = list(nearest.values())[:SUGGESTED]
    return found


def as_entry(values: Sequence[Any]) -> DrugEntry:
    """An entry from its stored fields. After an edit in Cypher, a list may be missing or a single name."""
    key, name, kind, *lists, drugbank_id, origin = values
    names: list[Any] = [
        tuple(map(str, some if isinstance(some, list) else filter(None, [some]))) for some in lists
    ]
    return DrugEntry(str(key), name, kind, *names, drugbank_id=drugbank_id, origin=origin)


def as_mention(text: str, starts: Any, ends: Any, name: str, kind: Any) -> Mention:
    """A mention whose offsets no longer fit its sentence, after an edit, has no place in it."""
    fits = isinstance(starts, list) and isinstance(ends, list) and len(starts) == len(ends)
    if fits and all(
        type(a) is type(b) is int and 0 <= a < b <= len(text) for a, b in zip(starts, ends, strict=True)
    ):
        return Mention(tuple(starts), tuple(ends), name, kind)
    return Mention((), (), name, kind)


def _sentence(
    text: str, headings: list[str], mentions: list[list[Any]], statements: list[list[Any]]
) -> Sentence:
    return Sentence(
        text,
        tuple(Mention(tuple(starts), tuple(ends), name, kind) for starts, ends, name, kind in mentions),
        tuple(Statement(*statement) for statement in statements),
        tuple(headings),
    )
