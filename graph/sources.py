"""Corpora and their sources: which file a corpus came from, and whether its load finished."""

import re
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path
from typing import Literal

from .errors import InputError, NotFoundError, RefusedError
from .keeping.rewriting import rewriting
from .state import CorpusState
from .store import Store
from .transaction import FIXED_PLAN, Transaction
from .writer import Writer

NAME_LENGTH = 200
SOURCES = """
MATCH (source:Source) WHERE source:Loregraph AND source.id STARTS WITH $prefix
CALL (source) {
    MATCH (record:Record {loregraph_source: source.id})
    RETURN sum(coalesce(record.loregraph_size, 1)) AS records
}
RETURN source.loregraph_file AS file, source.loregraph_stage AS stage, records
ORDER BY file[0], file[2]"""
MARK = f"""{FIXED_PLAN}
MERGE (corpus:Loregraph {{id: 'corpus:' + $source.corpus}})
ON CREATE SET corpus:Corpus, corpus.name = $source.corpus, corpus.kind = $source.kind,
    corpus.loregraph_kind = $source.kind
MERGE (source:Loregraph {{id: $id}})
SET source:Source, source += $source, source.complete = $stage = 'complete',
    source.loregraph_file = $file, source.loregraph_stage = $stage
MERGE (source)-[:SOURCE_OF {{loregraph: 'given'}}]->(corpus)"""

# While a source is `changing`, its records are being written or removed. Once it is `written` they are all
# in, and what is left is to enrich and link them.
Stage = Literal["changing", "written", "complete"]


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
    """A source as the store has it. In `records`, a bundle of statements counts once for each of them."""

    source: Source
    stage: Stage
    records: int

    @property
    def complete(self) -> bool:
        return self.stage == "complete"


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
    rows = store.read(SOURCES, prefix="source:" if corpus is None else f"source:{corpus[: NAME_LENGTH + 1]}/")
    found = (StoredSource(Source(*row["file"]), row["stage"], row["records"]) for row in rows)
    return [entry for entry in found if corpus in (None, entry.source.corpus)]


def checked_corpus(store: Store, name: str) -> CorpusState:
    if corpus := store.state().corpora.get(name):
        return corpus
    raise no_such_corpus(name)


def no_such_corpus(name: str) -> NotFoundError:
    return NotFoundError(f"There is no corpus {name[:200]!r}. `loregraph corpora` lists them.")


def identify(source: Source, stored: list[StoredSource], may_replace: bool) -> Source:
    """`source` under the name that its corpus knows it by.

    It is the same file if it has the same path, or if it has the bytes of one that is no longer where it was.
    """
    known = [entry.source for entry in stored]
    if known and known[0].kind != source.kind:
        raise InputError(
            f"Corpus {source.corpus} holds {known[0].kind}, not {source.kind}. Name another with --corpus."
        )
    same = [other for other in known if other.path == source.path]
    twins = [other for other in known if other.sha256 == source.sha256]
    if same := same + [other for other in twins if not Path(other.path).exists()]:
        return replace(source, name=same[0].name)
    if copied := [other for other in twins if other.name == source.name]:
        # The original stays the source, so the copy may be edited.
        return source if may_replace else copied[0]
    for other in known:
        if other.name == source.name and not may_replace:
            raise RefusedError(
                f"Corpus {source.corpus} already has a {source.name}, from {other.path}. "
                "Add --replace to replace it with this one, or name another corpus with --corpus."
            )
    return source


def mark(writer: Writer, source: Source, stage: Stage) -> None:
    def write(transaction: Transaction) -> None:
        with rewriting(transaction, [source.id]):
            transaction.run(MARK, id=source.id, source=asdict(source), file=astuple(source), stage=stage)

    writer.transact(write)
