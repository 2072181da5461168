"""Years, genres, series and ISBNs as catalogues spell them."""

import ast
import datetime
import json
import re
import unicodedata
import warnings
from collections.abc import Iterable
from functools import lru_cache

from ..graph.errors import InputError
from .markup import clean_lines, clean_name
from .table_formats import Cell

STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")

_UNKNOWN = frozenset(
    {"", "unknown", "unknown author", "author unknown", "none", "-", "–", "—", "?"}
    | {"n/a", "#n/a", "na", "nan", "null", "\\n"}
)

_ERROR_CELL = re.compile(r"#[A-Z/0]+[!?]")

_LATEST_YEAR = 2200
_LONGEST_DATE = 200  # characters; the patterns below are not linear
_LONGEST_LIST = 100_000  # characters; Python's parser takes a kilobyte for each item
_BC = re.compile(r"(?<![a-z])(?:b\.? ?c\.?(?: ?e\.?)?|v\. ?chr|av\. ?j)(?![a-z])")
_CALIBRE_UNSET = re.compile(r"0?100-12-31|0?101-01-01|\d\d?[/.]\d\d?[/.]0?10[01]\b")
_VAGUE = re.compile(r"centur|millenni|\d(?:st|nd|rd|th) c\b|^\D*\d{2,3}(?:[?ux]|--|-[?\]])")
_GROUPED = re.compile(r"(-?\d)[,. '’](\d{3})(?:[.,]0+)?")
_NUMBER = re.compile(r"([-+]?\d{1,15})(?:[.,]0+)?")
_TIME_OF_DAY = re.compile(r"[t ]\d\d?:\d\d.*")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_SHORT_DATE = re.compile(rf"\b\d\d?[-/.]\d\d?[-/.]\d\d\b|{_MONTH}[a-z]*[-/., ]+'?\d\d\b|\b\d\d?[- ]{_MONTH}")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)

_BETWEEN_GENRES = re.compile(r"[;,|/\n]")
_TITLE_MARKS = (" /", " :", " ;", " =")
_SERIES_SUFFIX = re.compile(r"(.*\S)\s*\(([^()#]+?),?\s*(?:#|, (?:Book|Vol\.|Volume) )\d[^()]*\)")
_SERIES_NUMBER = re.compile(r",? ?(?:#\d[\d.-]*|\[\d[\d.]*\])$")
_ISBN = re.compile(r"(?<![\w.])(?:97[89](?:[- ]?\d){10}|(?:\d[- ]?){9}[\dX]|\d{6,8}[\dX])(?!\w)")


def is_unknown(text: str) -> bool:
    """Whether a cell only stands for a missing value, as N/A and a spreadsheet's #REF! do."""
    return len(text) < 20 and (text.casefold() in _UNKNOWN or bool(_ERROR_CELL.fullmatch(text)))


def parse_id(text: str) -> str:
    """The id as typed, but without a spreadsheet's number format: 1756.0 and 1,756 both give 1756."""
    text = " ".join(text.split())
    if number := re.fullmatch(r"(\d+|\d{1,3}(?:[, ]\d{3})+)(?:\.0)?", text):
        return unicodedata.normalize("NFKC", re.sub("[, ]", "", number[1]))
    return text


def parse_year(text: str, where: str) -> int | None:
    """The (first) year of a year, a date or a range; negative for BC. None if the text names no year."""
    text = " ".join(text[:_LONGEST_DATE].lower().replace("−", "-").replace("–", "-").split())
    if _CALIBRE_UNSET.match(text) or _VAGUE.search(text):
        return None
    if grouped := _GROUPED.fullmatch(text):
        text = grouped[1] + grouped[2]
    if number := _NUMBER.fullmatch(text):
        return _year_of_number(int(number[1]))
    date = _TIME_OF_DAY.sub("", text)
    before_christ = _BC.search(date)
    if found := re.search(r"(?<!\d)\d{4}(?!\d)", date) or re.search(r"(?<!\d)\d{3}(?!\d)", date):
        year = int(found[0])
    elif _SHORT_DATE.search(date) and not before_christ:
        raise InputError(
            f"{where}: the date {text[:40]!r} does not tell its century; write four-digit years."
        )
    elif (before_christ or re.search(r"\b(?:a\.?d|c\.?e)\b", date)) and (
        short := re.findall(r"\b\d\d?(?!\d)", date)
    ):
        year = int(short[-1] if re.search(_MONTH, date) else short[0])
    else:
        return None
    return _plausible(-year if before_christ or re.match(r"(?:ca?\.? ?)?-\d", date) else year)


