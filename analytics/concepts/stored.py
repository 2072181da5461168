"""The lexicon, the network and the vocabularies of a store, cached while their inputs stay the same."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import Any, LiteralString, TypeVar, cast

import neo4j
import numpy as np
from pydantic_core import from_json, to_json

from ...graph import State, Store
from ...graph.batches import gc_paused
from ...graph.derived import Arrays
from ...graph.errors import BusyError, InputError, NotFoundError
from ...graph.progress import log
from ...graph.records.concepts import BLANK, KINDS, RESOURCE, SYNSET, TERM, YAGO, Pointer, Synset
from ...graph.records.rdf_labels import is_deprecated, is_english, labels_in
from ...graph.spaces import Space
from ...queries import cypher
from ..text.encoder import MINILM
from .deprecation import without_deprecated
from .knowledge import Knowledge
from .lexicon import Lexicon, RaggedList, build_lexicon
from .network import Concept, Network, build_network
from .results import VocabularyEntry

Cached = TypeVar("Cached", Lexicon, Network)

PREFIXES = {"Term": [TERM + "en/"], "Entity": [YAGO, RESOURCE, BLANK]}  # of the concepts that texts can name
NETWORK_PREFIXES = [*chain(*PREFIXES.values())]
PAGE = 5000
MEANINGS = "meanings"  # the topic of the writes that link terms and entities to synsets
GLOSSES = Space("Synset", "vector", MINILM.name, MINILM.dimensions)  # whatever the store's encoder is


class KnowledgeChangedError(BusyError, NotFoundError):
    """A knowledge base changed while it was read. To an enricher, that is a model which is not there yet."""


def sample_corpora(state: State, shown: bool | None = None) -> list[str]:
    """The demo's invented knowledge bases: all, or those that are `shown` in answers, or are not."""
    samples = (corpus for corpus in state.corpora.values() if corpus.sample and corpus.kind in KINDS)
    return [corpus.name for corpus in samples if shown in (None, not corpus.hidden)]


def invented_facts(store: Store, corpora: list[str]) -> tuple[list[str], set[str]]:
    """The bundles of these samples, and the concepts that nothing else states anything about."""
    (found,) = store.read(cypher("concepts/_invented"), corpora=corpora)
    return found["bundles"], set(found["concepts"])


def open_lexicon(store: Store, state: State) -> Lexicon:
    return _cached_lexicon(store, state, paged(store, "concepts/_synsets", [SYNSET]))


def cache_lexicon(store: Store, synsets: Sequence[Synset], pointers: Sequence[Pointer]) -> None:
    """Cache the lexicon from the synsets just loaded, so that the next command need not read them back."""
    _cached_lexicon(store, store.state(), lexicon_rows(synsets, pointers))


def lexicon_rows(synsets: Sequence[Synset], pointers: Sequence[Pointer]) -> Iterator[tuple[Any, ...]]:
    stated = defaultdict(list)
    for start, relation, end in pointers:
        stated[start].append((relation, end))
    columns = attrgetter("key", "name", "lexname", "gloss", "lemmas", "ranks", "counts", "forms")
    yield from ((*columns(synset), stated[synset.key], synset.offset) for synset in synsets)


def open_knowledge(store: Store, state: State, samples: bool = True) -> Knowledge:
    """With `samples`, it has the demo's invented facts too, unless those are hidden."""
    name, key, left_out = _network_variant(store, state, samples)

    def build(lexicon: Lexicon) -> Network:
        log.info("Reading the concepts from the graph, once after each change")
        bundles, invented = invented_facts(store, left_out)
        rows = paged(store, "concepts/_network", NETWORK_PREFIXES, wordnet=len(lexicon) > 0, without=bundles)
        concepts = (
            Concept(id, title, links, list(chain(*labels)) if labels else (), deprecated)
            for id, title, links, labels, deprecated in rows
            if id not in invented
        )
        return build_network(lexicon, concepts)

    def vectors(ids: list[str]) -> dict[str, Sequence[float]]:
        return dict(store.read(cypher("concepts/_vectors"), ids=ids)[0]["vectors"])

    def knowledge() -> Knowledge:
        lexicon = open_lexicon(store, state)
        network = partial(_cached, store, Network, name, key, network_key, partial(build, lexicon))
        return Knowledge(lexicon, network, vectors)

    return store.derived.in_memory(f"{name} knowledge", key, knowledge)


def knowledge_digest(store: Store, state: State, samples: bool) -> str:
    """A hash of what `open_knowledge` gives. It does not depend on the store, or on the names of corpora."""

    def read() -> Iterator[str]:
        knowledge = open_knowledge(store, state, samples)
        for array in chain(_pack(knowledge.lexicon).values(), _pack(knowledge.network).values()):
            yield hashlib.sha256(array.tobytes()).hexdigest()

    name, key, _ = _network_variant(store, state, samples)
    return store.derived.fingerprint(f"{name}-content", key, read)


