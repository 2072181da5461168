"""How a model is to be trained."""

from dataclasses import dataclass

from .categories import CATEGORIES, category_names
from .cleaning import CLEANINGS

METHODS = ("default", "paper", "delta", "cosine-delta")
CLASSIFIERS = ("svm", "multinomial-nb", "complement-nb", "tree", "libsvm")
WEIGHTINGS = ("tfidf", "counts")
PREPROCESSINGS = tuple(CLEANINGS)
SIZES = (2, 3, 4, 5)
MOST_LABELS = 500  # a model holds a weight for each label and feature


@dataclass(frozen=True, slots=True)
class Settings:
    """The options of training.

    `balance` takes all labels as equally likely, however much text each has. `grouped` keeps related texts in
    one fold. `words` is how many of the commonest words Delta uses.

    The fields from `classifier` to `parameter` belong to the paper's method. Empty `categories` mean untyped
    n-grams, and a `parameter` (C, alpha or depth) of None means a grid search.
    """

    method: str = "default"
    preprocess: str = "plain"
    balance: bool = True
    grouped: bool = True
    classifier: str = "svm"
    sizes: tuple[int, ...] = (4,)
    categories: tuple[str, ...] = CATEGORIES
    min_count: int = 5
    weighting: str = "tfidf"
    parameter: float | None = None
    words: int = 500

    def __str__(self) -> str:
        if self.method != "paper":
            return self.method if self.method == "default" else f"{self.method}, {self.words} words"
        sizes = "-".join(map(str, sorted({self.sizes[0], self.sizes[-1]})))
        kind = "typed" if self.categories else "untyped"
        some = f" ({category_names(self.categories)})" if 0 < len(self.categories) < len(CATEGORIES) else ""
        fixed = "" if self.parameter is None else f", parameter {self.parameter:g}"
        return f"paper: {self.classifier}, {kind} {sizes}-grams{some}, {self.weighting}{fixed}"


def paper_preprocessing(origin: str | None) -> str:
    """What the paper does to a corpus of that layout."""
    return {"reuters": "news", "pan": "html"}.get(origin or "", "web")
