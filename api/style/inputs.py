"""A user's names, options and files, checked and turned into typed values."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from ...analytics.style import settings as known
from ...analytics.style.categories import chosen_categories
from ...analytics.style.results import QuestionedText
from ...analytics.style.settings import Settings, paper_preprocessing
from ...graph.errors import InputError
from ..arguments import checked_choice, checked_text

PAPER_OPTIONS = ("classifier", "n", "categories", "min_count", "weighting", "parameter")
MOST_WORDS = 10_000
NAME_LENGTH = 100
LONGEST_TEXT = 5_000_000  # characters; War and Peace has 3.2 million

Paths = str | Path | Iterable[str | Path]


class Options(TypedDict, total=False):
    """None is as good as leaving one out. One of the paper's options implies the paper's method."""

    method: str | None
    preprocess: str | None
    balance: bool | None
    folds: str | None
    classifier: str | None
    n: int | str | None
    categories: str | Sequence[str] | None
    min_count: int | None
    weighting: str | None
    parameter: float | None
    words: int | None


def checked_settings(options: Options, by_author: bool, origin: str | None) -> Settings:
    """Authors are balanced by default: who wrote most is no likelier to have written another text."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if unknown := given.keys() - Options.__annotations__.keys():
        raise InputError(
            f"There is no option {min(unknown)}. Choose from: {', '.join(Options.__annotations__)}."
        )
    paper_options = [name for name in PAPER_OPTIONS if name in given]
    method = checked_choice(
        given.get("method", "paper" if paper_options else "default"), known.METHODS, "method"
    )
    if paper_options and method != "paper":
        option = paper_options[0].replace("_", "-")
        raise InputError(f"--{option} is for --method paper. Leave out one of the two.")
    if "words" in given and "delta" not in method:
        raise InputError("--words is for Delta. Add --method delta or --method cosine-delta.")
    usual = Settings()
    folds = checked_choice(given.get("folds", "grouped"), ("grouped", "random"), "kind of folds")
    preprocess = given.get("preprocess", paper_preprocessing(origin) if method == "paper" else "plain")
    classifier = checked_choice(given.get("classifier", usual.classifier), known.CLASSIFIERS, "classifier")
    categories = given.get("categories", "all")
    return Settings(
        method=method,
        preprocess=checked_choice(preprocess, known.PREPROCESSINGS, "preprocessing"),
        balance=given.get("balance", by_author),
        grouped=folds == "grouped",
        classifier=classifier,
        sizes=_sizes(str(given.get("n", usual.sizes[0]))),
        categories=() if str(categories).strip().lower() == "untyped" else chosen_categories(categories),
        min_count=within(given.get("min_count", usual.min_count), 1, 10**9, "--min-count"),
        weighting=checked_choice(
            given.get("weighting", usual.weighting).replace("-", ""), known.WEIGHTINGS, "weighting"
        ),
        parameter=within(given["parameter"], 1 if classifier == "tree" else 1e-6, 1e6, "--parameter")
        if "parameter" in given
        else None,
        words=within(given.get("words", usual.words), 2, MOST_WORDS, "--words"),
    )


def command_arguments(options: Mapping[str, Any]) -> list[str]:
    """The options as `style train` spells them."""
    arguments = []
    for name, value in options.items():
        if name == "balance" and value is not None:
            arguments.append("--balance" if value else "--no-balance")
        elif value is not None:
            spelt = value if isinstance(value, str) or name != "categories" else "+".join(value)
            arguments += [f"--{name.replace('_', '-')}", str(spelt)]
    return arguments


def checked_name(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= NAME_LENGTH or "#" in name or not name.isprintable():
        raise InputError(f"A model's name has 1 to {NAME_LENGTH} characters, and no # in it. Change it.")
    return name


def whole_text(text: str, what: str = "text") -> str:
    """Up to a whole novel. As from a file, Project Gutenberg's header and licence are cut."""
    from ...loaders.gutenberg import without_boilerplate

    return without_boilerplate(checked_text(text, what, LONGEST_TEXT))


def questioned_texts(
    text: str | None, paths: Paths, columns: Mapping[str, str] | None, encoding: str
) -> Iterator[QuestionedText]:
    paths = [paths] if isinstance(paths, str | Path) else list(paths)
    if (text is None) == (not paths):
        raise InputError("Give either the files to read, or the words themselves with --text.")
    if text is not None:
        yield QuestionedText(whole_text(text))
        return
    from ...loaders.files import naming_every_misfit
    from ...loaders.style.sources import read_questioned

    with naming_every_misfit(paths, encoding):
        for path in paths:
            where = None
            for where, key, own in read_questioned(path, columns, encoding):
                yield QuestionedText(own, key, where)
            if where is None:
                raise InputError(f"{path} holds no text. Give a .txt file, a table or a folder of them.")


def within(value: Any, least: float, most: float, what: str) -> Any:
    if not least <= value <= most:
        raise InputError(f"{what} must be between {least:,} and {most:,}, not {value!s:.30}.")
    return value


def _sizes(text: str) -> tuple[int, ...]:
    ends = re.fullmatch(r"([2-5])(?: ?[-–] ?([2-5]))?", text.strip())
    if not ends or (ends[2] or ends[1]) < ends[1]:
        raise InputError(f"--n takes a length from 2 to 5, or a range such as 2-4, not {text[:20]!r}.")
    return tuple(range(int(ends[1]), int(ends[2] or ends[1]) + 1))
