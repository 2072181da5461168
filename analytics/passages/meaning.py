"""The passages' vectors: making them, and finding the nearest."""

import numpy as np

from ...graph.spaces import Space
from ..text.encoder import EncoderModel

SHORTLIST = 1000  # so many rows are found by their vectors' signs alone, and then compared in full


def passage_space(encoder: EncoderModel) -> Space:
    return Space("Passage", "vector", encoder.name, encoder.dimensions)


def quantised(vectors: np.ndarray) -> np.ndarray:
    """The vectors as 8-bit integers, each scaled to the full range. This keeps directions but not lengths."""
    return np.rint(vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9))).astype(np.int8)


class PassageVectors:
    """`quantised` vectors by row. A row that has none yet is all zeros."""

    def __init__(self, vectors: np.ndarray) -> None:
        self._vectors = vectors
        self._lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32))
        self.known = self._lengths > 0
        self._centre = vectors.sum(axis=0, dtype=np.float32) / max(self.known.sum(), 1)
        self._signs = _packed(vectors > self._centre)

    def cosines(self, query: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The cosine of each row with the unit vector `query`, or 0 for a row without a vector."""
        return self._vectors[rows].astype(np.float32) @ query / np.maximum(self._lengths[rows], 1)

    def nearest(self, query: np.ndarray, wanted: np.ndarray, k: int) -> np.ndarray:
        """The `k` nearest of the `wanted` rows. The search is approximate if there are many."""
        wanted = wanted & self.known
        if np.count_nonzero(wanted) > SHORTLIST + k:
            distances = np.zeros(len(wanted), np.uint16)
            for column, own in zip(self._signs, _packed(query[None] > 0), strict=True):
                distances += np.bitwise_count(column ^ own)
            distances[~wanted] = len(query) + 1
            wanted = distances <= np.partition(distances, SHORTLIST + k)[SHORTLIST + k]
        found = np.flatnonzero(wanted)
        return found[np.argsort(-self.cosines(query, found), kind="stable")[:k]]


def _packed(bits: np.ndarray) -> np.ndarray:
    """Pack the bits of each row into 64-bit integers. Each row becomes a column of the result."""
    packed = np.packbits(bits, axis=1)
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64).T.copy()
