"""The pipeline of a load and of a removal: read, enrich and write, then sweep and link."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..graph import Store, Writer
from ..graph.concept_records import KINDS as KNOWLEDGE_BASES
from ..graph.errors import InputError, NotFoundError
from ..graph.load import LoadReport, unload
from ..graph.sources import Source, corpus_name, stored_sources
from ..loaders.files import fingerprint, plain_name
from ..queries import sweeps
from .corpora import Removal
from .system import LoadOptions, System, checked_choice

BUNDLED = "(bundled)"  # the path of a sample, which is the same source wherever Loregraph is installed


class Loading:
    def __init__(self, store: Store, systems: Sequence[System]) -> None:
        self._store = store
        self._systems = systems
        self._by_kind = {kind: system for system in systems for kind in system.kinds}

    def load(
        self,
        kind: str,
        paths: Sequence[Path],
        corpus: str | None,
        options: LoadOptions,
        replace: bool,
        bundled: bool = False,
    ) -> list[LoadReport]:
        kind = checked_choice(kind, self._by_kind, "kind")
        system = self._by_kind[kind]
        if not paths:
            if kind not in system.pathless_kinds:
                raise InputError(f"Name a file, folder or archive of {kind} to load.")
            paths, corpus, bundled = [system.builtin_path(kind)], corpus or kind, True
        paths = list(dict.fromkeys(path.expanduser().absolute() for path in paths))
        repeated = Counter(path.name for path in paths)
        sources = [
            Source(
                corpus=corpus_name(corpus, _storable(plain_name(path))),
                kind=kind,
                name=_storable(path.name if repeated[path.name] == 1 else f"{path.parent.name}/{path.name}"),
                path=f"{BUNDLED} {path.name}" if bundled else _storable(str(path.resolve())),
                sha256=fingerprint(path),
            )
            for path in paths
        ]
        return [
            system.load(source, path, options, self._settle, replace)
            for path, source in zip(paths, sources, strict=True)
        ]

    def remove(self, corpus: str) -> Removal:
        with Writer(self._store) as writer:
            stored = stored_sources(self._store, corpus)
            sources = [entry.source for entry in stored]
            if not sources:
                raise no_such_corpus(corpus)
            writer.kind = sources[0].kind
            sink = self._by_kind[writer.kind].sink(writer.kind)
            unload(writer, sources, sink, self._settle)
        return Removal(corpus, sum(entry.records for entry in stored))

    def _settle(self, writer: Writer) -> None:
        # A knowledge base leaves no author, place or character behind, and its own link step sweeps.
        for sweep in sweeps() if writer.kind not in KNOWLEDGE_BASES else ():
            writer.repeat(sweep)
        for system in self._systems:
            system.link(writer)


def no_such_corpus(name: str) -> NotFoundError:
    return NotFoundError(f"There is no corpus {name[:200]!r}. `loregraph corpora` lists them.")


def _storable(name: str) -> str:
    """A file's name need not be valid Unicode, but what Neo4j stores must be."""
    return name.encode(errors="backslashreplace").decode()