def _year_of_number(number: int) -> int | None:
    """Programs also write dates as 19450817, as a spreadsheet's day count, or as milliseconds since 1970."""
    if 10_000 <= number < 80_000:
        return (_SPREADSHEET_EPOCH + datetime.timedelta(days=number)).year
    if 10**7 <= number < 10**8:
        return _plausible(number // 10_000)
    if 10**10 <= abs(number) < 10**13:
        return _plausible((datetime.datetime(1970, 1, 1) + datetime.timedelta(milliseconds=number)).year)
    return _plausible(number)


def _plausible(year: int) -> int | None:
    return year if year and -9999 < year <= _LATEST_YEAR else None  # 0 and 9999 stand for "unknown"


@lru_cache(maxsize=4096)
def parse_genres(cell: Cell) -> tuple[str, ...]:
    listed = entries(cell)
    if isinstance(cell, str) and listed == [cell] and not is_unknown(cell):
        listed = _BETWEEN_GENRES.split(clean_lines(cell))
    return distinct(name for name in map(clean_name, listed) if not is_unknown(name))


def split_series(title: str) -> tuple[str, str | None]:
    """Title and series of Goodreads' "The Subtle Knife (His Dark Materials, #2)".

    A catalogue's closing punctuation, such as the " /" before the author, is dropped.
    """
    title = title[:-2].rstrip() if title[-2:] in _TITLE_MARKS else title
    found = _SERIES_SUFFIX.fullmatch(title) if title.endswith(")") and len(title) < 500 else None
    return (found[1], found[2].strip()) if found else (title, None)


def parse_series(text: str) -> str | None:
    name = _SERIES_NUMBER.sub("", clean_name(text))
    return None if is_unknown(name) else name


def parse_isbns(*texts: str) -> tuple[str, ...]:
    """The ISBNs whose check digit is right, as ISBN-13."""
    found = (isbn for text in texts for isbn in _ISBN.findall(text.upper()))
    return distinct(filter(None, (_isbn13(re.sub("[- ]", "", isbn)) for isbn in found)))


def _isbn13(digits: str) -> str | None:
    if len(digits) <= 10:
        digits = digits.zfill(10)  # spreadsheets drop leading zeros
        values = [10 if digit == "X" else int(digit) for digit in digits]
        if not any(values) or sum((10 - at) * value for at, value in enumerate(values)) % 11:
            return None
    stem = digits[:12] if len(digits) == 13 else f"978{digits[:9]}"
    isbn = stem + str(-sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(stem)) % 10)
    return isbn if len(digits) == 10 or isbn == digits else None


def entries(cell: Cell) -> list[str]:
    """A list's items, also where a cell holds the list as JSON or as Python prints it; else the cell."""
    if not isinstance(cell, str):
        return list(cell)
    if cell[:1] + cell[-1:] not in ("[]", "{}") or len(cell) > _LONGEST_LIST:
        return [cell]
    for parse in (json.loads, ast.literal_eval):
        try:
            with warnings.catch_warnings(action="ignore"):
                value = parse(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        items = (
            value.values()
            if isinstance(value, dict)
            else sorted(value, key=str)
            if isinstance(value, set)
            else value
        )
        names = (item.get("name") if isinstance(item, dict) else item for item in items)
        return [name.encode(errors="replace").decode() for name in names if isinstance(name, str)]
    return [cell[1:-1]]


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    first: dict[str, str] = {}
    for name in (name.translate(STRAIGHT_QUOTES) for name in names):  # one O'Brien, however typed
        first.setdefault(name.casefold(), name)
    return tuple(first.values())
