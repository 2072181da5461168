"""The enricher that finds drug mentions and stated interactions in works of any kind."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ...graph import Transaction
from ...graph.blobs import load_blob
from ...graph.progress import log
from ...graph.records.drugs import DrugDocument, DrugEntry, needs_extraction, split_sentences
from ...queries import cypher
from ...queries.drugs import enqueue, write_annotations, write_sentences
from ..enrichers import Enricher, WorkText
from ..text.languages import may_be_english
from .foods import FOODS
from .stored import about_model, read_documents, read_entries

if TYPE_CHECKING:
    from .extractor import Extractor

# A drug document, a work that has no sentences yet, or None for a document that stays as it was annotated.
Work = DrugDocument | WorkText | None


class Interactions(Enricher[Work, DrugDocument | None]):
    """Its option `method` names the trained model. For the default method it has no options."""

    name = "interactions"
    version = 2
    writes = ("HAS_MENTION", "STATED_WITH")

    @property
    def method(self) -> str:
        return self.options.get("method", "default")

    @cached_property
    def declared(self) -> list[DrugEntry]:
        """The names that are always found."""
        return [*FOODS, *read_entries(self.store, ["table"])]

    @cached_property
    def _has_sentences(self) -> bool:
        corpus = self.store.state().corpora.get(self.corpus)
        return corpus is not None and corpus.kind == "drugs"

    def models(self) -> object:
        return [about_model(self.store, self.method), self.declared]

    def extractor(self) -> "Extractor":
        """The trained model. It stays in memory until its description, which has its hash, changes."""
        from .saving import from_bytes

        def load() -> "Extractor":
            blob = load_blob(self.store, f"drugs/{self.method}")
            assert blob
            return from_bytes(blob.data)

        about = json.dumps(about_model(self.store, self.method))
        return self.store.derived.in_memory(f"drugs-{self.method}", about, load)

    def read(self, ids: list[str]) -> Mapping[str, Work]:
        if self._has_sentences:
            documents = read_documents(self.store, ids)
            return {d.key: d if needs_extraction(d.annotation, d.split) else None for d in documents}
        return {row.pop("id"): WorkText(**row) for row in self.store.read(cypher("works/_texts"), ids=ids)}

    def unannotated(self) -> tuple[list[str], int]:
        """The works that are left to a model, and the number of all works of the corpus."""
        rows = self.store.read(cypher("drugs/_document_ids"), corpora=[self.corpus])
        wanted = [r for r in rows if not self._has_sentences or needs_extraction(r["annotation"], r["split"])]
        return [row["id"] for row in wanted], len(rows)

    def analyser(self) -> Callable[[list[Work]], list[DrugDocument | None]]:
        return partial(extract_works, self.extractor(), self.declared)

    def write(self, transaction: Transaction, found: Mapping[str, DrugDocument | None]) -> None:
        documents = {id: document for id, document in found.items() if document}
        if self._has_sentences:
            transaction.run(cypher("drugs/_mark_read"), ids=list(documents), method=self.method)
        else:
            write_sentences(transaction, documents, self.name)
        write_annotations(transaction, documents, self.name, self.method)

    @classmethod
    def clear(cls, transaction: Transaction, ids: list[str]) -> None:
        """Delete what the model found. This runs before each `write`, so it also queues those works."""
        enqueue(transaction, ids)
        transaction.run(cypher("drugs/_clear_extracted"), ids=ids)


def extract_works(
    extractor: "Extractor", declared: Sequence[DrugEntry], works: Sequence[Work]
) -> list[DrugDocument | None]:
    """The models read only English, so a work in another language gets nothing."""
    english = [work if work and _is_english(work) else None for work in works]
    if foreign := english.count(None) - works.count(None):
        log.warning("No drugs were looked for in %d of these works, as they are not in English.", foreign)
    documents = [_as_document(work) if isinstance(work, WorkText) else work for work in english]
    extracted = iter(extractor.extract([document for document in documents if document], declared))
    return [document and next(extracted) for document in documents]


def _is_english(work: DrugDocument | WorkText) -> bool:
    if isinstance(work, WorkText):
        return may_be_english(work.text, work.language)
    return may_be_english(" ".join(sentence.text for sentence in work.sentences))


def _as_document(work: WorkText) -> DrugDocument | None:
    sentences = tuple(split_sentences(work.text))
    return DrugDocument("", work.title, sentences) if sentences else None
