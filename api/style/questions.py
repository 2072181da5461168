"""The style system's questions. Counting and learning are imported only when they are needed."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Unpack

from ...analytics.style.model_store import TOPIC, model_records, remove_model, write_labels
from ...analytics.style.results import Feature, Merge, ModelInfo, Prediction, Stretch, Verification, Written
from ...analytics.style.settings import Settings
from ...analytics.style.staleness import checked_info
from ...analytics.style.stored import LabelledWorks, chosen_fields, labelled_works, stored_texts, stored_works
from ...graph import Writer
from ...graph.errors import InputError, NotFoundError, RefusedError
from ...graph.frames import tabular
from ...graph.progress import log
from ...graph.records import Measure
from ...graph.saving import checked_picture
from ...queries import cypher
from ...queries.works import find_work
from ..arguments import as_list, checked_choice, checked_k, checked_text
from ..questions import Neighbour, Questions, Showcase
from .inputs import (
    LONGEST_TEXT,
    MOST_WORDS,
    Options,
    Paths,
    checked_name,
    checked_settings,
    command_arguments,
    questioned_texts,
    whole_text,
    within,
)

OUTSIDER = 0.2  # the share of texts expected to have none of a model's labels
DEMO, DEMO_MODEL = "demo-texts", "demo-registers"

Names = str | Iterable[str]
Where = Mapping[str, str] | None


class Style(Questions):
    def train(
        self,
        model: str,
        *,
        corpus: Names,
        label: str | None = None,
        where: Where = None,
        spark: str | None = None,
        replace: bool = False,
        **options: Unpack[Options],
    ) -> ModelInfo:
        """Learn to tell `label` from the texts outside any test split, and keep the model under that name.

        A model of that name that has other corpora or another label is overwritten only with `replace`.
        """
        from ...analytics.style.training import train

        name, (works, settings) = checked_name(model), self._labelled(corpus, label, where, options)
        return train(name, works, settings, command_arguments({**options, "spark": spark}), spark, replace)

    @tabular
    def validate(
        self, *, corpus: Names, label: str | None = None, where: Where = None, **options: Unpack[Options]
    ) -> list[Measure]:
        """Accuracy on the test split or, without one or with `folds`, by nested cross-validation."""
        from ...analytics.style.training import validate

        return validate(*self._labelled(corpus, label, where, options), False, bool(options.get("folds")))

    @tabular
    def ablate(
        self, *, corpus: Names, label: str | None = None, where: Where = None, **options: Unpack[Options]
    ) -> list[Measure]:
        """Like `validate` for the paper's method, with each category and supercategory of n-grams alone."""
        from ...analytics.style.training import validate

        options["categories"] = "all"
        return validate(*self._labelled(corpus, label, where, options), True, bool(options.get("folds")))

    @tabular
    def predict(
        self,
        model: str,
        text: str | None = None,
        *,
        paths: Paths = (),
        corpus: str | None = None,
        where: Where = None,
        k: int | None = None,
        outsider: float = OUTSIDER,
        write: bool = False,
        spark: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str = "utf-8",
    ) -> list[Prediction]:
        """The likeliest labels of a text, of files or of a corpus: 10 for one text, else 1 each.

        `write` stores a corpus's answers in the graph, and gives it style vectors as `vectors` does.
        """
        from .answers import corpus_texts, predict, stored_model

        if (write or where) and corpus is None:
            raise InputError("--write and --where are for stored works. Name their corpus with --corpus.")
        if corpus is not None and (text is not None or paths):
            raise InputError("Give either texts or --corpus, not both.")
        prior = within(outsider, 0, 0.99, "outsider")
        asked = (
            questioned_texts(text, paths, columns, encoding)
            if corpus is None
            else corpus_texts(self.store, self._corpora(corpus), where)
        )
        if corpus is None or not write:
            return predict(*stored_model(self.store, model), asked, k, prior, spark)
        with Writer(self.store, TOPIC) as writer:  # so that neither the model nor the works change meanwhile
            trained, info = stored_model(self.store, model)
            found = predict(trained, info, asked, k, prior, spark)
            self.pipeline.enriching.add(writer, corpus, "style", None)
            self.pipeline.enriching.run(writer, corpus, None, only=["style"], edited=True)
            write_labels(writer, info, found)
        return found

    @tabular
    def along(
        self,
        model: str,
        text: str | None = None,
        *,
        path: str | Path | None = None,
        work: str | None = None,
        window: int | None = None,
        outsider: float = OUTSIDER,
        picture: str | Path | None = None,
        encoding: str = "utf-8",
    ) -> list[Stretch]:
        """The likeliest label in each stretch of a text, a file or a work; `picture` gets their plot."""
        from ...analytics.style.plots import draw_along
        from ...analytics.style.prediction import stretches
        from ...loaders.style.sources import read_whole
        from .answers import stored_model

        if sum(given is not None for given in (text, path, work)) != 1:
            raise InputError("Give one of a text, a file or --work.")
        window = None if window is None else within(window, 60, 10**7, "window")
        picture, (trained, info) = checked_picture(picture), stored_model(self.store, model)
        if work is not None:
            named = find_work(self.store, work, ["Work"])
            title, text = named.title, stored_texts(self.store, [named.id]).get(named.id, "")
            corpus = self.store.state().corpora.get(named.corpus)
            info = dataclasses.replace(info, sample=info.sample or bool(corpus and corpus.sample))
        elif path:
            title, text = Path(path).name, read_whole(path, encoding)
        else:
            title, text = "The text", checked_text(text or "", longest=LONGEST_TEXT)
        found = list(stretches(trained, info, text, window, within(outsider, 0, 0.99, "outsider")))
        if picture:
            draw_along(found, f"{title}: {info.label}, by the model {info.name}", picture)
        return found

    @tabular
    def features(self, model: str, label: str | None = None, *, k: int = 10) -> list[Feature]:
        """The `k` n-grams that speak most for each label, or for one."""
        from .answers import stored_model

        trained, info = stored_model(self.store, model)
        wanted = None if label is None else label.strip().casefold()
        chosen = [(at, name) for at, name in enumerate(trained.labels) if wanted in (None, name.casefold())]
        if not chosen:
            raise NotFoundError(
                f"{model} has no label {label!r:.200}. It has: {', '.join(trained.labels[:50])}."
            )
        return [
            Feature(name, found.ngram, found.category, found.weight, info.sample, info.behind)
            for at, name in chosen
            for found in trained.features(at, checked_k(k))
        ]

    @tabular
    def verify(
        self,
        text: str | None = None,
        *,
        corpus: Names,
        paths: Paths = (),
        author: str | None = None,
        known: Names = (),
        known_paths: Paths = (),
        k: int = 10,
        encoding: str = "utf-8",
    ) -> list[Verification]:
        """Whether a text is by `author`, or by who wrote `known`. The corpus supplies the impostors."""
        from .answers import verify

        texts = [whole_text(own, "known text") for own in as_list(known)]
        if known_paths:
            texts += [one.text for one in questioned_texts(None, known_paths, None, encoding)]
        asked = questioned_texts(text, paths, None, encoding)
        author = author and checked_text(author, "author")
        return list(verify(self.store, asked, self._corpora(corpus), author, texts, checked_k(k)))

    @tabular
    def tree(
        self,
        *,
        corpus: Names,
        label: str | None = None,
        where: Where = None,
        join: bool = False,
        method: str = "cosine-delta",
        words: int = 500,
        picture: str | Path | None = None,
    ) -> list[Merge]:
        """A dendrogram of the works or, with `join`, of the labels; `picture` gets its drawing."""
        from .answers import tree

        method = checked_choice(method, ("cosine-delta", "delta"), "method")
        corpora, words = self._corpora(corpus), within(words, 2, MOST_WORDS, "words")
        fields = chosen_fields(self.store, corpora, label, required=join)
        works = stored_works(self.store, corpora, fields, where)
        return tree(self.store, works, fields, join, method, words, checked_picture(picture))

    def vectors(self, corpus: str) -> Written:
        """Give each work of a corpus its style vector. Later loads of the corpus keep that up."""
        chosen_fields(self.store, self._corpora(corpus), "title")  # a corpus without texts is refused
        self.pipeline.enrich(corpus, {"style": None})
        return Written(corpus, self.store.read(cypher("style/_count_vectors"), corpus=corpus)[0]["vectors"])

    @tabular
    def models(self) -> list[ModelInfo]:
        """By name, with those that learnt from the demo's samples last."""
        found = (checked_info(self.store, record) for record in model_records(self.store))
        return sorted(found, key=lambda info: info.sample)

    def forget(self, model: str) -> ModelInfo:
        """Remove a model, and the labels that it inferred."""
        with Writer(self.store, TOPIC) as writer:
            return remove_model(writer, checked_name(model))

    def near(
        self, kind: str, name: str, plus: Sequence[str], minus: Sequence[str], k: int
    ) -> list[Neighbour]:
        from .answers import near

        return near(self.pipeline, name, plus, minus, k)

    def showcase(self) -> list[Showcase]:
        text = "Whisk the eggs until pale, then fold in the flour and bake for 20 minutes."
        try:
            self.train(DEMO_MODEL, corpus=DEMO, label="register")
        except RefusedError:
            log.warning("You have a model of your own called %s, so the demo trains none.", DEMO_MODEL)
            return []
        question = "In which register is this written?"
        command = f'style predict {DEMO_MODEL} --text "{text}"'
        return [Showcase(question, command, self.predict(DEMO_MODEL, text, k=3), ("label", "score", "why"))]

    def evaluate(self, data: Path) -> list[Measure]:
        from .evaluation import evaluate

        return list(evaluate(data))

    def _corpora(self, corpus: Names) -> list[str]:
        names = [checked_text(name, "corpus's name") for name in dict.fromkeys(as_list(corpus))]
        for name in names:
            self._checked_corpus(name)
        if not names:
            raise InputError("Name a corpus with --corpus. `loregraph corpora` lists them.")
        state = self.store.state()
        if kinds := {state.incomplete[name] for name in names if name in state.incomplete}:
            state.warn_incomplete(*kinds)
        return names

    def _labelled(
        self, corpus: Names, label: str | None, where: Where, options: Options
    ) -> tuple[LabelledWorks, Settings]:
        checked_settings(options, True, None)  # a wrong option should not wait for the corpus
        found = labelled_works(self.store, self._corpora(corpus), label, where)
        origin = Counter(work.origin for work in found.candidates).most_common(1)[0][0]
        return found, checked_settings(options, found.field in ("author", "title", "corpus"), origin)
