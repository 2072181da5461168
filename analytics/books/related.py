"""Works by the same author, of the same series, or the same work again."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from ...graph.names import author_id, bare_title, lookup_form
from ...graph.records.books import EnrichedWork, WorkMetadata
from .arrays import RowColumnMatrix, from_named_rows, used_columns
from .words import names_in

# If one of two works has no author, they count as one series when they share this many of their main names.
# Only rare names count. Among such pairs whose authors are both known, seven in ten have the same author.
SHARED_CAST = 3
CAST = 12  # how many of its most frequent rare names are kept for each work
RARE_NAME = 0.01  # a name is rare if at most this share of all works has it
TITLE, ISBN, TEXT = 1, 2, 3  # what two copies of a work may share


class RelatedWorks:
    def __init__(self, works: Sequence[WorkMetadata], matrices: Mapping[str, sparse.csr_array]) -> None:
        self._authors, self._series, self._cast = (
            RowColumnMatrix(used_columns(matrices[name])[0]) for name in ("authors", "series", "cast")
        )
        self.editions = _editions(works, matrices["copies"])  # the same number for each copy of one work
        self._names = matrices["cast"]
        self._anonymous = np.diff(self._authors.by_row.indptr) == 0

    def main_names(self, row: int) -> list[int]:
        """The hashes of the rare names that a work uses most."""
        return sorted(self._names.indices[slice(*self._names.indptr[row : row + 2])].tolist())

    def same_author(self, rows: Collection[int]) -> np.ndarray:
        return self._authors.overlaps(rows) > 0

    def same_series(self, rows: Collection[int]) -> np.ndarray:
        same = self._series.overlaps(rows) > 0
        for row in rows:
            cast = self._cast.overlaps([row]) >= SHARED_CAST
            same |= cast & (self._anonymous | self._anonymous[row])
        return same

    def same_work(self, rows: Collection[int]) -> np.ndarray:
        wanted = np.zeros(len(self.editions), bool)
        wanted[self.editions[list(rows)]] = True
        return wanted[self.editions]


def author_matrix(works: Sequence[EnrichedWork]) -> sparse.csr_array:
    return from_named_rows(dict.fromkeys(map(author_id, work.plot.authors), 1) for work in works)


def related_matrices(works: Sequence[EnrichedWork], common: Collection[str]) -> dict[str, sparse.csr_array]:
    """Series and copies are kept apart by kind, since the film of a book is a fair answer to it."""
    series, casts, copies = [], [], []
    for work in works:
        kind, plot = work.kind, work.plot
        series.append({f"{kind} {lookup_form(plot.series)}": 1} if plot.series else {})
        cast = [name for name, _ in names_in(plot.text).most_common() if name not in common][:CAST]
        casts.append({f"{kind} {name}": 1 for name in cast})
        shared = [(TITLE, bare_title(plot.title)), *((ISBN, isbn) for isbn in plot.isbns)]
        shared += [(TEXT, plot.text)] if len(plot.text) > 100 else []
        copies.append({f"{kind} {by} {value}": by for by, value in shared})
    named = {"series": series, "cast": casts, "copies": copies}
    return {"authors": author_matrix(works)} | {name: from_named_rows(rows) for name, rows in named.items()}


def common_names(texts: Sequence[str]) -> list[str]:
    """The names that too many works have for them to tell a series."""
    works = Counter(name for text in texts for name in names_in(text))
    return [name for name, count in works.items() if count > max(5, RARE_NAME * len(texts))]


def person(name: str) -> tuple[str, str]:
    """A first initial and a surname, which "J. R. R. Tolkien" and "John Tolkien" share."""
    words = [word for word in lookup_form(name).split() if word not in ("jr", "sr", "ii", "iii")] or [name]
    return words[0][:1], words[-1]


def _editions(works: Sequence[WorkMetadata], copies: sparse.csr_array) -> np.ndarray:
    def one_work(by: float, a: WorkMetadata, b: WorkMetadata) -> bool:
        people = [{person(name) for name in work.authors} for work in (a, b)]
        if all(people) and by == TITLE:  # a director's remake is another film
            return bool(people[0] & people[1]) and (a.kind == "books" or a.year == b.year)
        return by == ISBN or a.corpus != b.corpus

    holders = used_columns(copies)[0].tocsc()
    shared = holders[:, np.diff(holders.indptr) > 1]
    pairs = [
        (shared.indices[at], other)
        for start, end in pairwise(shared.indptr.tolist())
        for at in range(start, end)
        for other in shared.indices[max(start, at - 50) : at]
        if one_work(shared.data[at], works[shared.indices[at]], works[other])
    ]
    if not pairs:  # the usual case, which then needs no slow import
        return np.arange(len(works))
    from scipy.sparse.csgraph import connected_components

    ends = tuple(np.array(pairs, int).reshape(-1, 2).T)
    links = sparse.coo_array((np.ones(len(pairs)), ends), shape=(len(works), len(works)))
    return connected_components(links, directed=False)[1]
