"""Small matrix tools that the book scorers share."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse

from ...graph.derived import Arrays

HASH_BYTES = 7
PARTS = ("data", "indices", "indptr", "shape")


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A row of zeros stays zero."""
    return (vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)).astype(np.float32)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(lengths, 1e-9)) @ matrix, dtype=np.float32)


def from_rows(rows: Sequence[Mapping[int, float]], width: int) -> sparse.csr_array:
    """A sparse matrix from each row's values by column."""
    index = np.int32 if width < 2**31 else np.int64
    ends = np.cumsum([0, *map(len, rows)], dtype=index)
    columns = np.fromiter((column for row in rows for column in row), index)
    values = np.fromiter((value for row in rows for value in row.values()), np.float32)
    return sparse.csr_array((values, columns, ends), shape=(len(rows), max(width, 1)))


def hashed_column(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=HASH_BYTES).digest())


def from_named_rows(rows: Iterable[Mapping[str, float]]) -> sparse.csr_array:
    """A column's number is the hash of its name, so that matrices which were made apart can be stacked."""
    hashed = [{hashed_column(name): value for name, value in row.items()} for row in rows]
    return from_rows(hashed, 256**HASH_BYTES)


def used_columns(matrix: sparse.csr_array) -> tuple[sparse.csr_array, np.ndarray]:
    """The matrix without its empty columns, and the former numbers of those that are left."""
    used, columns = np.unique(matrix.indices, return_inverse=True)
    shape = (len(matrix.indptr) - 1, max(len(used), 1))
    return sparse.csr_array((matrix.data, columns, matrix.indptr), shape=shape), used


def pack_matrix(name: str, matrix: sparse.csr_array) -> Arrays:
    return {f"{name}.{part}": np.asarray(getattr(matrix, part)) for part in PARTS}


def unpack_matrix(name: str, arrays: Arrays) -> sparse.csr_array:
    *parts, shape = (arrays[f"{name}.{part}"] for part in PARTS)
    return sparse.csr_array(tuple(parts), shape=tuple(shape))


def best_rows(scores: np.ndarray, k: int) -> np.ndarray:
    """The rows of the `k` highest finite scores, best first. Ties go by row, so that answers repeat."""
    least = np.partition(scores, -k)[-k] if k < len(scores) else -np.inf
    rows = np.flatnonzero((scores >= least) & np.isfinite(scores))
    return rows[np.argsort(-scores[rows], kind="stable")][:k]


class RowColumnMatrix:
    """A sparse matrix that is as quick to read by row as by column."""

    def __init__(self, matrix: sparse.csr_array) -> None:
        self.by_row = matrix
        self._by_column = matrix.tocsc()
        self.width = len(self._by_column.indptr) - 1

    def row(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        """Its columns, and their values."""
        part = slice(*self.by_row.indptr[row : row + 2])
        return self.by_row.indices[part], self.by_row.data[part]

    def mix(self, weights: Mapping[int, float]) -> np.ndarray:
        """The weighted sum of some rows."""
        total = np.zeros(self.width, np.float32)
        for row, weight in weights.items():
            columns, values = self.row(row)
            total[columns] += weight * values
        return total

    def shared(self, vector: np.ndarray, row: int, least: float = 0, most: int = 6) -> list[int]:
        """The columns that add most to a row's product with `vector`."""
        columns, values = self.row(row)
        gains = values * vector[columns]
        return [int(columns[at]) for at in np.argsort(-gains, kind="stable")[:most] if gains[at] > least]

    def dot(self, vector: np.ndarray) -> np.ndarray:
        """The product with a vector that is mostly zeros."""
        columns = np.flatnonzero(vector != 0)
        return self._by_column[:, columns] @ vector[columns]

    def overlaps(self, rows: Iterable[int]) -> np.ndarray:
        """For each row, in how many of the columns of `rows` it has a value."""
        starts, holders = self._by_column.indptr, self._by_column.indices
        columns = {column for row in rows for column in self.row(row)[0].tolist()}
        found = [holders[starts[column] : starts[column + 1]] for column in columns]
        return np.bincount(np.concatenate([holders[:0], *found]), minlength=len(self.by_row.indptr) - 1)
