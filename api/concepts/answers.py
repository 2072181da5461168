"""Answering the questions of the concepts system."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ...analytics.concepts.clustering import cluster_words, label_words
from ...analytics.concepts.enrichers import DEFAULT_OPTIONS, Subjects, stored_texts
from ...analytics.concepts.glosses import nearest_synsets
from ...analytics.concepts.lexicon import word_key
from ...analytics.concepts.mentions import Passage, parse, read_passage, read_typed_list, read_word_list
from ...analytics.concepts.projection import project
from ...analytics.concepts.ranking import Evidence, expansions, gather_evidence
from ...analytics.concepts.results import Cluster, Related, Tagged, WordSense
from ...analytics.concepts.retrieval import works_about
from ...analytics.concepts.senses import choose_senses
from ...analytics.concepts.stored import (
    KnowledgeChangedError,
    open_knowledge,
    sample_corpora,
    vocabulary_entries,
)
from ...analytics.concepts.tagging import read_evidence, tag_text
from ...analytics.concepts.vocabulary import Vocabulary
from ...analytics.text.excerpts import excerpts
from ...analytics.text.languages import language_of
from ...graph import Store
from ...graph.batches import batched
from ...graph.errors import NotFoundError
from ...graph.progress import log
from ...graph.records.concepts import KINDS, SYNSET
from ...graph.sources import checked_corpus
from ...queries import cypher
from ..pipeline import Pipeline
from ..questions import Neighbour
from .inputs import Options, checked_english

T = TypeVar("T", Related, WordSense)

INVENTED_KBS = ("commonsense", "encyclopedic")


class Answers:
    """The knowledge bases as one question finds them. With `samples`, the demo's count too, unless hidden."""

    def __init__(self, store: Store, needs_wordnet: bool = False, samples: bool = True) -> None:
        self.store, self.state = store, store.state()
        self.knowledge = open_knowledge(store, self.state, samples)
        self.lexicon = self.knowledge.lexicon
        if not len(self.lexicon):
            if needs_wordnet:
                raise NotFoundError("This needs WordNet, which is not loaded. Run `loregraph load wordnet`.")
            if not any(corpus.kind in KINDS for corpus in self.state.corpora.values()):
                raise NotFoundError(
                    "No knowledge base is loaded. Run `loregraph load wordnet`, or `loregraph demo`."
                )
        self.incomplete = bool(self.state.warn_incomplete(*KINDS))
        # The samples show only while the user has no knowledge base, so all but WordNet is then invented.
        self.invented = samples and bool(sample_corpora(self.state, shown=True))

    def senses(self, text: str, options: Options) -> list[WordSense]:
        return self._flagged(choose_senses(self.knowledge, self._passage(text), options.mask, options.method))

    def expand(self, text: str, options: Options) -> list[Related]:
        items = text.replace(",", " ").split()
        are_senses = all(item.lower() in self.lexicon.positions for item in items)
        evidence = self._evidence(items if items and are_senses else text, options)
        found = expansions(evidence, options.method, options.support, options.k)
        return self._flagged([evidence.describe(*entry) for entry in found])

    def label(self, words: list[str], options: Options) -> list[Related]:
        evidence = self._evidence(words, options)
        return self._flagged(label_words(evidence, options.method, options.support, options.k))

    def cluster(self, words: list[str], options: Options) -> list[Cluster]:
        found = cluster_words(self._evidence(words, options), options.method, options.support, options.k)
        return [
            replace(cluster, labels=labels, incomplete=self.incomplete, sample=any(x.sample for x in labels))
            for cluster in found
            for labels in [self._flagged(cluster.labels)]
        ]

    def tag(self, text: str, options: Options) -> list[Related]:
        if options.vocabulary is None:
            return self._flagged(
                tag_text(self.knowledge, parse(excerpts(checked_english(text))), options.mask, options.k)
            )
        entries = vocabulary_entries(self.store, self.state, options.vocabulary, options.language)
        self.invented |= self.state.corpora[options.vocabulary].sample
        key = f"{self.state.revision(*KINDS)}{options.vocabulary}/{options.language}"
        vocabulary = self.store.derived.in_memory(
            "vocabulary", key, lambda: Vocabulary(*entries, self.lexicon)
        )
        evidence = (
            read_evidence(self.knowledge, parse(excerpts(checked_english(text))), options.mask)
            if vocabulary.english
            else None
        )
        return self._flagged(vocabulary.tag(self.knowledge, text, evidence, options.k))

    def near(self, added: Sequence[str], taken: Sequence[str], k: int) -> list[Neighbour]:
        mentions = read_word_list(
            [name.removeprefix(SYNSET) for name in (*added, *taken)], self.lexicon
        ).mentions
        sample = self.invented and not all(mention.senses for mention in mentions)
        return [
            Neighbour(
                self.lexicon.id(synset), self.lexicon.names[synset], round(cosine, 4), self.incomplete, sample
            )
            for synset, cosine in nearest_synsets(self.store, self.knowledge, added, taken, k)
        ]

    def _passage(self, text: str) -> Passage:
        listed = read_typed_list(checked_english(text), self.lexicon)
        return listed or read_passage(parse(text), self.lexicon, self.knowledge.knows)

    def _evidence(self, given: str | list[str], options: Options) -> Evidence:
        passage = self._passage(given) if isinstance(given, str) else read_word_list(given, self.lexicon)
        words = project(self.knowledge, passage, options.mask, options.method)
        unknown = [word.mention.text for word in words if not word.seeds]
        if unknown and not isinstance(given, str):
            log.warning("Not in the knowledge bases: %s.", ", ".join(unknown))
        return gather_evidence(self.knowledge, words, options.mask, options.method)

    def _flagged(self, results: Sequence[T]) -> list[T]:
        flagged = []
        for result in results:
            because = [
                replace(path, sample=self.invented and any(s.kb in INVENTED_KBS for s in path.steps))
                for path in result.because
            ]
            concept = result.id if isinstance(result, Related) else None
            sample = any(path.sample for path in because) or (
                self.invented and not (concept or SYNSET).startswith(SYNSET)
            )
            flagged.append(replace(result, because=because, incomplete=self.incomplete, sample=sample))
        return flagged


