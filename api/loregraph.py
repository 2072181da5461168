"""The entry point. Its methods are the commands of the CLI and the routes of the server."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Self

from ..analytics.passages.results import Occurrence, Passage, WorkCount
from ..graph import Store
from ..graph.backup import Backup, back_up, restore
from ..graph.downloads import cache_folder
from ..graph.errors import InputError, LimitError
from ..graph.frames import tabular
from ..graph.guard import ROW_LIMIT, TIMEOUT_SECONDS, Guard, Table
from ..graph.load import LoadReport, Mode
from ..graph.progress import log
from ..graph.records import Measure
from ..graph.saving import checked_picture
from ..graph.sources import checked_corpus
from ..loaders import catalogue
from ..queries.named import NamedQuery, named_queries, named_query
from . import aggregates
from .arguments import as_list, checked_choice, checked_k, checked_text
from .corpora import Corpus, Removal, Status, corpora, status
from .corrections.aside import KeptAside, kept_aside
from .corrections.questions import Corrections
from .corrections.tables import export_corrections, load_corrections
from .enriching import Enriched
from .export import Exported, export
from .export.content import AnswerContent, CorpusContent, QueryContent
from .migrations import migrate
from .pipeline import Pipeline
from .questions import Neighbour, Questions, Showcase
from .registry import ENRICHERS, SYSTEMS, KnownSystems
from .samples import stored_samples
from .search import Hit, search
from .system import LoadOptions, shape_of

MOST_EMBEDDED = 20


class Loregraph(KnownSystems):
    """A store: the private one in the folder `store`, or the user's own Neo4j at `uri`.

    Nothing is started or opened until a method needs it. `share` allows a new store in a database
    that holds other data.
    """

    def __init__(
        self, store: str | Path | None = None, *, uri: str | None = None, share: bool = False
    ) -> None:
        self.store = Store(store, uri, share, partial(migrate, SYSTEMS), shape_of(SYSTEMS, ENRICHERS))
        self.pipeline = Pipeline(self.store, SYSTEMS, ENRICHERS)
        self.correct = Corrections(self.pipeline)
        self._guard = Guard(self.store)
        self._named_guard = Guard(self.store)  # so that users' slow Cypher cannot hold up the named queries
        for system in SYSTEMS:
            setattr(self, system.name, system.questions(self.pipeline))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the connections. A private server keeps running until `stop`."""
        self.store.close()

    def system(self, name: str) -> Questions:
        """The questions of the system of that name."""
        return getattr(
            self, checked_choice(name, [system.name for system in self.pipeline.systems], "system")
        )

    @tabular
    def load(
        self,
        kind: str,
        *paths: str | Path,
        corpus: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str = "utf-8",
        replace: bool = False,
        embed: bool = True,
        spark: str | None = None,
        enrich: bool = True,
        dry_run: bool = False,
    ) -> list[LoadReport]:
        """Load files, folders or archives, creating the store if need be. There is a report for each.

        A `dry_run` gives the same reports, and writes nothing.
        """
        if kind.strip().lower() == "corrections":
            return load_corrections(
                self.pipeline, [Path(path) for path in paths], corpus, columns, encoding, dry_run
            )
        spark = None if dry_run else spark
        options = LoadOptions(encoding, columns or {}, embed, spark, enrich, Mode(replace, dry_run))
        return self.pipeline.load(kind, [Path(path) for path in paths], corpus, options)

    @tabular
    def enrich(
        self,
        *,
        corpus: str | None = None,
        with_: str | Iterable[str] = (),
        again: bool = False,
        encoder: str | Path | None = None,
        spark: str | None = None,
    ) -> list[Enriched]:
        """Infer what is missing or out of date, or everything `again`, in one corpus or in all.

        `with_` names enrichers to add and to run, which later loads then run too. `encoder` moves the whole
        store to another sentence encoder, given as a repository of the hub or as a folder.
        """
        from ..analytics.text.encoder_choice import choose_encoder

        add = dict.fromkeys(as_list(with_))
        if encoder is not None and (corpus is not None or add):
            raise InputError("--encoder moves the whole store. Leave out --corpus and --with.")
        self.store.open()
        model = None if encoder is None else choose_encoder(str(encoder))
        return self.pipeline.enrich(corpus, add, again, spark, model)

    def remove(self, corpus: str) -> Removal:
        """Remove a corpus, and whatever only it gave rise to."""
        return self.pipeline.remove(corpus)

    def export(
        self,
        corpus: str | None = None,
        file: str | Path | None = None,
        *,
        cypher: str | None = None,
        query: str | None = None,
        parameters: Mapping[str, Any] | None = None,
        syntax: str | None = None,
        vectors: bool = False,
        replace: bool = False,
        corrections: str | Path | None = None,
    ) -> Exported:
        """Write a corpus, or the whole result of Cypher or of a named query, to a file or else to stdout.

        The file's suffix picks the syntax, and a manifest is written beside it. `corrections` is the file
        to write the store's corrections to, as a table that `load` reads.
        """
        if [corpus, cypher, query, corrections].count(None) != 3:
            raise InputError("Name one thing to export: a corpus, --cypher, --query or --corrections.")
        if corrections is not None:
            return export_corrections(self.store, corrections, replace)
        if corpus is not None:
            return export(CorpusContent(self.pipeline, corpus, vectors), file, syntax, replace)
        if query is not None:
            named = named_query(query)
            cypher, parameters = named.cypher, named.bind(self.store, parameters or {}, self.embed)
        return export(QueryContent(self.pipeline, cypher or "", parameters or {}), file, syntax, replace)

    @tabular
    def aside(self, *ids: str, drop: bool = False) -> list[KeptAside]:
        """What a user added to nodes and links that are gone: all of it, or these. `drop` deletes it."""
        return kept_aside(self.store, ids, drop)

    @tabular
    def corpora(self) -> list[Corpus]:
        return corpora(self.store)

    def status(self) -> Status:
        return status(self.store)

    def stop(self) -> bool:
        """Stop the private server, and say whether it was running."""
        if self.store.server is None:
            raise InputError("Loregraph stops only its own servers. Leave out --uri.")
        self.close()
        return self.store.server.stop()

    def backup(self, file: str | Path, *, replace: bool = False) -> Backup:
        """Write the whole private store to one file. It waits for a running load, and stops Neo4j."""
        return back_up(self.store, file, replace)

    def restore(self, file: str | Path, *, replace: bool = False) -> Backup:
        """Make the store that a backup holds. Only with `replace` does it take the place of another."""
        return restore(self.store, file, replace)

    @tabular
    def catalogue(self) -> list[catalogue.Entry]:
        """The public corpora that `fetch` knows."""
        return catalogue.entries()

    def fetch(self, name: str, folder: str | Path | None = None) -> Path:
        """Download a public corpus from its publisher, and return the path to load."""
        return catalogue.fetch(name, folder or cache_folder() / "corpora")

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        embed: Mapping[str, str] | None = None,
        write: bool = False,
        limit: int = ROW_LIMIT,
        timeout: float = TIMEOUT_SECONDS,
    ) -> Table:
        """Run Cypher, which may only read unless `write` is set.

        `embed` maps the names of further parameters to texts, each of which is passed as its vector.
        """
        parameters, texts = dict(parameters or {}), embed or {}
        if twice := sorted(parameters.keys() & texts):
            raise InputError(f"{twice[0][:200]} is both a parameter and a text to embed. Give it once.")
        if len(texts) > MOST_EMBEDDED:
            raise LimitError(f"At most {MOST_EMBEDDED} texts can be embedded for one query.")
        parameters |= {name: self.embed(text) for name, text in texts.items()}
        return (self._guard.write if write else self._guard.read)(query, parameters, limit, timeout)

    def embed(self, text: str) -> list[float]:
        """A text's vector by the store's encoder, to compare with `Passage.vector` or `Work.plot`."""
        from ..analytics.text.encoder import load_encoder, store_encoder

        return load_encoder(store_encoder(self.store.state())).encode([checked_text(text)])[0].tolist()

    @tabular
    def queries(self) -> list[NamedQuery]:
        return named_queries()

    def query(self, name: str, parameters: Mapping[str, Any] | None = None) -> Table:
        """Run one of `queries`."""
        named = named_query(name)
        table = self._named_guard.read(
            named.cypher, named.bind(self.store, parameters or {}, self.embed), ROW_LIMIT, TIMEOUT_SECONDS
        )
        enriching = self.pipeline.enriching
        read = [name for name, each in enriching.types.items() if any(w in named.cypher for w in each.writes)]
        state = self.store.state()
        behind = enriching.behind(state, read) or aggregates.behind(
            state, self.pipeline.aggregates, named.cypher
        )
        return dataclasses.replace(table, behind=behind)

    @tabular
    def search(self, text: str, *, corpus: str | None = None, k: int = 10) -> list[Hit]:
        """Works by their words and their meaning."""
        text = checked_text(text)
        if corpus is not None:
            checked_corpus(self.store, corpus)
        return search(self.pipeline, text, corpus, checked_k(k))

    @tabular
    def passages(
        self,
        text: str,
        *,
        corpus: str | None = None,
        work: str | None = None,
        k: int = 10,
        to: str | Path | None = None,
        replace: bool = False,
    ) -> list[Passage]:
        """Passages of whole works by their words and meaning. A phrase in double quotes must be there.

        `to` is a CSV or JSONL file to write them to, with a manifest.
        """
        from .passages.answers import Answers

        text, k = checked_text(text), checked_k(k)
        answers = Answers(self.pipeline, corpus, work and checked_text(work, "title"))
        found = answers.passages(text, k)
        if to:
            about = {"passages": text, "in": work or corpus, "k": k}
            export(AnswerContent(self.pipeline, answers.state, about, Passage, found), to, None, replace)
        return found

    @tabular
    def concordance(
        self,
        phrase: str,
        *,
        corpus: str | None = None,
        work: str | None = None,
        k: int | None = None,
        to: str | Path | None = None,
        replace: bool = False,
    ) -> list[Occurrence]:
        """Each occurrence of a phrase in its context, or the first `k`. `to` is as for `passages`."""
        from .passages.answers import Answers

        if k is not None and k < 1:
            raise InputError(f"k must be at least 1, not {k}.")
        phrase = checked_text(phrase, "phrase")
        answers = Answers(self.pipeline, corpus, work and checked_text(work, "title"))
        found = answers.occurrences(phrase, k)
        if to:
            about = {"concordance": phrase, "in": work or corpus, "k": k}
            export(AnswerContent(self.pipeline, answers.state, about, Occurrence, found), to, None, replace)
        return found

    @tabular
    def dispersion(
        self,
        phrase: str,
        *,
        corpus: str | None = None,
        work: str | None = None,
        picture: str | Path | None = None,
    ) -> list[WorkCount]:
        """How often each work has a phrase, and where. `picture` is a file to plot that in."""
        from .passages.answers import Answers

        phrase, picture = checked_text(phrase, "phrase"), checked_picture(picture)
        counts = Answers(self.pipeline, corpus, work and checked_text(work, "title")).counts(phrase)
        if picture:
            from ..analytics.passages.dispersion import draw_dispersion

            draw_dispersion(phrase, counts, picture)
        return counts

    @tabular
    def near(
        self,
        kind: str,
        name: str,
        *,
        plus: str | Iterable[str] = (),
        minus: str | Iterable[str] = (),
        k: int = 10,
    ) -> list[Neighbour]:
        """The neighbours of `name`, or of `name` plus and minus other names, among things of one kind."""
        by_kind = {
            known: self.system(system.name) for system in self.pipeline.systems for known in system.near_kinds
        }
        kind = checked_choice(kind, by_kind, "kind")
        return by_kind[kind].near(
            kind, checked_text(name, "name"), as_list(plus), as_list(minus), checked_k(k)
        )

    @tabular
    def eval(self, system: str, data: str | Path) -> list[Measure]:
        """Measure a system, or `novels`, on the corpora and gold labels in the folder `data`."""
        folder = Path(data).expanduser()
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder. --data takes the folder of corpora and gold labels.")
        evaluations: dict[str, Callable[[Path], list[Measure]]] = {}
        for each in self.pipeline.systems:
            questions = self.system(each.name)
            evaluations |= {each.name: questions.evaluate, **questions.further_evaluations()}
        return evaluations[checked_choice(system, evaluations, "system")](folder)

    def demo(self, *systems: str) -> Iterator[Showcase]:
        """Load the bundled samples of these systems, or of all, and yield a few answers from them."""
        known = {system.name: system for system in self.pipeline.systems}
        for system in [known[checked_choice(name, known, "system")] for name in systems or known]:
            for sample in system.samples:
                paths = [sample.path] if sample.path else []
                self.pipeline.load(sample.kind, paths, sample.corpus, LoadOptions(embed=False), bundled=True)
            yield from self.system(system.name).showcase()

    @tabular
    def remove_demo(self) -> list[Removal]:
        """Remove the samples. Real data among them stays if the user has corpora, which may rely on it."""
        samples, own_kinds = stored_samples(self.store, self.pipeline.systems)
        kept = [sample.corpus for sample in samples if own_kinds and not sample.invented]
        for corpus in kept:
            log.info(
                "Corpus %s stays, as your own data may rely on it. `loregraph remove` removes it.", corpus
            )
        samples.sort(key=lambda sample: sample.invented)  # the large, real ones go first, which is quicker
        return self.pipeline.remove_all([sample.corpus for sample in samples if sample.corpus not in kept])
