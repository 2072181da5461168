"""Which enrichers a corpus has, and which of them are behind."""

import json
import shlex
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from typing import TYPE_CHECKING, Any

from ..analytics.enrichers import AnyEnricher
from ..analytics.enrichment import all_works, edited_works, enrich_works, stamps, unread_works
from ..analytics.text.encoder import store_encoder
from ..graph import State, Store, Writer
from ..graph.errors import InputError, NotFoundError
from ..graph.progress import log
from ..graph.sources import checked_corpus
from ..queries import cypher
from .arguments import checked_choice
from .system import System

if TYPE_CHECKING:
    from pyspark import SparkContext


@dataclass(frozen=True, slots=True)
class Enriched:
    """How many works of a corpus an enricher read for the first time, and how many anew.

    `problem` says why it could not run.
    """

    corpus: str
    enricher: str
    version: int
    writes: tuple[str, ...]
    added: int = 0
    renewed: int = 0
    problem: str | None = None


class Enriching:
    def __init__(
        self, store: Store, systems: Sequence[System], standalone: Sequence[type[AnyEnricher]] = ()
    ) -> None:
        self._store = store
        self._kinds = {kind.name: kind for system in systems for kind in system.kinds}
        self.types = {enricher.name: enricher for system in systems for enricher in system.enrichers}
        self.types |= {enricher.name: enricher for enricher in standalone}

    def of_corpus(self, state: State, corpus: str) -> list[AnyEnricher]:
        """Its kind's enrichers, those that were added and those that they need, in the order of running."""
        known = state.corpora.get(corpus)
        if known is None or known.kind not in self._kinds:
            return []
        names = [
            name for name in (*self._kinds[known.kind].enrichers, *known.enrichers) if name in self.types
        ]
        for name in names:  # the list grows while it is walked
            names += [need for need in self.types[name].needs if need not in names]
        sorter = TopologicalSorter({name: self.types[name].needs for name in names})
        for name in names:
            for later in set(self.types[name].precedes).intersection(names):
                sorter.add(later, name)
        order = sorter.static_order()
        encoder = store_encoder(state)
        return [
            self.types[name](self._store, corpus, known.enrichers.get(name, {}), encoder) for name in order
        ]

    def add(self, writer: Writer, corpus: str, name: str, options: Mapping[str, Any] | None) -> None:
        """Have each load of `corpus` run that enricher. Without `options`, those that it has stay."""
        name, known = checked_choice(name, self.types, "enricher"), checked_corpus(self._store, corpus)
        if self._kinds[known.kind].label is None:
            raise InputError(f"Corpus {corpus} holds {known.kind}, and no works to enrich. Name another.")
        options = known.enrichers.get(name, {}) if options is None else options
        self.types[name](self._store, corpus, options, store_encoder(self._store.state())).models()
        enrichers = json.dumps({**known.enrichers, name: options}, sort_keys=True)
        writer.run(cypher("works/_set_enrichers"), corpus=corpus, enrichers=enrichers)

    def run(
        self,
        writer: Writer,
        corpus: str,
        spark: "SparkContext | None",
        *,
        only: Collection[str] = (),
        edited: bool = False,
        again: bool = False,
    ) -> list[Enriched]:
        """Enrich the corpus's unread works; with `edited` also those changed in Cypher; or all `again`.

        Given `only`, it runs those enrichers, the ones that they need, and the ones that they precede.
        """
        enrichers, wanted = self.of_corpus(self._store.state(), corpus), set(only)
        reports = []
        for enricher in enrichers:
            wanted.update(enricher.precedes if enricher.name in only else ())
        for enricher in reversed(enrichers):
            wanted.update(enricher.needs if enricher.name in wanted else ())
        for enricher in (each for each in enrichers if not only or each.name in wanted):
            report = Enriched(corpus, enricher.name, enricher.version, enricher.writes)
            try:
                ids = set(unread_works(enricher))
            except NotFoundError as error:
                log.warning("Corpus %s cannot be enriched with %s. %s", corpus, enricher.name, error)
                reports.append(replace(report, problem=str(error)))
                continue
            if again and (not only or enricher.name in only):
                ids.update(all_works(enricher))
            elif edited:
                ids.update(edited_works(enricher))
            renewed = len(stamps(enricher, list(ids)))
            enrich_works(writer, enricher, sorted(ids), spark)
            reports.append(replace(report, added=len(ids) - renewed, renewed=renewed))
        return reports

    def renew(self, writer: Writer, corpus: str, ids: Sequence[str]) -> None:
        """Enrich those of these works anew that have changed since an enricher read them."""
        for enricher in self.of_corpus(self._store.state(), corpus):
            with suppress(NotFoundError):  # its model is gone, which answers say
                enrich_works(writer, enricher, edited_works(enricher, ids), None)

    def is_due(self, corpus: str) -> bool:
        """Whether a load of this corpus has works to enrich."""
        return any(_unread(enricher) for enricher in self.of_corpus(self._store.state(), corpus))

    def behind(
        self,
        state: State,
        names: Collection[str],
        corpora: Collection[str] | None = None,
        ids: Sequence[str] | None = None,
    ) -> str | None:
        """What an answer that relies on these enrichers must say, if they are out of date. It is logged too.

        It looks at the works in `ids`, or else at `corpora`, or else at all corpora that are not hidden.
        An incomplete corpus is left to its own notice.
        """
        if ids is not None:
            corpora = {id.partition("/")[0] for id in ids}
        sentences = [
            sentence
            for corpus in state.corpora.values()
            if corpus.complete and (not corpus.hidden if corpora is None else corpus.name in corpora)
            if (sentence := self._behind(state, names, corpus.name, ids))
        ]
        for sentence in sentences:
            log.warning("%s", sentence)
        return " ".join(sentences) or None

    def _behind(
        self, state: State, names: Collection[str], corpus: str, ids: Sequence[str] | None
    ) -> str | None:
        counts = {}
        for enricher in (each for each in self.of_corpus(state, corpus) if each.name in names):

            def outdated(enricher: AnyEnricher = enricher) -> set[str]:
                return {*_unread(enricher), *(edited_works(enricher) if ids is None else ())}

            works = self._store.derived.in_memory(
                f"behind {enricher.name} {corpus} {ids is None}", state.revision_of_all(), outdated
            )
            if ids is not None:
                own = [id for id in ids if id.startswith(f"{corpus}/")]
                works = {*works.intersection(own), *edited_works(enricher, own)}
            if works:
                counts[enricher.name] = len(works)
        if not counts:
            return None
        listed = ", ".join(f"`{name}` for {n:,} work{'s' * (n > 1)}" for name, n in counts.items())
        command = shlex.join(("loregraph", "enrich", "--corpus", corpus))
        return f"In corpus {corpus}, enrichment is out of date: {listed}. Run `{command}`."


def _unread(enricher: AnyEnricher) -> list[str]:
    """An enricher whose model is gone has nothing that it could read."""
    try:
        return unread_works(enricher)
    except NotFoundError:
        return []
