"""What is taken out of a text before its n-grams are counted."""

import re
import unicodedata
from collections.abc import Callable

from ...graph.entities import without_entities

_URL = re.compile(r"(?:https?://|www\.)\S+|urlLink")  # the Blog corpus writes urlLink for a link
_TAG = re.compile(r"</?[A-Za-z!][^<>]*>")
_QUOTATION = re.compile(r'["“][^"“”\n]*["”]')
_DESK = re.compile(
    r"(?i)\b(?:news ?(?:room|desk)|bureau|editorial)\b\W{0,6}(?:tel\W{0,3})?\d|@reuters|\+ ?\d{2}"
)
_SIGN_OFF = 160  # characters at the end of an article in which its signature lies
# Two editions of one text differ in these, and so do a file and what is pasted from it.
_TYPOGRAPHY = {"‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "—": "--", "\u00ad": "", "\ufeff": ""}


def plain(text: str) -> str:
    """Normalise quotation marks and dashes, and replace each digit by 0, so that editions agree."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        for mark, replacement in _TYPOGRAPHY.items():
            text = text.replace(mark, replacement)
    for digit in "123456789":
        text = text.replace(digit, "0")
    return text


def without_urls(text: str) -> str:
    return _URL.sub(" ", text)


def without_markup(text: str) -> str:
    return without_entities(_TAG.sub(" ", text))


def without_quotations(text: str) -> str:
    """A news article without what it quotes, and without its signature: "-- London Newsroom +44 171 …"."""
    text = text.rstrip()
    if desk := _DESK.search(text, max(0, len(text) - _SIGN_OFF)):
        before = text[: desk.start()]
        text = text[: max(before.rfind("\n"), before.rfind("--"), before.rfind(". ") + 1, 0)].rstrip("(- ")
    return _QUOTATION.sub(" ", text)


# The last three are the paper's: for C50, for PAN-AP-13 and for the other corpora.
CLEANINGS: dict[str, Callable[[str], str]] = {
    "plain": plain,
    "none": str,
    "news": without_quotations,
    "html": without_markup,
    "web": without_urls,
}


def cleaned(text: str, preprocess: str) -> str:
    return CLEANINGS[preprocess](unicodedata.normalize("NFC", text))
