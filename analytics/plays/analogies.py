"""The paper's four vector features: two speakers' similarity, and their analogy to a known couple."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from .features import scale_by_query
from .vectors import SPEAKER_DIMENSION, WORD_DIMENSION, CastVectors

_TINY = 1e-9


@dataclass(frozen=True, slots=True)
class Couple:
    """A known pair in one play, with the displacement from the first's vectors to the second's."""

    play: str
    names: str
    speaker: np.ndarray
    word: np.ndarray


def couple_of(play: str, names: str, vectors: CastVectors, a: int, b: int) -> Couple:
    return Couple(play, names, vectors.speaker[b] - vectors.speaker[a], vectors.word[b] - vectors.word[a])


class Couples:
    """The known couples of one space."""

    def __init__(self, couples: Iterable[Couple] = ()) -> None:
        self.all = list(couples)
        self._plays = np.array([couple.play for couple in self.all], dtype=object)
        self.speaker = _directions([couple.speaker for couple in self.all], SPEAKER_DIMENSION)
        self.word = _directions([couple.word for couple in self.all], WORD_DIMENSION)

    def outside(self, play: str) -> np.ndarray:
        """The positions of other plays' couples. A play's own would give its answers away."""
        return np.flatnonzero(self._plays != play)


def _directions(displacements: Sequence[np.ndarray], dimension: int) -> np.ndarray:
    rows = np.array(displacements, np.float32).reshape(-1, dimension)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + _TINY)


def displacement_cosines(vectors: np.ndarray, a: int, directions: np.ndarray) -> np.ndarray:
    """The cosine of each speaker's displacement from speaker `a` (rows) with each direction (columns)."""
    displacements = vectors - vectors[a]
    return displacements @ directions.T / (np.linalg.norm(displacements, axis=1, keepdims=True) + _TINY)


def _best_analogy(vectors: np.ndarray, directions: np.ndarray) -> np.ndarray:
    along = vectors @ directions.T
    lengths = np.sqrt(np.maximum(2 - 2 * vectors @ vectors.T, _TINY))
    return np.array([(along - row).max(axis=1) for row in along]) / lengths


def vector_features(play: str, vectors: CastVectors, couples: Couples) -> dict[str, np.ndarray]:
    """Word similarity, and the other three if another play has a known couple."""
    features = {"word_similarity": vectors.word @ vectors.word.T}
    if len(others := couples.outside(play)):
        features["speaker_similarity"] = vectors.speaker @ vectors.speaker.T
        features["analogous_lovers"] = _best_analogy(vectors.speaker, couples.speaker[others])
        features["word_analogy"] = _best_analogy(vectors.word, couples.word[others])
    return {name: scale_by_query(values) for name, values in features.items()}


def nearest_couple(feature: str, play: str, vectors: CastVectors, couples: Couples, a: int, b: int) -> Couple:
    """The couple that gave an analogy feature its value."""
    others = couples.outside(play)
    own, known = (
        (vectors.word, couples.word) if feature == "word_analogy" else (vectors.speaker, couples.speaker)
    )
    return couples.all[others[np.argmax(known[others] @ (own[b] - own[a]))]]
