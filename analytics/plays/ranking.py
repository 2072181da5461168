"""Ranks a work's candidates, each with its reasons and the lines behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from ...graph.records.plays import Character, Play, character_id
from .corrections import Corrections
from .model import LOVES_THRESHOLD, Features, Ranker, directed_pairs
from .results import Candidate, Line, Method, Reason, RelationType, Why

REASONS = 4
OBJECTIONS = 2
_LEAST_CONTRIBUTION = 0.02


class Evidence(Protocol):
    """What a work says of each pair of its `cast`, by the names of the features."""

    @property
    def cast(self) -> Sequence[Character]: ...

    @property
    def features(self) -> Features: ...

    def wording(self, name: str, a: int, b: int) -> str: ...

    def is_quotable(self, name: str) -> bool: ...

    def lines(self, name: str, a: int, b: int) -> list[Line]: ...


@dataclass(frozen=True)
class Ranking:
    """One ranker's view of one work. Only scores that are `calibrated` can support a candidate."""

    id: str
    play: Play
    evidence: Evidence
    relation: RelationType
    method: Method
    ranker: Ranker
    scores: np.ndarray
    calibrated: bool
    corrections: Corrections
    notes: list[str]
    flags: Mapping[str, Any]

    def candidates(self, a: int, k: int | None = None) -> list[Candidate]:
        """The candidates that corrections add, and then the other speakers that none denies, best first."""
        cast = self.evidence.cast
        added = self._curated(cast[a].key)
        order = [b for b in np.argsort(-self.scores[a], kind="stable").tolist() if b != a]
        names = list(self.ranker.weights)
        values = np.column_stack([self.evidence.features[name][a, order] for name in names])
        # A sole candidate has no average to be compared with, so its raw feature values are used.
        excess = values - values.mean(axis=0) if len(order) > 1 else values
        offered = [(row, b) for row, b in enumerate(order) if (cast[a].key, cast[b].key) not in self._settled]
        ranked = [
            self._candidate(a, b, rank, dict(zip(names, values[row].tolist(), strict=True)), excess[row])
            for rank, (row, b) in enumerate(offered[:k], len(added) + 1)
        ]
        return [*added, *ranked][:k]

    def best_of_each(self) -> list[Candidate]:
        """Each speaker's best candidate, or all that corrections have added, the surest first."""
        added = [each for character in self.play.characters for each in self._curated(character.key)]
        answered = {each.character_key for each in added}
        speakers = [a for a, speaker in enumerate(self.evidence.cast) if speaker.key not in answered]
        return added + sorted(
            (each for a in speakers for each in self.candidates(a, 1)), key=lambda c: -c.score
        )

    def _curated(self, key: str) -> list[Candidate]:
        names = {character.key: character.name for character in self.play.characters}
        added = [(b, note) for (a, b), note in self._added.items() if a == key and b in names]
        return [
            Candidate(
                character=names[key],
                character_key=key,
                relation=self.relation,
                rank=rank,
                id=character_id(self.id, b),
                key=b,
                name=names[b],
                score=1.0,
                supported=True,
                given=(key, b) in self._given,
                why=Why("curated", [Reason("curated", note or "a correction says so", 0.0, [])], [], {}, []),
                curated=True,
                note=note,
                **self.flags,
            )
            for rank, (b, note) in enumerate(added, 1)
        ]

    @cached_property
    def _added(self) -> dict[tuple[str, str], str | None]:
        return self.corrections.notes(self.relation)

    @cached_property
    def _settled(self) -> set[tuple[str, str]]:
        """The pairs on which a correction has decided."""
        return {*self._added, *(self.corrections.denied if self.relation == "lover" else ())}

    def _candidate(
        self, a: int, b: int, rank: int, values: dict[str, float], excess: np.ndarray
    ) -> Candidate:
        # A feature's wording is true only of a candidate who has more of it than the others.
        effects = sorted(
            (
                (float(weight * more), name)
                for (name, weight), more in zip(self.ranker.weights.items(), excess, strict=True)
                if more > 0
            ),
            reverse=True,
        )
        favouring = [effect for effect in effects if effect[0] > _LEAST_CONTRIBUTION]
        repeated = [effect for effect in favouring if effect[1].startswith("gender")][1:]
        chosen = [effect for effect in favouring if effect not in repeated][:REASONS]
        # The best line to quote is one of love, if there is any; else any line.
        quotable = [effect for effect in favouring if self.evidence.is_quotable(effect[1])]
        chosen += [e for e in sorted(quotable, key=lambda e: "love" not in e[1])[:1] if e not in chosen]
        opposing = [effect for effect in reversed(effects) if effect[0] < -_LEAST_CONTRIBUTION][:OBJECTIONS]
        why = Why(
            method=self.method,
            reasons=[self._reason(name, effect, a, b) for effect, name in chosen],
            against=[self._reason(name, effect, a, b) for effect, name in opposing],
            features={name: round(value, 3) + 0.0 for name, value in values.items()},
            notes=self.notes,
        )
        asked, other = self.evidence.cast[a], self.evidence.cast[b]
        score = float(self.scores[a, b])
        return Candidate(
            character=asked.name,
            character_key=asked.key,
            relation=self.relation,
            rank=rank,
            id=character_id(self.id, other.key),
            key=other.key,
            name=other.name,
            score=score,
            supported=self.calibrated and score >= LOVES_THRESHOLD,
            given=(asked.key, other.key) in self._given,
            why=why,
            **self.flags,
        )

    def _reason(self, name: str, effect: float, a: int, b: int) -> Reason:
        return Reason(
            name, self.evidence.wording(name, a, b), round(effect, 3), self.evidence.lines(name, a, b)
        )

    @cached_property
    def _given(self) -> set[tuple[str, str]]:
        return {pair for relation in self.play.relations for pair in directed_pairs(relation, self.relation)}
