"""A user's options and words, checked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ...analytics.concepts.network import MASKS, METHODS
from ...analytics.text.languages import language_of
from ...graph.errors import InputError, LimitError
from ..arguments import as_list, checked_choice, checked_k, checked_text
from ..system import Load

MAX_WORDS = 200
WORD_LENGTH = 200
WORDS_OF_A_LANGUAGE = 8  # a shorter text is never refused for its language
SENSES_LENGTH = 20_000  # each word costs a pass of the encoder


@dataclass(frozen=True, slots=True)
class Options:
    kb: str
    method: str
    support: int | None
    k: int
    vocabulary: str | None
    language: str | None

    @property
    def mask(self) -> int:
        return MASKS[self.kb]


def checked_options(
    kb: str,
    method: str = "default",
    support: int | None = None,
    k: int = 1,
    vocabulary: str | None = None,
    language: str | None = None,
) -> Options:
    if support is not None and not 1 <= support <= MAX_WORDS:
        raise InputError(f"support must be between 1 and {MAX_WORDS}, not {support}.")
    if vocabulary is None and language is not None:
        raise InputError("A language picks the labels of a vocabulary. Name one with --vocabulary.")
    kb, method = checked_choice(kb, MASKS, "kb"), checked_choice(method, METHODS, "method")
    return Options(kb, method, support, checked_k(k), vocabulary, language)


def checked_columns(job: Load) -> Mapping[str, str]:
    if job.options.columns and job.source.kind != "conceptnet":
        raise InputError(f"{job.source.kind} files have no columns to name. Leave out --column.")
    return job.options.columns


def checked_short_text(text: str) -> str:
    text = checked_text(text)
    if len(text) > SENSES_LENGTH:
        raise LimitError(f"Senses are chosen for up to {SENSES_LENGTH:,} characters. Give the text in parts.")
    return text


def checked_english(text: str) -> str:
    """A few words, such as names, tell too little of a language to be refused."""
    if len(text.split()) >= WORDS_OF_A_LANGUAGE and (language := language_of(text)) not in (None, "en"):
        raise InputError(
            f"This text is not in English, but in {language}, and concepts are found only in English. "
            f"To tag it from labels in its own language, add --vocabulary and --language {language}."
        )
    return text


def checked_words(given: str | Iterable[str]) -> list[str]:
    """A single string is split at its commas. A name that has a comma must come among other words."""
    items = [checked_text(item, "word") for item in as_list(given) if item.strip()]
    if len(items) == 1:
        items = items[0].split(",")
    words = [word for item in items if any(map(str.isalnum, word := item.strip(" ,;\t\r\n")))]
    if words and words[-1].count(".") == 1:  # the full stop after a list, and not that of "U.S."
        words[-1] = words[-1].removesuffix(".")
    if not words:
        raise InputError("There are no words. Give a few, such as apple orange banana.")
    if len(words) > MAX_WORDS or max(map(len, words)) > WORD_LENGTH:
        raise LimitError(f"Give at most {MAX_WORDS} words, of up to {WORD_LENGTH} characters each.")
    return words
