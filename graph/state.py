"""What a store says of itself: its format, its corpora, and the revisions that outdate caches."""

import base64
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import neo4j

from .progress import log

STATE = """
MATCH (store:Loregraph {id: 'loregraph:store'})
RETURN properties(store) AS store, COLLECT {
    MATCH (corpus:Corpus) WHERE corpus:Loregraph
    RETURN corpus {
        name: substring(corpus.id, size('corpus:')), kind: corpus.loregraph_kind,
        complete: NOT EXISTS { (corpus)<-[:SOURCE_OF]-(source) WHERE source.loregraph_stage <> 'complete' },
        sample: corpus.loregraph_sample IS NOT NULL, hidden: corpus.loregraph_hidden IS NOT NULL,
        enrichers: coalesce(corpus.loregraph_enrichers, '{}')
    } ORDER BY corpus.id
} AS corpora"""
# A bookmark packs one database's 16-byte id, and the number of its last transaction.
BOOKMARK = re.compile(rb"\x91\xcc\x10.{16}(?:([\x00-\x7f])|[\xc9-\xcb](.{2,8}))\x90", re.DOTALL)


@dataclass(frozen=True, slots=True)
class CorpusState:
    """A `sample` is one of the demo's invented corpora. It is `hidden` once the user has data of its kind.

    `enrichers` has the options of each enricher that was added to those of the corpus's kind.
    """

    name: str
    kind: str
    complete: bool
    sample: bool
    hidden: bool
    enrichers: Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True, slots=True)
class State:
    """`outside_writes` changes with each commit that Loregraph did not make, such as a user's Cypher."""

    properties: Mapping[str, Any]
    corpora: Mapping[str, CorpusState]
    outside_writes: str

    @property
    def format(self) -> int:
        return self.properties["format"]

    @property
    def incomplete(self) -> dict[str, str]:
        """The kind of each corpus whose load or removal is unfinished."""
        return {name: corpus.kind for name, corpus in self.corpora.items() if not corpus.complete}

    def own_revision(self, *topics: str) -> str:
        """A text that changes when Loregraph writes on these topics: kinds of load, enrichers or models."""
        return "".join(self.properties.get(f"revision_{topic}", "-") for topic in ("", "samples", *topics))

    def revision(self, *topics: str) -> str:
        """Like `own_revision`, but it also changes with any write from outside."""
        return f"{self.own_revision(*topics)}/{self.outside_writes}/"

    def revision_of_all(self) -> str:
        """Like `revision`, of every topic that has been written."""
        topics = (name.removeprefix("revision_") for name in self.properties if name.startswith("revision_"))
        return self.revision(*sorted(topics))

    def warn_incomplete(self, *kinds: str) -> list[str]:
        """Name the incomplete corpora of these kinds (or of all), in the log and to the caller."""
        names = sorted(name for name, kind in self.incomplete.items() if not kinds or kind in kinds)
        for name in names:
            log.warning(
                "Corpus %s is incomplete: its load or removal is running, or must be run again.",
                name,
                extra={"is_flagged": True},  # by the answer's `incomplete`
            )
        return names


def read_state(session: neo4j.Session, last: State | None) -> State | None:
    """The state, or None where the database holds no store.

    A commit of ours that falls between the query and its bookmark would pass for somebody else's. So where
    the count of outside writes differs from the `last` one, it is believed only when a second read agrees.
    """
    state = _read(session)
    while state and not (last and last.outside_writes == state.outside_writes):
        later = _read(session)
        if later and later.properties.get("commits") == state.properties.get("commits"):
            break
        state = later
    return state


def _read(session: neo4j.Session) -> State | None:
    row = session.run(STATE).single()
    if row is None:
        return None
    corpora = {
        corpus["name"]: CorpusState(**corpus | {"enrichers": json.loads(corpus["enrichers"])})
        for corpus in row["corpora"]
    }
    outside_writes = _outside_writes(session.last_bookmarks(), row["store"].get("commits", 0))
    return State(row["store"], corpora, outside_writes)


def _outside_writes(bookmarks: neo4j.Bookmarks, own_commits: int) -> str:
    """The number of commits that Loregraph did not make.

    If the bookmark has an unknown format, it is returned itself, so every commit counts as one from outside.
    """
    bookmark = max(bookmarks.raw_values, default="")
    found = (
        BOOKMARK.fullmatch(base64.b64decode(bookmark.removeprefix("FB:"))) if bookmark[:3] == "FB:" else None
    )
    return str(int.from_bytes(found[1] or found[2]) - own_commits) if found else bookmark
