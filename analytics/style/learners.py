"""The methods: which views each takes of the texts, and how it learns from them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .blending import Blend
from .counting import Grams
from .ridge import Ridge
from .scorers import Linear, Nearest, Scorer, Tree
from .settings import Settings
from .solvers import descend
from .views import STANDARDISED, Plan, Rows

# The default's views, sizes and penalties were chosen on C50's training half, on two thirds of the bloggers,
# on half of the scale data and on French and German playwrights.
PENALTY = 0.1  # for authors; twice that for standardised views
NOISY_PENALTY = 0.5  # for other labels, which a text shows less surely
MOST_WEIGHTS = 16_000_000  # labels times features, which bounds a model at 32 MB
STANDARDISED_LENGTH = 500  # characters; frequencies in a shorter passage are mostly chance
STANDARDISED_ROWS = 15_000  # with more rows the standardised views are left out, since they are dense
FEW_ROWS = 200  # with fewer, even an n-gram of a single passage is kept
GRIDS = {
    "svm": (0.1, 1.0, 10.0),
    "libsvm": (0.1, 1.0, 10.0),
    "multinomial-nb": (0.01, 0.1, 1.0),
    "complement-nb": (0.01, 0.1, 1.0),
    "tree": (10, 30, 100),
}
# Each classifier's parameter where there is no grid search.
FIXED = {"svm": 1.0, "multinomial-nb": 0.01, "complement-nb": 0.1, "tree": 100}
SVM_TOLERANCE = 0.05

Array = np.ndarray


def plans(settings: Settings, rows: int, length: float, labels: int) -> list[Plan]:
    """Choose the views for a corpus of `rows` passages, whose median length is `length`."""
    if settings.method == "paper":
        grams = Grams("typed" if settings.categories else "untyped", settings.sizes, settings.categories)
        return [Plan(grams, settings.weighting, least=settings.min_count)]
    if settings.method != "default":
        return [Plan(Grams("words", (1,)), "z" if settings.method == "delta" else "unit-z", settings.words)]
    room, least = min(200_000, MOST_WEIGHTS // labels * 2 // 3), 1 if rows < FEW_ROWS else 2
    characters = Grams("typed", (2, 3, 4))
    chosen = [
        Plan(Grams("tokens", (1, 2, 3)), "presence", room, least_texts=least),
        Plan(characters, "sublinear", room // 2, least_texts=least),
    ]
    if length >= STANDARDISED_LENGTH and rows <= STANDARDISED_ROWS:
        chosen += [Plan(characters, "root-z", 8000), Plan(Grams("tokens", (1, 2)), "root-z", 3000)]
    return chosen


class Learner(ABC):
    """Learns from the first `size` rows of each view, or from those that the mask `kept` marks."""

    def __init__(self, settings: Settings, plans: Sequence[Plan], views: Sequence[Rows], size: int) -> None:
        self.settings, self.plans, self.views, self.size = settings, plans, views, size

    def grid(self) -> Sequence[float]:
        """The values of its parameter that are worth a try."""
        return (0,)

    @abstractmethod
    def held_out(self, targets: Array, kept: Array, scored: Array, parameter: float) -> Array:
        """Fit to the `kept` rows and score the `scored` ones. The shape is (classifiers, rows, labels)."""

    @abstractmethod
    def final(self, targets: Array, parameter: float, blend: Blend) -> tuple[Scorer, float]:
        """The scorer for all rows, and the factor that makes logits of its scores."""


class Single(Learner):
    """One classifier, on one view."""

    @abstractmethod
    def fit(self, targets: Array, kept: Array, parameter: float) -> Scorer: ...

    def held_out(self, targets: Array, kept: Array, scored: Array, parameter: float) -> Array:
        return self.fit(targets, kept, parameter).scores([self.views[0][scored]])[None]

    def final(self, targets: Array, parameter: float, blend: Blend) -> tuple[Scorer, float]:
        return self.fit(targets, np.ones(self.size, bool), parameter), float(blend.weights[0])


class Blended(Learner):
    """The default: least squares on each view, summed with the weights that held-out texts give them."""

    @cached_property
    def ridges(self) -> list[Ridge]:
        even = self.settings.balance
        penalty = PENALTY if even else NOISY_PENALTY
        return [
            Ridge(rows, self.size, penalty * (2 if plan.weighting in STANDARDISED else 1), even)
            for plan, rows in zip(self.plans, self.views, strict=True)
        ]

    def held_out(self, targets: Array, kept: Array, scored: Array, parameter: float) -> Array:
        return np.array([ridge.held_out(targets, kept, scored) for ridge in self.ridges])

    def final(self, targets: Array, parameter: float, blend: Blend) -> tuple[Scorer, float]:
        fits = [ridge.fit(targets) for ridge in self.ridges]
        mixing = blend.mixing.astype(np.float32)
        weights = np.vstack([f.weights @ mixing * float(w) for f, w in zip(fits, blend.weights, strict=True)])
        return Linear(weights, blend.logits(np.array([fit.bias for fit in fits]))), 1.0


class Paper(Single):
    """A linear SVM, naive Bayes or a decision tree on one view."""

    def grid(self) -> Sequence[float]:
        chosen = self.settings.parameter
        return GRIDS[self.settings.classifier] if chosen is None else (chosen,)

    def fit(self, targets: Array, kept: Array, parameter: float) -> Scorer:
        rows, chosen, name = self.views[0], np.flatnonzero(kept), self.settings.classifier
        sizes = np.maximum(targets[chosen].sum(0), 1)
        weights = targets @ (sizes.mean() / sizes) if self.settings.balance else np.ones(self.size)
        if name == "svm":
            slack = 1 / (2 * parameter * weights[:, None])
            return Linear(*descend(rows, chosen, 2 * targets - 1, slack, True, SVM_TOLERANCE))
        fit = _tree if name == "tree" else _bayes
        return fit(name, rows[chosen], targets[chosen], weights[chosen], parameter)


class Delta(Single):
    """The label whose mean z-scores are nearest: by Burrows' distance, or by the cosine."""

    def fit(self, targets: Array, kept: Array, parameter: float) -> Scorer:
        members = targets[kept] / np.maximum(targets[kept].sum(0), 1)
        centroids = self.views[0][: self.size][kept].T @ members
        if self.settings.method == "delta":
            return Nearest(centroids)
        # The mean of all texts lies so near the label with most of them that its direction would be noise.
        middle = centroids[:, members.any(0)].mean(1)
        centroids = (centroids - middle[:, None]) * members.any(0)
        centroids /= np.maximum(np.linalg.norm(centroids, axis=0), 1e-12)
        return Linear(centroids, -middle @ centroids)


