"""What is known of English words and names."""

import tomllib
from functools import cache
from pathlib import Path

NAME_GENDERS = Path(__file__).parent / "data" / "given_names.tsv"
_LISTS = tomllib.loads((Path(__file__).parent / "data" / "english.toml").read_text("utf-8"))


def _words(name: str, table: str = "words") -> frozenset[str]:
    return frozenset(_LISTS[table][name].split())


# Throughout this package a gender is a number: 1 for a woman, -1 for a man, and 0 where it is not known.
TITLES = {
    title: gender
    for name, gender in (("female", 1), ("male", -1), ("either", 0))
    for title in _words(name, "titles")
}
STANDARD_TITLE = {title: line.split()[0] for line in _LISTS["titles"]["same"] for title in line.split()}
ABBREVIATED = _words("abbreviated", "titles")
BEFORE_GIVEN_NAME = _words("before_given_name", "titles")
MARRIED = _words("married", "titles")
PARTICLES = _words("particles")
SPEECH_VERBS = _words("speech_verbs")
GENDERED_NOUNS: dict[str, int] = dict.fromkeys(_words("woman"), 1) | dict.fromkeys(_words("man"), -1)
PRONOUNS: dict[str, int] = {
    "she": 1,
    "her": 1,
    "herself": 1,
    "hers": 1,
    "he": -1,
    "him": -1,
    "his": -1,
    "himself": -1,
}
FIRST_PERSON = frozenset(("i", "me", "my", "myself"))
BEFORE_ADDRESS = _words("before_address")
INDEFINITE, INVOKED = _words("indefinite"), _words("invoked")
LOVE, MARRIAGE, KIN = map(_words, ("love", "marriage", "kin"))


@cache
def name_genders() -> dict[str, int]:
    """The usual gender of some given names. tools/name_genders.py lists them."""
    rows = (line.split("\t") for line in NAME_GENDERS.read_text("utf-8").splitlines())
    return {name: 1 if gender == "female" else -1 for name, gender in rows}
