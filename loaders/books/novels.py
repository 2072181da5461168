"""Whole novels, one to a file."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

from ...graph.names import ARTICLES, lookup_form
from ...graph.records import Skipped
from ...graph.records.books import Novel
from ...graph.understood import doubt, note
from ..documents.document import Document, NoTextError
from ..documents.formats import PLAIN_SUFFIXES, RICH_SUFFIXES, UNREAD_SUFFIXES, read_document
from ..documents.story import Story, find_story
from ..documents.title_page import tidy_name
from ..files import InputFile, file_keys, walk
from ..people import given_name_first
from ..tables import TABLE_SUFFIXES
from .shelf_table import ShelfTable

SUFFIXES = (*PLAIN_SUFFIXES, *RICH_SUFFIXES, ".xml", *UNREAD_SUFFIXES)
LONGEST_WITHOUT_CHAPTERS = 200_000  # characters; a longer story without chapters gets a warning
MOST_LEFT_OUT = 0.2  # of the story's length; more front and back matter than this gets a warning
_DASHED = re.compile(r"(.*?[^\W\d_].*?)[ _]+[-–—][ _]+(.+)")
_SECOND_TITLE = re.compile(r"(?<=\w) or (?=the )", re.IGNORECASE)
_GENRE_SUBTITLE = re.compile(
    r"(?<=\w) (an? )(?=(?:novel|romance|autobiography|memoir)\b|(?:story|tale|episode) of )", re.IGNORECASE
)
_PREFIXED = re.compile(r"([A-ZÀ-Þ][^\W\d_]+)_([A-ZÀ-Þ\d].*)")


def read_novels(
    path: str | Path, *, columns: Mapping[str, str] | None = None, encoding: str = "utf-8"
) -> Iterator[Novel | Skipped]:
    """Read each file as one novel.

    Its title, authors and year come from a table beside the files, or else from the file's metadata or title
    page, or else from the file's name.
    """
    names = [file.name for file in walk(path, SUFFIXES) if not file.is_note]
    keys, named, table = file_keys(names), _parse_file_names(names), ShelfTable(path, columns, encoding)
    for file in (file for file in walk(path, SUFFIXES) if file.name in keys):
        try:
            if file.suffix in TABLE_SUFFIXES:
                raise NoTextError(file.where, "a table; `loregraph load books` reads tables of summaries")
            document = read_document(file, encoding)
        except NoTextError as error:
            if file.named:
                raise
            yield Skipped(f"file is {error.reason}", file.where)
            continue
        story = find_story(document, document.title or named[file.name][1])
        if story.text:
            novel = _novel(keys[file.name], file, document, story, named[file.name], table)
            _report(novel, story, file.where)
            yield novel
        else:
            yield Skipped("no text", file.where)
    table.doubt_unused()


def _novel(
    key: str, file: InputFile, document: Document, story: Story, named: tuple[str, str], table: ShelfTable
) -> Novel:
    page, (author, title) = story.title_page, named
    stated = document.title or page.title
    if stated and lookup_form(stated) == lookup_form(author):  # Calibre names files "Title - Author"
        author = title
    title, year = stated or title, document.year or page.year
    authors = document.authors or page.authors or ((given_name_first(author),) if author else ())
    genres: tuple[str, ...] = ()
    if entry := table.entry(file.name, PurePosixPath(file.name).name, key, file.stem, title):
        title, authors, year = entry.title or title, entry.authors or authors, entry.year or year
        genres = entry.genres
    return Novel(key, title, story.text, year, authors, genres, story.chapters, story.pages)


def _parse_file_names(names: Collection[str]) -> dict[str, tuple[str, str]]:
    """The author, or "", and the title that each file's name tells.

    "Austen_Emma" has an author only where most files are named so, and some share that first word.
    """
    paths = {name: PurePosixPath(name) for name in names}
    repeats = Counter(path.name for path in paths.values())
    stems = {
        name: path.parent.name if repeats[path.name] > 1 and path.parent.name else path.name.rsplit(".", 1)[0]
        for name, path in paths.items()
    }
    prefixed = {name: found for name, stem in stems.items() if (found := _PREFIXED.fullmatch(stem))}
    prefixed = {name: found for name, found in prefixed.items() if found[1].lower() not in ARTICLES}
    if len(prefixed) <= len(names) / 2 or len({found[1] for found in prefixed.values()}) == len(prefixed):
        prefixed = {}
    named = {}
    for name, stem in stems.items():
        found = _DASHED.fullmatch(stem) or prefixed.get(name)
        author, title = found.groups() if found else ("", re.sub(r"^\d+_(?=\D)", "", stem))
        named[name] = _spaced(author), _with_subtitle(_spaced(title))
    return named


def _spaced(name: str) -> str:
    """The words of moby_dick, or of MobyDick."""
    if not re.search("[ _]", name):
        name = re.sub(r"(?<=[a-z])(?<!Mc)(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name).lower()
    return tidy_name(name.replace("_", " "))


def _with_subtitle(title: str) -> str:
    """A file's name has lost the mark before its subtitle, without which the short title finds nothing."""
    for pattern, mark in ((_SECOND_TITLE, "; or, "), (_GENRE_SUBTITLE, ": ")):
        if found := pattern.search(title):
            rest = title[found.start(1) if found.groups() else found.end() :]
            return f"{title[: found.start()]}{mark}{rest[0].upper()}{rest[1:]}"
    return title


def _report(novel: Novel, story: Story, where: str) -> None:
    note("chapters", novel.title[:60], len(novel.chapters))
    for author in novel.authors or ["none"]:
        note("authors", author, 1)
    for part, length in story.left_out.items():
        note("characters left out of the story", part[:40], length)
    if len(novel.text) > LONGEST_WITHOUT_CHAPTERS and not novel.chapters:
        doubt(
            f"No chapters were found in {where}. Put each heading, such as CHAPTER I, on a line of its own."
        )
    if story.left_out.total() > max(MOST_LEFT_OUT * len(novel.text), 5000):
        part, length = story.left_out.most_common(1)[0]
        doubt(
            f"In {where}, {length:,} characters were left out as {part[:40]!r}. "
            "If they belong to the story, head them PROLOGUE, EPILOGUE or CHAPTER."
        )