def tag_corpus(pipeline: Pipeline, corpus: str, options: Options) -> list[Tagged]:
    """Add this tagging to those that the corpus has, run the enricher, and read back what it wrote."""
    store, vocabulary = pipeline.store, options.vocabulary
    known, names, english = checked_corpus(store, corpus), {}, True
    if vocabulary is not None:
        entries, english = vocabulary_entries(store, store.state(), vocabulary, options.language)
        names = {entry.id: entry.name for entry in entries}
    earlier = (known.enrichers[Subjects.name] or DEFAULT_OPTIONS) if Subjects.name in known.enrichers else {}
    tagging = {"k": options.k, "kb": options.kb, "language": options.language}
    pipeline.enrich(corpus, {Subjects.name: Subjects.options_for({**earlier, vocabulary or "": tagging})})
    answers = Answers(store, samples=known.sample)
    incomplete = answers.incomplete or bool(answers.state.warn_incomplete(known.kind))
    sample = known.sample or vocabulary in sample_corpora(answers.state)

    def name(concept: str, mention: str | None) -> str:
        if concept in names:
            return names[concept]
        if mention:
            return answers.lexicon.singular(word_key(mention))
        node = answers.knowledge.network.positions.get(concept)
        return concept if node is None else answers.knowledge.name(node)

    rows = store.read(cypher("concepts/_tags"), corpus=corpus, vocabulary=vocabulary or "")
    notes = _why_untagged(store, [row["id"] for row in rows if not row["tags"]], english)
    return [
        Tagged(
            row["id"],
            row["title"],
            [name(*tag) for tag in row["tags"]],
            incomplete,
            sample,
            notes.get(row["id"]),
        )
        for row in rows
    ]


def _why_untagged(store: Store, ids: list[str], needs_english: bool) -> dict[str, str]:
    notes = {}
    for batch in batched(ids, Subjects.batch_size):
        for id, work in stored_texts(store, batch).items():
            language = language_of(work.text or work.title) if needs_english else None
            notes[id] = (
                "nothing is sure enough" if language in (None, "en") else f"not in English, but in {language}"
            )
    return notes


def search(store: Store, text: str, corpus: str | None, k: int) -> Mapping[str, Sequence[tuple[str, object]]]:
    """The demo's facts help only in a search of samples."""
    state = store.state()
    searched = [each for each in state.corpora.values() if each.name == corpus or not (corpus or each.hidden)]
    samples = {each.sample for each in searched if Subjects.name in each.enrichers} == {True}
    try:
        return {"concepts": works_about(store, state, open_knowledge(store, state, samples), text, corpus, k)}
    except KnowledgeChangedError:
        log.warning("A knowledge base is being changed, so tags were left out of this search.")
        return {}
