"""Passages and occurrences, from one revision of the store."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ...analytics.passages.index import PassageIndex
from ...analytics.passages.meaning import PassageVectors
from ...analytics.passages.phrases import QUOTED, Match, find_phrase, quoted_phrases
from ...analytics.passages.ranking import Found, Searcher
from ...analytics.passages.results import Occurrence, Passage, WorkCount
from ...analytics.passages.stored import cached_index, cached_vectors
from ...analytics.passages.words import WORD
from ...analytics.text.encoder import load_encoder, store_encoder
from ...graph.errors import InputError, NotFoundError
from ...graph.progress import log
from ...graph.sources import no_such_corpus
from ...queries import cypher
from ...queries.works import choose_work, find_work, named_works
from ..pipeline import Pipeline

CONTEXT = 60  # characters on either side of an occurrence
WHOLE_WORKS = ("Novel", "Play")


class Answers:
    """Searches one `work`, one `corpus`, or else all whole works except those of a hidden sample."""

    def __init__(self, pipeline: Pipeline, corpus: str | None = None, work: str | None = None) -> None:
        self._store, self._enriching = pipeline.store, pipeline.enriching
        self.state = state = pipeline.store.state()
        self._corpus, self._work = corpus, work
        self._searchers: dict[str, Searcher] = {}
        self._enriched = [
            name
            for name in state.corpora
            if any(e.name == "passages" for e in self._enriching.of_corpus(state, name))
        ]
        self._corpora = [
            name
            for name, each in state.corpora.items()
            if name in self._enriched
            or (each.kind in pipeline.kinds and pipeline.kinds[each.kind].label in WHOLE_WORKS)
        ]
        kinds = sorted({state.corpora[name].kind for name in self._corpora})
        self._revision = state.revision(*kinds) + repr(self._corpora)

    def has_works(self) -> bool:
        return any(self._is_asked(name) for name in self._corpora)

    def passages(self, text: str, k: int) -> list[Passage]:
        wanted = self._index.rows_of(self._asked)
        found = self._searcher(text).best(wanted, k)
        for phrase in () if found else quoted_phrases(text):
            self._tell_of_near_matches(*find_phrase(self._index, phrase, wanted))
        return [self._passage(each) for each in found]

    def best_of_works(self, text: str, k: int) -> dict[str, tuple[Passage, float]]:
        """Of the best `k` passages, each work's first, with the share of the query that it has."""
        index, best = self._index, {}
        for each in self._searcher(text).best(index.rows_of(self._asked), k):
            best.setdefault(index.ids[index.work_of[each.row]], each)
        return {id: (self._passage(each), each.covered) for id, each in best.items()}

    def best_within(self, text: str, ids: Iterable[str]) -> dict[str, Passage]:
        """The best passage of each of these works that has one."""
        if not (ids := [id for id in ids if id in self._index.work_numbers]):
            return {}
        searcher = self._searcher(text)
        return {id: self._passage(each) for id in ids for each in searcher.best(self._index.rows_of([id]), 1)}

    def occurrences(self, phrase: str, k: int | None) -> list[Occurrence]:
        matches = self._matches(phrase)
        counts = Counter(match.work for match in matches)
        if k is not None and len(matches) > k:
            log.info("These are the first %s of %s occurrences.", f"{k:,}", f"{len(matches):,}")
        return [self._occurrence(match, counts[match.work]) for match in matches[:k]]

    def counts(self, phrase: str) -> list[WorkCount]:
        index, starts = self._index, defaultdict(list)
        for match in self._matches(phrase):
            starts[match.work].append(match.start)
        counts = []
        for work, own in starts.items():
            id, (first, last) = index.ids[work], index.first_token[index.first_row[work : work + 2]].tolist()
            positions = np.unique(np.round(np.array(own) / len(index.work(work).text), 3)).tolist()
            rate = round(10_000 * len(own) / (last - first), 2)
            counts.append(
                WorkCount(id, self._names[id][0], len(own), last - first, rate, positions, **self._flags(id))
            )
        return sorted(counts, key=lambda each: -each.count)

    @cached_property
    def _names(self) -> dict[str, tuple[str, str | None]]:
        def read() -> dict[str, tuple[str, str | None]]:
            rows = self._store.read(cypher("passages/_works"), corpora=self._corpora)
            return {row["id"]: (row["title"], row["authors"]) for row in rows}

        return self._store.derived.in_memory("passage-works", self._revision, read)

    @cached_property
    def _index(self) -> PassageIndex:
        _ = self._asked  # a wrong name should not wait for the index
        return cached_index(self._store, self._revision, list(self._names))

    @cached_property
    def _vectors(self) -> PassageVectors | None:
        return cached_vectors(self._store, self.state, self._revision, self._index)

    @cached_property
    def _asked(self) -> list[str]:
        if self._corpus is not None and self._corpus not in self.state.corpora:
            raise no_such_corpus(self._corpus)
        if self._work is not None:
            ids = [self._find(self._work)]
            corpora = [ids[0].partition("/")[0]]
        else:
            corpora = (
                [self._corpus] if self._corpus else [name for name in self._corpora if self._is_asked(name)]
            )
            ids = [id for id in self._names if id.partition("/")[0] in corpora]
        if not corpora:
            raise NotFoundError(
                "No whole work is loaded. Run `loregraph load novels FOLDER` or `loregraph demo`."
            )
        if corpora[0] not in self._corpora:
            command = shlex.join(("loregraph", "enrich", "--corpus", corpora[0], "--with", "passages"))
            raise NotFoundError(f"Corpus {corpora[0]} has no passages. Run `{command}`.")
        self.state.warn_incomplete(*{self.state.corpora[name].kind for name in corpora})
        return ids

    def _is_asked(self, corpus: str) -> bool:
        return corpus == self._corpus if self._corpus else not self.state.corpora[corpus].hidden

    def _find(self, name: str) -> str:
        """A work that has passages comes before a summary of the same title."""
        works = named_works(self._store, name, ["Work"])
        whole = [
            work for work in works if work.corpus in self._corpora and self._corpus in (None, work.corpus)
        ]
        work = choose_work(name, whole) if whole else find_work(self._store, name, ["Work"])
        if self._corpus not in (None, work.corpus):
            raise NotFoundError(f"{work} is in corpus {work.corpus}, and not in {self._corpus}.")
        return work.id

    @cached_property
    def _behind(self) -> str | None:
        asked = {id.partition("/")[0] for id in self._asked}
        corpora = [name for name in self._enriched if name in asked and self.state.corpora[name].complete]
        if behind := self._enriching.behind(self.state, ["passages"], corpora):
            return behind
        rows = self._index.rows_of(id for id in self._asked if id.partition("/")[0] in corpora)
        if missing := np.count_nonzero(rows & ~self._vectors.known if self._vectors else rows):
            log.warning("%s", behind := f"{missing:,} passages have no vector yet. Run `loregraph enrich`.")
        return behind

    def _searcher(self, text: str) -> Searcher:
        """The searcher for a text. It is cached, since `search` asks twice with the same text."""
        if text not in self._searchers:
            vector = load_encoder(store_encoder(self.state)).opening(text) if self._vectors else None
            self._searchers[text] = Searcher(self._index, self._vectors, text, vector)
        return self._searchers[text]

    def _matches(self, phrase: str) -> list[Match]:
        phrase = quoted[1] if (quoted := QUOTED.fullmatch(phrase.strip())) else phrase
        if not WORD.search(phrase):
            raise InputError("A phrase needs a letter or a digit.")
        exact, other = find_phrase(self._index, phrase, self._index.rows_of(self._asked))
        self._tell_of_near_matches(exact, other)
        return exact

    def _tell_of_near_matches(self, exact: Sequence[Match], other: Sequence[Match]) -> None:
        if other:
            spellings = Counter(
                " ".join(self._index.work(m.work).text[m.start : m.end].split()) for m in other
            )
            listed = "; ".join(f"{text} ({count:,})" for text, count in spellings.most_common(3))
            log.warning(
                "The same words%s occur with other marks or accents: %s.", " also" * bool(exact), listed
            )

    def _passage(self, found: Found) -> Passage:
        number = int(self._index.work_of[found.row])
        id, work = self._index.ids[number], self._index.work(number)
        return Passage(
            id,
            *self._names[id],
            where=work.where(found.start),
            page=work.page_at(found.start),
            start=found.start,
            end=found.end,
            text=work.text[found.start : found.end],
            score=round(found.score, 4),
            verbatim=found.verbatim,
            behind=self._behind,
            **self._flags(id),
        )

    def _occurrence(self, match: Match, in_work: int) -> Occurrence:
        id, work, start, end = (
            self._index.ids[match.work],
            self._index.work(match.work),
            match.start,
            match.end,
        )
        return Occurrence(
            *(id, self._names[id][0], work.where(start), work.page_at(start), start, end),
            left=work.text[max(0, start - CONTEXT) : start],
            match=work.text[start:end],
            right=work.text[end : end + CONTEXT],
            in_work=in_work,
            **self._flags(id),
        )

    def _flags(self, id: str) -> dict[str, Any]:
        corpus = self.state.corpora[id.partition("/")[0]]
        return {"incomplete": not corpus.complete, "sample": corpus.sample}
