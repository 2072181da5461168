"""How alike texts are written: a vector for each, and a tree of them."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_matrix

from ...graph.errors import InputError
from .categories import chosen_categories
from .cleaning import plain
from .counting import Grams, count
from .stored import STYLE_SPACE
from .views import Plan, dense, fit_views, unit_rows

# The categories that say least of the subject.
_GRAMS = Grams("typed", (3,), chosen_categories("affix+punct"))


def style_vectors(texts: Iterable[str]) -> list[np.ndarray]:
    """Unit vectors of the square roots of n-gram counts, by signed feature hashing.

    Nothing is fitted to a corpus, so any two vectors can be compared.
    """
    counts, vocabulary = count(map(plain, texts), _GRAMS)
    places = (vocabulary.keys >> np.uint64(32)) % np.uint64(STYLE_SPACE.dimensions)
    signs = (vocabulary.keys & np.uint64(2)).astype(np.float32) - 1
    shape = (len(vocabulary), STYLE_SPACE.dimensions)
    hashing = csr_matrix((signs, places.astype(int), np.arange(shape[0] + 1)), shape)
    return list(unit_rows((counts.power(0.5) @ hashing).toarray()))


def ward_linkage(texts: Iterable[str], method: str, words: int) -> np.ndarray:
    """SciPy's linkage matrix for Ward's method, over Burrows' or cosine Delta."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    fitted = fit_views([Plan(Grams("words", (1,)), "z", words)], [plain(text) for text in texts])
    if not fitted:
        raise InputError("These texts have no words to compare. Choose another corpus.")
    rows = dense(fitted[0][1])
    distances = (
        pdist(rows, "cityblock") / max(rows.shape[1], 1) if method == "delta" else pdist(rows, "cosine")
    )
    return linkage(np.nan_to_num(distances, nan=1.0), "ward")
