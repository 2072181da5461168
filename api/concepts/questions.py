"""The questions of the concepts system. What is slow to import is imported where it is used."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ...analytics.concepts.results import Cluster, Related, Tagged, WordSense
from ...graph.frames import tabular
from ...graph.records import Measure
from ...queries import cypher
from ..arguments import as_list, checked_text
from ..questions import Neighbour, Questions, Showcase
from ..search import search
from .inputs import checked_options, checked_short_text, checked_words

if TYPE_CHECKING:
    from .answers import Answers

DEMO_BOOKS = "demo-books"


class Concepts(Questions):
    """`kb` is commonsense, encyclopedic or both, and `method` is default or paper.

    `support` is the paper's δ: how many of the words must lead to a concept. Left out, it is 2, or 1
    where no two words agree on anything.
    """

    @tabular
    def senses(self, text: str, *, kb: str = "both", method: str = "default") -> list[WordSense]:
        """The WordNet sense of each word and name of a text, in the order of the text."""
        text, options = checked_short_text(text), checked_options(kb, method)
        return self._answers(needs_wordnet=True).senses(text, options)

    @tabular
    def expand(
        self, text: str, *, kb: str = "both", support: int | None = None, k: int = 10, method: str = "default"
    ) -> list[Related]:
        """input++: the concepts that a text's words lead to, though it does not name them.

        The text may also be a list of senses, such as "cat.n.01 chase.v.01".
        """
        text, options = checked_text(text), checked_options(kb, method, support, k)
        return self._answers().expand(text, options)

    @tabular
    def cluster(
        self,
        words: str | Iterable[str],
        *more: str,
        kb: str = "both",
        support: int | None = None,
        k: int = 3,
        method: str = "default",
    ) -> list[Cluster]:
        """Words and their expansions in clusters, each pruned and given `k` labels."""
        words, options = checked_words([*as_list(words), *more]), checked_options(kb, method, support, k)
        return self._answers().cluster(words, options)

    @tabular
    def label(
        self,
        words: str | Iterable[str],
        *more: str,
        kb: str = "both",
        support: int | None = None,
        k: int = 10,
        method: str = "default",
    ) -> list[Related]:
        """output++: names for what a few words have in common."""
        words, options = checked_words([*as_list(words), *more]), checked_options(kb, method, support, k)
        return self._answers().label(words, options)

    @tabular
    def tag(
        self,
        text: str,
        *,
        kb: str = "both",
        vocabulary: str | None = None,
        language: str | None = None,
        k: int = 10,
    ) -> list[Related]:
        """At most `k` tags for a text; with `vocabulary`, a corpus of SKOS, only its concepts."""
        text, options = checked_text(text), checked_options(kb, k=k, vocabulary=vocabulary, language=language)
        return self._answers().tag(text, options)

    @tabular
    def tag_corpus(
        self,
        corpus: str,
        *,
        kb: str = "both",
        vocabulary: str | None = None,
        language: str | None = None,
        k: int = 15,
    ) -> list[Tagged]:
        """Write ABOUT from each work to at most `k` concepts. Later loads keep that up; `search` uses it."""
        from .answers import tag_corpus

        options = checked_options(kb, k=k, vocabulary=vocabulary, language=language)
        return tag_corpus(self.pipeline, corpus, options)

    def embed(self) -> None:
        """Give every synset its vector now, rather than each when it is needed. This takes minutes."""
        from ...analytics.concepts.glosses import embed_glosses

        embed_glosses(self.store)

    def near(
        self, kind: str, name: str, plus: Sequence[str], minus: Sequence[str], k: int
    ) -> list[Neighbour]:
        added, taken = ([checked_text(each, "name") for each in names] for names in ([name, *plus], minus))
        return self._answers(needs_wordnet=True).near(added, taken, k)

    def search(self, text: str, corpus: str | None, k: int) -> Mapping[str, Sequence[tuple[str, object]]]:
        if not self.store.read(cypher("concepts/_any_about"))[0]["found"]:
            return {}
        from . import answers

        return answers.search(self.store, text, corpus, k)

    def showcase(self) -> list[Showcase]:
        sentence = "A cat is chasing a mouse near the Golden Gate Bridge"
        words = ["violin", "piano", "flute", "drum"]
        related = ("name", "support", "because")
        shown = [
            Showcase(
                "Which sense does each word have?",
                f'concepts senses "{sentence}"',
                self.senses(sentence),
                ("text", "synset", "definition"),
            ),
            Showcase(
                "What does the sentence imply?",
                f'concepts expand "{sentence}" -k 3',
                self.expand(sentence, k=3),
                related,
            ),
            Showcase(
                "What have these words in common?",
                f"concepts label {' '.join(words)} -k 2",
                self.label(words, k=2),
                related,
            ),
        ]
        if (books := self.store.state().corpora.get(DEMO_BOOKS)) and books.sample:
            self.pipeline.enrich(DEMO_BOOKS, {"subjects": None})
            question = f"Which books are about predators, after `concepts tag --corpus {DEMO_BOOKS}`?"
            hits = search(self.pipeline, "predator", DEMO_BOOKS, 3)
            shown.append(
                Showcase(question, f"search predator --corpus {DEMO_BOOKS} -k 3", hits, ("title", "why"))
            )
        return shown

    def evaluate(self, data: Path) -> list[Measure]:
        from .evaluation import evaluate

        return evaluate(self.pipeline.systems, data)

    def _answers(self, needs_wordnet: bool = False) -> Answers:
        from .answers import Answers

        return Answers(self.store, needs_wordnet)