def network_key(store: Store, state: State) -> str:
    """A text that changes with the concepts and their links, and not with a user's notes on them."""
    read = partial(paged, store, "concepts/_network_checksums", NETWORK_PREFIXES)
    own = store.derived.fingerprint("network", state.revision(*KINDS, MEANINGS), read)
    return _lexicon_key(store, state) + own


def vocabulary_entries(
    store: Store, state: State, corpus: str, language: str | None
) -> tuple[list[VocabularyEntry], bool]:
    """The concepts of a corpus of SKOS with their labels in that language, and whether those are English."""
    remedy = "Load a vocabulary with `loregraph load rdf FILE`, and give its corpus's name."
    if corpus not in state.corpora:
        raise NotFoundError(f"There is no corpus {corpus[:200]!r}. {remedy}")
    if (kind := state.corpora[corpus].kind) not in ("rdf", "yago"):
        raise InputError(f"Corpus {corpus} holds {kind}, not RDF. {remedy}")

    def read() -> tuple[list[VocabularyEntry], bool]:
        rows = store.read(cypher("concepts/_vocabulary"), corpus=corpus)
        replaced_by = {row["id"]: sorted({*row["replaced_by"], *row["replacing"]}) for row in rows}
        deprecated = {row["id"] for row in rows if row["replaced_by"] or is_deprecated(row["literals"])}
        if any(row["skos"] for row in rows):  # a deprecated concept often loses its type and its place
            rows = [row for row in rows if row["skos"] or row["id"] in deprecated]
        for wanted in [language] if language else ["en", None]:
            if entries := [
                VocabularyEntry(row["id"], labels[0], labels, sorted(row["broader"]))
                for row in rows
                if (labels := labels_in(wanted, row["literals"]))
            ]:
                return without_deprecated(entries, deprecated, replaced_by), is_english(f"@{wanted}")
        raise InputError(
            f"Corpus {corpus} has no labels in {language or 'any language'}. Check it, or --language."
        )

    return store.derived.in_memory(f"vocabulary {corpus}", f"{state.revision(*KINDS)}{language}", read)


def paged(store: Store, query: str, prefixes: Iterable[str], **parameters: Any) -> Iterator[list[Any]]:
    """Yield the query's rows for the nodes whose ids have these prefixes.

    Rows arrive faster in pages, and the server collects the next page while this one is used.
    """

    def read(after: str, before: str) -> neo4j.Record:
        given = parameters | {"after": after, "before": before, "page": PAGE}
        return session.run(cast(LiteralString, cypher(query)), given).single(strict=True)

    # The session is opened on this thread, since no other may open the store during an upgrade.
    with store.session() as session, ThreadPoolExecutor(1) as pool:
        for prefix in prefixes:
            before = prefix[:-1] + chr(ord(prefix[-1]) + 1)
            page = read(prefix, before)
            while len(page["rows"]) == PAGE:
                coming = pool.submit(read, page["last"], before)
                yield from page["rows"]
                page = coming.result()
            yield from page["rows"]


def _cached_lexicon(store: Store, state: State, rows: Iterable[Sequence[Any]]) -> Lexicon:
    """`rows` is read only if the cache is out of date."""
    key = _lexicon_key(store, state)
    return _cached(store, Lexicon, "lexicon-3", key, _lexicon_key, lambda: build_lexicon(rows))


def _lexicon_key(store: Store, state: State) -> str:
    read = partial(store.read, cypher("concepts/_lexicon_checksums"))
    return store.derived.fingerprint("lexicon", state.revision("wordnet"), read)


def _network_variant(store: Store, state: State, samples: bool) -> tuple[str, str, list[str]]:
    """The name and the key of the network with the samples or without, and the corpora that it leaves out."""
    left_out = sample_corpora(state, shown=False if samples else None)
    return "network-5" + "-without-samples" * bool(left_out), network_key(store, state), left_out


@gc_paused()
def _cached(
    store: Store,
    kind: type[Cached],
    name: str,
    key: str,
    key_of: Callable[[Store, State], str],
    build: Callable[[], Cached],
) -> Cached:
    """Reading takes many transactions, so what was read during a load or a removal is not kept."""

    def checked() -> Arrays:
        built = build()
        if key_of(store, store.state()) != key:
            raise KnowledgeChangedError("A knowledge base is being changed. Ask again when that is done.")
        return _pack(built)

    return store.derived.on_disk(name, key, checked, lambda kept: kind(**_unpack(kept)))


def _pack(value: Lexicon | Network) -> Arrays:
    columns = {field.name: getattr(value, field.name) for field in fields(value)}
    arrays = {name: column for name, column in columns.items() if isinstance(column, np.ndarray)}
    ragged = {name: column for name, column in columns.items() if isinstance(column, RaggedList)}
    plain = {name: column for name, column in columns.items() if name not in arrays and name not in ragged}
    return arrays | {"json": np.frombuffer(to_json([plain, ragged]), np.uint8)}


def _unpack(arrays: Arrays) -> dict[str, Any]:
    plain, ragged = from_json(arrays["json"].tobytes(), cache_strings=False)
    columns = {name: array for name, array in arrays.items() if name != "json"}
    return plain | columns | {name: RaggedList(**column) for name, column in ragged.items()}
