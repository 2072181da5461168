"""How alike texts are written: a vector for each, and a tree of them."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_matrix
from scipy.spatial.distance import pdist

from ...graph.errors import InputError
from ...graph.spaces import Space
from .categories import chosen_categories
from .cleaning import plain
from .counting import Grams, count
from .views import Plan, dense, views_of

STYLE_SPACE = Space("Work", "style", "hashed affix+punct 3-grams", 512)
_GRAMS = Grams(
    "typed", (3,), chosen_categories("affix+punct")
)  # the categories that say least of the subject


def style_vectors(texts: Iterable[str]) -> np.ndarray:
    """Roots of n-gram frequencies, hashed with signs. No corpus has a say, so any two vectors compare."""
    counts, vocabulary = count(map(plain, texts), _GRAMS)
    places = (vocabulary.keys >> np.uint64(32)) % np.uint64(STYLE_SPACE.dimensions)
    signs = (vocabulary.keys & np.uint64(2)).astype(np.float32) - 1
    shape = (len(vocabulary), STYLE_SPACE.dimensions)
    vectors = (
        counts.power(0.5) @ csr_matrix((signs, places.astype(int), np.arange(shape[0] + 1)), shape)
    ).toarray()
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)


def tree_of(texts: Iterable[str], method: str, words: int) -> np.ndarray:
    """SciPy's linkage matrix for Ward's method, over Burrows' or cosine Delta."""
    fitted = views_of([Plan(Grams("words", (1,)), "z", words)], [plain(text) for text in texts])
    if not fitted:
        raise InputError("These texts have no words to compare. Choose another corpus.")
    rows = dense(fitted[0][1])
    distances = (
        pdist(rows, "cityblock") / max(rows.shape[1], 1) if method == "delta" else pdist(rows, "cosine")
    )
    return linkage(np.nan_to_num(distances, nan=1.0), "ward")


def forks(tree: np.ndarray, leaves: Sequence[str]) -> list[tuple[str, str, str, float, int]]:
    names = [*leaves, *(f"#{number + 1}" for number in range(len(tree)))]
    return [
        (name, names[int(left)], names[int(right)], float(distance), int(size))
        for name, (left, right, distance, size) in zip(names[len(leaves) :], tree, strict=True)
    ]