LEARNERS: dict[str, type[Learner]] = {
    "default": Blended,
    "paper": Paper,
    "delta": Delta,
    "cosine-delta": Delta,
}


def _bayes(name: str, rows: Rows, targets: Array, weights: Array, alpha: float) -> Linear:
    from sklearn.naive_bayes import ComplementNB, MultinomialNB

    bayes = (MultinomialNB if name == "multinomial-nb" else ComplementNB)(alpha=alpha)
    with np.errstate(divide="ignore"):  # a fold may lack a label
        bayes.partial_fit(rows, targets.argmax(1), np.arange(targets.shape[1]), weights)
    prior = np.maximum(bayes.class_log_prior_, -30) * (name == "multinomial-nb")
    logs = bayes.feature_log_prob_.T
    return Linear((logs - logs.mean(1, keepdims=True)).astype(np.float32), prior)


def _tree(_: str, rows: Rows, targets: Array, weights: Array, depth: float) -> Tree:
    from sklearn.tree import DecisionTreeClassifier

    fitted = DecisionTreeClassifier(max_depth=int(depth), random_state=0).fit(
        rows, targets.argmax(1), weights
    )
    tree = fitted.tree_
    sizes, counts = tree.weighted_n_node_samples, np.full((tree.node_count, targets.shape[1]), 0.5)
    counts[:, fitted.classes_] += tree.value[:, 0] * sizes[:, None]
    shares = np.log(counts / counts.sum(1, keepdims=True))
    links = tree.children_left, tree.children_right
    return Tree(tree.feature, tree.threshold, *links, shares, sizes, np.array(rows.shape[1]))
