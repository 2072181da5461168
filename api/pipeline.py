"""The way from a file to the graph, and out again: load, enrich, sweep and link."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..analytics.enrichers import AnyEnricher
from ..analytics.enrichment import forget
from ..analytics.spark import cluster
from ..analytics.text.encoder import EncoderModel, set_store_encoder
from ..graph import Store, Transaction, Writer
from ..graph.errors import InputError
from ..graph.load import FollowUp, LoadReport, unload
from ..graph.sources import Source, checked_corpus, corpus_name, mark, no_such_corpus, stored_sources
from ..graph.understood import listening
from ..loaders.files import doubt_one_encoding, fingerprint, naming_every_misfit, plain_name
from ..loaders.works import respell
from ..queries import cypher
from .aggregates import refresh, refresh_after
from .arguments import checked_choice
from .corpora import Removal
from .corrections.storing import find_named_ends
from .enriching import Enriched, Enriching
from .samples import BUNDLED, mark_samples
from .system import Kind, Load, LoadOptions, System


class Pipeline:
    def __init__(
        self, store: Store, systems: Sequence[System], enrichers: Sequence[type[AnyEnricher]] = ()
    ) -> None:
        self.store = store
        self.systems = systems
        self.enriching = Enriching(store, systems, enrichers)
        self.kinds = {kind.name: kind for system in systems for kind in system.kinds}
        self.aggregates = [each for system in systems for each in system.aggregates]
        self.labels = list(store.shape.labels.values())
        self.link_types = store.shape.link_types

    def load(
        self,
        kind: str,
        paths: Sequence[Path],
        corpus: str | None,
        options: LoadOptions,
        bundled: bool = False,
    ) -> list[LoadReport]:
        """Load each path as a source. A `bundled` one is the same source wherever Loregraph is installed."""
        chosen = self.kinds[checked_choice(kind, self.kinds, "kind")]
        if not paths:
            if chosen.builtin is None:
                raise InputError(f"Name a file, folder or archive of {chosen.name} to load.")
            paths, corpus, bundled = [chosen.builtin()], corpus or chosen.name, True
        paths = list(dict.fromkeys(path.expanduser().absolute() for path in paths))
        repeated = Counter(path.name for path in paths)
        sources = [
            Source(
                corpus=corpus_name(corpus, _storable(plain_name(path))),
                kind=chosen.name,
                name=_storable(path.name if repeated[path.name] == 1 else f"{path.parent.name}/{path.name}"),
                path=f"{BUNDLED} {path.name}" if bundled else _storable(str(path.resolve())),
                sha256=fingerprint(path),
            )
            for path in paths
        ]
        with (
            cluster(options.spark) if options.spark else nullcontext() as spark,
            naming_every_misfit(paths, options.encoding),
        ):
            reports = [
                _load(chosen, Load(self.store, source, path, options, follow_up, self.remove), paths)
                for path, source in zip(paths, sources, strict=True)
                for follow_up in [self._follow_up(source.corpus, options.enrich, spark)]
            ]
        if options.enrich and not options.mode.dry_run:
            refresh_after(self.store, self.aggregates, chosen.name)
        return reports

    def remove(self, corpus: str) -> Removal:
        return self.remove_all([corpus])[0]

    def remove_all(self, corpora: Sequence[str]) -> list[Removal]:
        """The aggregates are refreshed once, after the last removal."""
        removed = [self._unload(corpus) for corpus in corpora]
        for kind in dict.fromkeys(kind for kind, _ in removed):
            refresh_after(self.store, self.aggregates, kind)
        return [removal for _, removal in removed]

    def _unload(self, corpus: str) -> tuple[str, Removal]:
        """Remove a corpus, and give its kind."""
        with Writer(self.store) as writer:
            stored = stored_sources(self.store, corpus)
            if not stored:
                raise no_such_corpus(corpus)
            sources = [entry.source for entry in stored]
            writer.topic = sources[0].kind
            unload(writer, sources, self.kinds[writer.topic].sink(), self._follow_up(corpus, True, None))
        return sources[0].kind, Removal(
            corpus, sum(entry.records for entry in stored), len(writer.kept_aside)
        )

    def enrich(
        self,
        corpus: str | None,
        add: Mapping[str, Mapping[str, Any] | None],
        again: bool = False,
        spark: str | None = None,
        encoder: EncoderModel | None = None,
    ) -> list[Enriched]:
        """Run what is missing or out of date in a corpus, or in all. Given enrichers to `add`, run those.

        `add` has the options of each, or None to keep those that it has.
        """
        reports = []
        with cluster(spark) if spark else nullcontext() as context, Writer(self.store, "enrichers") as writer:
            known = (
                [checked_corpus(self.store, corpus)]
                if corpus is not None
                else self.store.state().corpora.values()
            )
            corpora = [
                each for each in known if corpus or (each.kind in self.kinds and self.kinds[each.kind].label)
            ]
            for each in corpora:
                for name, options in add.items():
                    self.enriching.add(writer, each.name, name, options)
            if encoder:
                set_store_encoder(writer, encoder)
            for system in self.systems:
                if system.repair and not add:
                    system.repair(writer, again)
            only = [name.strip().lower() for name in add]
            for each in corpora:
                writer.topic = each.kind
                reports += self.enriching.run(writer, each.name, context, only=only, edited=True, again=again)
                self._tidy(writer, each.name, sweep=True)
                for stored in stored_sources(self.store, each.name):
                    if stored.stage == "written" and not add:  # its load ended while it was enriching
                        mark(writer, stored.source, "complete")
            state, kinds = self.store.state(), {each.kind for each in known}
            refresh(
                writer,
                (x for x in self.aggregates if kinds.intersection(x.kinds) and (not add or x.is_due(state))),
            )
        return reports

    def follow(self, writer: Writer, ids: Collection[str]) -> None:
        """Infer anew what rests on these records, or other nodes, now that corrections have changed them."""
        known = self.store.state().corpora
        for corpus in sorted({id.partition("/")[0] for id in ids}.intersection(known)):
            with writer.on(known[corpus].kind):
                self.enriching.renew(writer, corpus, [id for id in ids if id.startswith(f"{corpus}/")])
                self._tidy(writer, corpus, sweep=False)
        for system in self.systems:
            if system.repair:
                system.repair(writer, False)
        self._sweep(writer)
        writer.seal(None)
        refresh(writer, (each for each in self.aggregates if each.concerns(self.store.state(), ids)))

    def _follow_up(self, corpus: str, enrich: bool, spark: Any) -> FollowUp:
        def forget_all(transaction: Transaction, ids: list[str]) -> None:
            forget(transaction, self.enriching.types.values(), ids)

        def settle(writer: Writer, deleted: bool) -> None:
            mark_samples(writer, self.systems)
            if enrich:
                deleted |= any(report.renewed for report in self.enriching.run(writer, corpus, spark))
            self._tidy(writer, corpus, deleted)
            if found := find_named_ends(writer):
                self.follow(writer, found)

        return FollowUp(forget_all, settle, lambda: enrich and self.enriching.is_due(corpus))

    def _tidy(self, writer: Writer, corpus: str, sweep: bool) -> None:
        """Sweep, link and seal. Sweeps read the whole store, so a load that only adds skips them."""
        if sweep:
            self._sweep(writer, *self.kinds[writer.topic].sweeps)
        for system in self.systems:
            if system.link:
                system.link(writer, corpus)
        writer.seal(corpus)

    def _sweep(self, writer: Writer, *more: str) -> None:
        for query in (
            *(query for system in self.systems for query in system.sweeps),
            *more,
            "works/_sweep_names",
        ):
            writer.sweep(cypher(query))
        writer.transact(respell)


def _load(kind: Kind, job: Load, paths: Sequence[Path]) -> LoadReport:
    with listening() as understanding:
        doubt_one_encoding(paths, job.options.encoding)
        if kind.load:
            report = kind.load(job)
        else:
            assert kind.read
            report = job.run(partial(kind.read, job.path, job.options), kind.sink())
    return replace(report, understood=understanding.lines(), doubts=list(understanding.doubts))


def _storable(name: str) -> str:
    """A file's name need not be valid Unicode, but what Neo4j stores must be."""
    return name.encode(errors="backslashreplace").decode()
