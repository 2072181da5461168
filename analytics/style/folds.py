"""Folds that keep together what would leak: one author's texts, the parts of one work, and near copies."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy.sparse import coo_matrix, csr_matrix

from .counting import Grams, sampled_keys

FOLDS = 5
# Two texts are near copies if this share of the shorter one's runs of five words is in the other. On C50's
# training half that joins nearly every pair above the cosine of 0.8 at which rewrites of one story lie.
RUN, OVERLAP = 5, 0.2
LEAST_RUNS = 8  # shared ones; fewer are a stock phrase
MOST_SHARERS = 20  # a run that more texts have is boilerplate
COMPARED_CHARACTERS = 20_000  # of each text
ALL_RUNS_CHARACTERS = 50_000_000  # of a larger corpus, a sample of the runs is compared


def indices(mask: np.ndarray) -> list[int]:
    return np.flatnonzero(mask).tolist()


def label_encode(values: Iterable[Hashable]) -> np.ndarray:
    """Equal values get equal numbers, in the order in which they first come."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], int)


def merge_near_duplicates(groups: np.ndarray, texts: Sequence[str], truth: np.ndarray) -> np.ndarray:
    """`groups`, joined wherever two texts of one label are the same or nearly so."""
    from scipy.sparse.csgraph import connected_components  # slow to import, and not needed to predict

    one_in = 1 + sum(min(len(text), COMPARED_CHARACTERS) for text in texts) // ALL_RUNS_CHARACTERS
    keys, owners = sampled_keys(
        (text[:COMPARED_CHARACTERS] for text in texts), Grams("words", (RUN,)), one_in
    )
    distinct, columns = np.unique(keys, return_inverse=True)
    runs = csr_matrix((np.ones(len(keys), np.float32), (owners, columns)), (len(texts), len(distinct)))
    sizes, sharers = np.diff(runs.indptr), np.bincount(runs.indices, minlength=len(distinct))
    runs = runs[:, np.flatnonzero((sharers > 1) & (sharers <= MOST_SHARERS))].sign()
    shared = (runs @ runs.T).tocoo()
    near = shared.data >= np.maximum(OVERLAP * np.minimum(sizes[shared.row], sizes[shared.col]), LEAST_RUNS)
    near &= truth[shared.row] == truth[shared.col]
    same = label_encode(zip(truth, (hash(" ".join(text.split())) for text in texts), strict=True))
    first = np.unique(same, return_index=True)[1][same]
    ones, others = np.r_[groups[shared.row[near]], groups], np.r_[groups[shared.col[near]], groups[first]]
    links = coo_matrix((np.ones(len(ones)), (ones, others)), shape=(groups.max() + 1,) * 2)
    return label_encode(connected_components(links, directed=False)[1][groups].tolist())


def assign_folds(
    truth: np.ndarray, groups: np.ndarray, folds: int = FOLDS, seed: int | None = None
) -> np.ndarray:
    """A fold for each row. A group stays whole, and each label's groups are spread evenly.

    Without a `seed` neighbouring groups stay together too, as they tend to share a time and a subject.
    """
    _, first, members = np.unique(groups, return_index=True, return_inverse=True)
    order = np.argsort(first) if seed is None else np.random.default_rng(seed).permutation(len(first))
    assigned, start = np.zeros(len(first), int), 0
    for label in np.unique(truth):
        own = order[truth[first[order]] == label]
        assigned[own] = np.sort((start + np.arange(len(own))) % folds)
        start += len(own)
    return assigned[members]


def groups_per_label(truth: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return np.bincount(np.unique(np.column_stack([truth, groups]), axis=0)[:, 0])
