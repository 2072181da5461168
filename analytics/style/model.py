"""A trained model, and what it says of texts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit, logit, softmax

from ...graph.batches import sized
from .dataset import evenly_spaced, split_passages
from .lineup import Lineup
from .novelty import Novelty, relative_length
from .profiles import profile
from .results import NgramWeight
from .scorers import Scorer
from .verifier import SHORTEST, shipped_verifier
from .views import Rows, View

BATCH_PASSAGES = 256
SAMPLED_CHARACTERS = 200
FOREIGN_SHARE = 0.1

Array = np.ndarray


@dataclass(frozen=True, slots=True)
class Classification:
    """`probabilities` is by label, given that the text has one. A `foreign` text is in another script."""

    probabilities: Array
    outsider: float | None
    foreign: bool
    batch: Sequence[Rows]  # by view; `passages` are the text's rows in it
    passages: slice

    @property
    def first(self) -> int:
        return int(self.probabilities.argmax())


@dataclass(frozen=True)
class Model:
    """A trained classifier, with the views that turn a text into its features.

    Logits are `sharpness` times the scores. For a passage shorter than `usual`, they are also multiplied by
    (length / `usual`) ** `shortness`, so that a short text gets a less certain answer.
    """

    labels: Sequence[str]
    preprocess: str
    passage: int
    views: Sequence[View]
    scorer: Scorer
    sharpness: float = 1.0
    usual: float = 1.0
    shortness: float = 0.0
    novelty: Novelty | None = None
    lineup: Lineup | None = None  # of the labels, where they are authors

    def classify(self, texts: Iterable[str], prior: float = 0.5) -> Iterator[Classification]:
        """A long text gets the mean of its passages' logits. `prior` is the share of strangers expected."""
        for batch in sized(
            (split_passages(text, self.preprocess, self.passage) for text in texts), len, BATCH_PASSAGES
        ):
            yield from self._classified(batch, prior)

    def explain(
        self, classified: Classification, labels: Sequence[int], k: int
    ) -> list[tuple[list[NgramWeight], ...]]:
        """For each label, the `k` most telling n-grams that the text uses, and those that it avoids."""
        parts: list[Rows] = [csr_matrix(rows[classified.passages]) for rows in classified.batch]
        starts = np.cumsum([0, *(part.shape[1] for part in parts)])
        places = np.concatenate([part.indices + start for part, start in zip(parts, starts, strict=False)])
        columns, same = np.unique(places, return_inverse=True)
        values = np.bincount(same, np.concatenate([part.data / part.shape[0] for part in parts]))
        used, found = values > 0, []
        for label in labels:
            weights = self.scorer.evidence(columns, values, label) * self.sharpness
            found.append(tuple(self._best(columns[part], weights[part], k) for part in (used, ~used)))
        return found

    def features(self, label: int, k: int) -> list[NgramWeight]:
        importance = self.scorer.importance(label) * self.sharpness
        return self._best(np.arange(len(importance)), importance, k)

    def _classified(self, texts: list[list[str]], prior: float) -> Iterator[Classification]:
        passages = [passage for own in texts for passage in own]
        views = [view.weigh(view.counts(passages)) for view in self.views]
        lengths = np.array([max(len(passage), 1) for passage in passages])
        logits = self.scorer.scores(views) * self.sharpness
        tempered = logits * (np.minimum(lengths / self.usual, 1) ** self.shortness)[:, None]
        for start, end in pairwise(np.cumsum([0, *map(len, texts)])):
            own, foreign = slice(start, end), self._foreign(passages[(start + end) // 2])
            outsider = 1.0 if foreign and prior else None
            if not foreign:
                rows = [rows[own] for rows in views]
                outsider = self._outsider(passages[own], rows, logits[own], prior)
            yield Classification(softmax(tempered[own].mean(0)), outsider, foreign, views, own)

    def _outsider(self, passages: list[str], views: list[Rows], logits: Array, prior: float) -> float | None:
        """The probability that none of the model's authors wrote the text.

        `novelty` was fitted to this corpus, but its only strangers were the corpus's own authors, hidden in
        turn. `lineup` knows how far an author's works lie from each other. Where both apply, their log odds
        are averaged. With more authors than the verifier was fitted to, `novelty` has seen enough strangers
        to decide alone.
        """
        odds, text = [], " ".join(passages)
        if self.novelty:
            lengths = np.array([max(len(passage), 1) for passage in passages])
            odds.append(self.novelty.log_odds(views, logits, relative_length(lengths, self.usual)))
        has_many_authors = self.novelty and len(self.labels) > shipped_verifier().lineups.max()
        if self.lineup and len(text) >= SHORTEST and not has_many_authors:
            odds.append(shipped_verifier().stranger_log_odds(self.lineup.signs(profile(text))))
        return float(expit(np.mean(odds) + logit(prior))) if odds else None

    def _foreign(self, passage: str) -> bool:
        """Whether the passage is in another script, because the model knows few of its letters.

        A passage without letters is judged by its other characters.
        """
        marks = "".join(evenly_spaced(passage, SAMPLED_CHARACTERS)).lower()
        marks = [mark for mark in marks if mark.isalpha()] or "".join(marks.split())
        return sum(mark in self._alphabet for mark in marks) <= FOREIGN_SHARE * len(marks)

    @cached_property
    def _alphabet(self) -> set[str]:
        codes = np.flatnonzero(np.bincount(np.concatenate([view.vocabulary.codes for view in self.views])))
        return set("".join(map(chr, codes)).lower())

    def _best(self, columns: Array, weights: Array, k: int) -> list[NgramWeight]:
        """An n-gram that two views have counts once, with both its weights."""
        ends = np.cumsum([len(view.vocabulary) for view in self.views])
        summed: dict[tuple[str, str], float] = defaultdict(float)
        for at in np.argsort(-weights)[: 4 * k]:
            view = int(np.searchsorted(ends, columns[at], "right"))
            if weights[at] > 0:
                summed[self.views[view].vocabulary.gram(columns[at] - ends[view])] += float(weights[at])
        return [
            NgramWeight(*gram, summed[gram]) for gram in sorted(summed, key=lambda gram: -summed[gram])[:k]
        ]
