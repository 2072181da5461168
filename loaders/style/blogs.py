"""The Blog Authorship Corpus, which has one file per blogger, with or without its XML tags."""

import codecs
import re
from collections.abc import Iterator

from ...graph.entities import without_entities
from ...graph.records import Skipped
from ...graph.records.style import LabelledText
from ..decoding import encoding_of
from ..files import InputFile

NAME = re.compile(r"(\d+)\.(male|female)\.(\d+)\.([^.]+)\.([^.]+)", re.IGNORECASE)
_TAG = re.compile(r"</?(?:blog|post)>", re.IGNORECASE)
_DATE = re.compile(
    r"<date>[^<]{0,60}?(\d{4})?\s{0,9}</date>|^[ \t]*\d{0,2},[^\s,]*,(\d{4})?[ \t]*$", re.MULTILINE
)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


# As published, one file may hold posts in UTF-8 and in Windows-1252, so no --encoding could read it.
codecs.register_error("loregraph-blog", _as_windows)


def read_blog(file: InputFile, split: str | None, encoding: str) -> Iterator[LabelledText | Skipped]:
    """Yield one text per post. The files are not well-formed XML, so they are not parsed as such."""
    blogger, gender, years, industry, sign = file.stem.split(".")
    age = "13-17" if int(years) < 20 else "23-27" if int(years) < 30 else "33-48"
    labels = (("gender", gender.lower()), ("age", age), ("industry", industry), ("sign", sign))
    as_published = encoding_of(file.where, encoding) == "utf-8"
    text = file.data().decode("utf-8-sig", "loregraph-blog") if as_published else file.text(encoding)
    first, *rest = _DATE.split(_TAG.sub("", re.sub("\r\n?", "\n", text)))
    posts: list[tuple[str | None, str | None, str]] = [(None, None, first)] if first.strip() else []
    posts += zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    for number, (tagged_year, bare_year, post) in enumerate(posts, 1):
        year = tagged_year or bare_year
        yield LabelledText(
            key=f"{blogger}-{number}",
            title=f"Blogger {blogger}, post {number}",
            text=without_entities(post).replace("\0", "").strip(),
            authors=(blogger,),
            labels=tuple(label for label in labels if label != ("industry", "indUnk")),
            split=split,
            group=blogger,
            year=int(year) if year else None,
            origin="blog",
        )
    if not posts:
        yield Skipped("no text", file.where)
