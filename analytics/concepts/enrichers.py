"""The enricher that tags works with the concepts that they are about."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ...graph import State, Store, Transaction, Writer
from ...graph.errors import InputError, NotFoundError
from ...graph.records.concepts import KINDS
from ...graph.sources import checked_corpus
from ...graph.spaces import ensure_space
from ...queries import cypher
from ..enrichers import Enricher, WorkText
from .network import MASKS
from .stored import GLOSSES, knowledge_digest, open_knowledge, vocabulary_entries

Tags = list[dict[str, Any]]

DEFAULT_TAGGING = {"k": 15, "kb": "both", "language": None}
DEFAULT_OPTIONS = {"": DEFAULT_TAGGING}


def stored_texts(store: Store, ids: Sequence[str]) -> dict[str, WorkText]:
    return {
        work["id"]: WorkText(
            _without_names(work["title"], work["cast"]),
            _without_names(work["text"] or "\n".join(work["parts"]), work["cast"]),
        )
        for work in store.read(cypher("concepts/_texts"), ids=ids)
    }


def _without_names(text: str, cast: Sequence[str]) -> str:
    """A character's name is no subject, even if it is Rose or the Rabbit."""
    names = sorted({name.removeprefix("the ") for name in cast}, key=lambda name: (-len(name), name))
    return (
        re.sub(rf"\b(?:[Tt]he )?(?:{'|'.join(map(re.escape, names))})\b", "somebody", text) if cast else text
    )


class Subjects(Enricher[WorkText, Tags]):
    """Writes ABOUT from each work to its subjects.

    Its options map the name of each vocabulary's corpus to the settings of that tagging (`k`, `kb` and
    `language`). The key "" stands for tagging without a vocabulary. Only a sample corpus is tagged with the
    help of the demo's invented facts.
    """

    name = "subjects"
    version = 2
    writes = ("ABOUT",)
    serves_search = True
    batch_size = 50

    @staticmethod
    def options_for(taggings: Mapping[str, Any]) -> Mapping[str, Any]:
        """The default is stored as `enrich --with subjects` stores it, so that the two agree."""
        return {} if taggings == DEFAULT_OPTIONS else dict(sorted(taggings.items()))

    def models(self) -> object:
        state = self.store.state()
        vocabularies, sample = self._vocabularies(state), checked_corpus(self.store, self.corpus).sample
        loaded = any(each.kind in KINDS and (sample or not each.sample) for each in state.corpora.values())
        if not any(vocabularies) and not (vocabularies and loaded):
            raise NotFoundError(
                "The knowledge base or vocabulary to tag with is not loaded. "
                "Run `loregraph load wordnet`, or `loregraph load rdf FILE`."
            )
        return [knowledge_digest(self.store, state, sample), vocabularies]

    def read(self, ids: list[str]) -> dict[str, WorkText]:
        return stored_texts(self.store, ids)

    def analyser(self) -> Callable[[list[WorkText]], Sequence[Tags]]:
        from .subjects import tag_works
        from .vocabulary import Vocabulary

        state, options = self.store.state(), self.options or DEFAULT_OPTIONS
        knowledge = open_knowledge(self.store, state, state.corpora[self.corpus].sample)
        taggings = []
        for name, entries in self._vocabularies(state).items():
            vocabulary = entries and Vocabulary(entries[0], entries[1], knowledge.lexicon)
            taggings.append((name, vocabulary, MASKS[options[name]["kb"]], options[name]["k"]))
        return partial(tag_works, knowledge, taggings)

    def setup(self, writer: Writer) -> None:
        ensure_space(writer, GLOSSES)

    def write(self, transaction: Transaction, found: Mapping[str, Tags]) -> None:
        tags: Tags = [tag | {"work": id} for id, own in found.items() for tag in own]
        vectors = {tag["id"]: vector.tolist() for tag in tags if (vector := tag.pop("vector")) is not None}
        transaction.run(cypher("concepts/_write_about"), tags=tags)
        transaction.run(cypher("concepts/_write_vectors"), rows=list(vectors.items()))

    def _vocabularies(self, state: State) -> dict[str, Any]:
        """The entries of each tagging's vocabulary. One that is gone must not hold up the others."""
        found = {}
        for name, tagging in (self.options or DEFAULT_OPTIONS).items():
            with suppress(InputError, NotFoundError):
                found[name] = (
                    vocabulary_entries(self.store, state, name, tagging["language"]) if name else None
                )
        return found
