"""Corpora and their sources: which file a corpus came from, and whether its load finished."""

import re
from dataclasses import asdict, dataclass, replace

from .errors import InputError, RefusedError
from .store import Store
from .writer import FIXED_PLAN, Writer

NAME_LENGTH = 200
SOURCES = """
MATCH (source:Loregraph:Source) WHERE $corpus IS NULL OR source.corpus = $corpus
CALL (source) { MATCH (record:Record {source: source.id}) RETURN sum(coalesce(record.size, 1)) AS records }
RETURN source {.corpus, .kind, .name, .path, .sha256} AS source, source.complete AS complete, records
ORDER BY source.corpus, source.name"""
MARK = f"""{FIXED_PLAN}
MERGE (corpus:Loregraph {{id: 'corpus:' + $source.corpus}})
SET corpus:Corpus, corpus.name = $source.corpus, corpus.kind = $source.kind
MERGE (source:Loregraph {{id: $id}})
SET source:Source, source += $source, source.complete = $complete
MERGE (source)-[:SOURCE_OF]->(corpus)"""


@dataclass(frozen=True, slots=True)
class Source:
    """A file, folder or archive as a part of a corpus. `kind` is the KIND of `loregraph load`."""

    corpus: str
    kind: str
    name: str
    path: str
    sha256: str

    @property
    def id(self) -> str:
        """What facts record as their `source`."""
        return f"source:{self.corpus}/{self.name}"

    @property
    def corpus_id(self) -> str:
        return f"corpus:{self.corpus}"

    def record_id(self, key: str) -> str:
        return f"{self.corpus}/{key}"


@dataclass(frozen=True, slots=True)
class StoredSource:
    """A record that bundles many statements counts as its `size`."""

    source: Source
    complete: bool
    records: int


def corpus_name(given: str | None, default: str) -> str:
    """A name without `/` and `:`, which keeps the ids of records apart from each other and from the rest."""
    if given is None:
        return re.sub(r"[/:]", "-", default).strip()[:NAME_LENGTH] or "corpus"
    if not given.strip() or re.search(r"[/:]", given) or len(given) > NAME_LENGTH:
        raise InputError(
            f"A corpus name has 1 to {NAME_LENGTH} characters, and no / or : in it. Change --corpus."
        )
    return given.strip()


def stored_sources(store: Store, corpus: str | None = None) -> list[StoredSource]:
    rows = store.read(SOURCES, corpus=corpus)
    return [StoredSource(Source(**row["source"]), row["complete"], row["records"]) for row in rows]


def has_corpus(store: Store, name: str) -> bool:
    return bool(store.read("MATCH (:Loregraph {id: $id}) RETURN 1", id=f"corpus:{name[: NAME_LENGTH + 1]}"))


def identify(source: Source, stored: list[StoredSource], may_replace: bool) -> Source:
    """`source` under the name that its corpus knows it by: it is the same file if its path or bytes are."""
    known = [entry.source for entry in stored]
    if known and known[0].kind != source.kind:
        raise InputError(
            f"Corpus {source.corpus} holds {known[0].kind}, not {source.kind}. Name another with --corpus."
        )
    same = [other for other in known if other.path == source.path]
    same += [other for other in known if other.sha256 == source.sha256]
    if same:
        return replace(source, name=same[0].name)
    for other in known:
        if other.name == source.name and not may_replace:
            raise RefusedError(
                f"Corpus {source.corpus} already has a {source.name}, from {other.path}. "
                "Add --replace to replace it with this one, or name another corpus with --corpus."
            )
    return source


def mark(writer: Writer, source: Source, complete: bool) -> None:
    writer.run(MARK, id=source.id, source=asdict(source), complete=complete)
