"""Questioning texts against known authors: who stands in the lineup, and what is said of each."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ..text.languages import language_of
from .lineup import Lineup, line_up
from .profiles import Profile, author_profiles, profile
from .results import ImpostorEvidence, QuestionedText, Verification
from .verifier import SHORTEST, prior_score, shipped_verifier

LEAST_RIVAL = 0.01  # the score of an impostor who is worth naming
TOO_SHORT = f"a text of under {SHORTEST} characters is too short to decide"
NO_IMPOSTORS = "the author and at least one impostor must have texts in this text's language"


class KnownAuthors:
    """`texts_by` reads an author's texts. `note` and `sample` go into each answer."""

    def __init__(
        self, names: Sequence[str], texts_by: Callable[[str], list[str]], note: str | None, sample: bool
    ) -> None:
        self._names, self._texts_by, self._note, self._sample = names, texts_by, note, sample
        self._profiles: dict[str, list[Profile]] = {}
        self._languages: dict[str, str | None] = {}
        self._holders: dict[int, set[str]] = defaultdict(set)  # the authors who have a text, by its digest
        self._lineup = lru_cache(maxsize=2)(self._line_up)
        for name in names:
            texts = texts_by(name)
            self._profiles[name] = author_profiles(texts, len(names))
            self._languages[name] = language_of("\n".join(texts))
            for text in texts:
                self._holders[_digest(text)].add(name)

    def verify(self, asked: QuestionedText, candidate: str | None, k: int) -> Iterator[Verification]:
        """For the candidate, or else the `k` likeliest authors.

        Only those who write in the text's language take part: beside the others, any two of them look alike.
        """
        language, digest = language_of(asked.text), _digest(asked.text)
        names = tuple(
            name for name in self._names if not language or self._languages[name] in (language, None)
        )
        short, lineup = len(asked.text.strip()) < SHORTEST, None
        if not short and len(names) > 1 and candidate in (None, *names):
            lineup = self._lineup(names, digest if digest in self._holders else None)
        if lineup is None:
            chance = prior_score(len(self._names))
            why = ImpostorEvidence(chance, len(self._names) - 1, {}, TOO_SHORT if short else NO_IMPOSTORS)
            for name in [candidate] if candidate else self._names[:k]:
                yield Verification(name, chance, "undecided", why, asked.key, asked.path, self._sample)
            return
        verifier, text = shipped_verifier(), profile(asked.text)
        scores, distances = verifier.scores(lineup.signs(text)), lineup.relative_distances(text)
        ranked: list[int] = (-scores).argsort(stable=True).tolist()
        for at in [names.index(candidate)] if candidate else ranked[:k]:
            rivals = {names[r]: float(scores[r]) for r in ranked[:4] if r != at and scores[r] >= LEAST_RIVAL}
            distance = None if np.isnan(distances[at]) else float(distances[at])
            why = ImpostorEvidence(prior_score(len(names)), len(names) - 1, rivals, self._note, distance)
            verdict = verifier.verdict(scores[at], len(names), text.size)
            yield Verification(
                names[at], float(scores[at]), verdict, why, asked.key, asked.path, self._sample
            )

    def _line_up(self, names: tuple[str, ...], without: int | None) -> Lineup | None:
        """Leave out the text whose digest is `without`, so that it is not compared with itself.

        It stays if its author has no other text.
        """
        profiles = dict(self._profiles)
        for name in self._holders[without] if without else ():
            if others := [text for text in self._texts_by(name) if _digest(text) != without]:
                profiles[name] = author_profiles(others, len(self._names))
        return line_up([profiles[name] for name in names])


def _digest(text: str) -> int:
    return hash(" ".join(text.split()))
