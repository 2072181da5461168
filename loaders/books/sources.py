"""Books and films from the CMU layout, tables, Calibre and MARC; and year pages from tables of events."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain, islice
from pathlib import Path

from ...graph.errors import InputError, LimitError
from ...graph.records import Skipped
from ...graph.records.books import CataloguedPlot, Plot, YearPage
from ...graph.understood import doubt, note
from ..archives import MAX_WHOLE_BYTES, MB
from ..documents.formats import RICH_SUFFIXES
from ..fields import (
    STRAIGHT_QUOTES,
    distinct,
    entries,
    is_unknown,
    parse_genres,
    parse_id,
    parse_isbns,
    parse_series,
    parse_year,
    split_series,
)
from ..files import InputFile, walk
from ..markup import clean_name, clean_text
from ..people import NAME_PARTS, people_of
from ..table_formats import Cell
from ..tables import TABLE_SUFFIXES, MissingColumnsError, Row, column_key, noting_columns, read_table
from ..xmlfiles import Element, stream_xml
from .folders import rows_under
from .librarything import as_book_row, further_field, is_librarything
from .marc import marc_plot
from .marc_files import iso_records, json_records, xml_record
from .report import noting_plots

MAX_NAME_CHARS = 1000  # Neo4j indexes values of up to about 8 kB

# Best first: a film's director comes before its writers, the first publication before this edition's.
_COLUMN_NAMES = {
    "id": "id, key, book id, books id, film id, movie id, work id, wikipedia id, imdb id, uuid",
    "title": "title, book title, film title, movie title, book name, movie name, original title, name, "
    "book, film, movie",
    "summary": "summary, plot, plot summary, book summary, synopsis, plot synopsis, description, book "
    "description, overview, storyline, blurb, abstract, abstract note, comments, text",
    "author": "author, authors, book author, author name, primary author, director, directors, director "
    "name, directed by, writer, writers, written by, creator, author sort, by",
    **NAME_PARTS,
    "year": "original publication year, first published, year, publication year, year published, year of "
    "publication, published year, pub year, release year, released year, year released, "
    "publication date, published date, date published, publish date, pubdate, published, release "
    "date, released, date",
    "genres": "genres, genre, book genres, categories, category, tags, manual tags, subjects, "
    "subject, listed in, has genre",
    "series": "series, series name, series title",
    "isbn": "isbn, isbns, isbn10",
    "isbn13": "isbn13, ean",
    "identifiers": "identifiers",
    "place_headings": "place headings",
    "period_headings": "period headings",
}
FIELDS = {field: names.split(", ") for field, names in _COLUMN_NAMES.items()}
_CMU_COLUMNS = ("id", "freebase id", "title", "author", "publication date", "genres", "summary")
_CALIBRE_ELEMENTS = {
    "id": "id",
    "title": "title",
    "summary": "comments",
    "year": "pubdate",
    "series": "series",
    "isbn": "isbn",
}
YEAR_FIELDS = {
    "year": ("year", "date"),
    "text": ("text", "event", "events", "description", "summary", "content", "entry"),
}
_SUFFIXES = (*TABLE_SUFFIXES, ".txt", ".xml", ".marcxml", ".mrc", ".marc", ".dat")
# How the files start: with a leader and a directory, or with the names that MARC-in-JSON has.
_ISO_2709 = re.compile(rb"(?:\xef\xbb\xbf)?\s*\d{5}[ -~]{7}\d{5}[ -~]{7}\w{3}\d{9}")
_MARC_JSON = re.compile(
    rb'(?:\xef\xbb\xbf)?[\s\[]*\{(?:\s*"leader"\s*:|.{0,200}"fields"\s*:\s*\[\s*\{\s*"\d{3}")', re.DOTALL
)
_LIKE_AUTHOR = re.compile(r"aut(?:h?or|eur)|writer|director|verfass|creator")
_LISTED_ISBN = re.compile(r"isbn:([\dXx-]+)")


def read_plots(
    path: str | Path, *, columns: Mapping[str, str] | None = None, encoding: str = "utf-8"
) -> Iterator[Plot | Skipped]:
    """One Plot for each row that has a title. Keys are unique: a repeated one gets ~2, ~3 and so on."""
    uses = Counter[str]()

    def read(file: InputFile) -> Iterator[Plot | Skipped]:
        for where, plot in _located_plots(file, columns, encoding):
            yield _keyed(plot, where, uses) if isinstance(plot, Plot) else plot

    plots = noting_plots(rows_under(path, _SUFFIXES, read, "plots"))
    try:
        first = list(islice(plots, 1))
    except InputError as error:
        if any(map(_is_whole_work, walk(path, (".txt", ".xml", *RICH_SUFFIXES)))):
            raise InputError(
                f"{error} If it holds whole works, run `loregraph load novels` on it."
            ) from error
        raise
    yield from chain(first, plots)


def _is_whole_work(file: InputFile) -> bool:
    """Whether it is a document, TEI, or a text whose first lines have no columns."""
    with file.open() as stream:
        start = stream.read(2000)
    is_prose = file.suffix == ".txt" and not file.is_note and len(start) == 2000 and b"\t" not in start
    return file.suffix in RICH_SUFFIXES or b"<TEI" in start or is_prose


def _located_plots(
    file: InputFile, columns: Mapping[str, str] | None, encoding: str
) -> Iterator[tuple[str, Plot | Skipped]]:
    if file.suffix in (".xml", ".marcxml"):
        yield from _xml_plots(file)
        return
    start, file = file.peeked()
    if _ISO_2709.match(start):
        records = iso_records(file, encoding)
    elif _MARC_JSON.match(start):
        records = json_records(file, encoding, one_a_line=bool(re.search(rb"\}\s*\n\s*\{", start)))
    elif file.named or file.suffix != ".dat":
        required = ("title", "summary")
        rows = read_table(
            file, FIELDS, required=required, columns=columns, encoding=encoding, headerless=_cmu_columns
        )
        yield from ((row.where, _plot(row)) for row in noting_columns(rows, also=further_field))
        return
    else:
        file.open().close()
        raise MissingColumnsError(f"{file.where} holds no MARC records", "name it by itself if it is a table")
    yield from ((where, marc_plot(record, where)) for where, record in records)


def _plot(row: Row) -> Plot | Skipped:
    if is_librarything(row):
        row = as_book_row(row)
    if not (plot := _as_exported(row) if row.exported else _tidied(row)).title:
        return Skipped("no title", row.where)
    _doubt_row(row, plot)
    if row["place_headings"] or row["period_headings"]:
        places, periods = (_headings(row.value(field)) for field in ("place_headings", "period_headings"))
        return CataloguedPlot(**asdict(plot), place_headings=places, period_headings=periods)
    return plot


def _tidied(row: Row) -> Plot:
    title, series = split_series(clean_name(row["title"]))
    summary = row.value("summary")
    text = clean_text(summary if isinstance(summary, str) else "\n".join(summary))
    return Plot(
        key=parse_id(row["id"]),
        title=title,
        text="" if is_unknown(text) else text,
        year=parse_year(row["year"], row.where) if title else None,
        authors=people_of(row),
        genres=parse_genres(row.value("genres")),
        series=parse_series(row["series"]) or series,
        isbns=parse_isbns(row["isbn13"], row["isbn"], *_LISTED_ISBN.findall(row["identifiers"])),
    )


def _as_exported(row: Row) -> Plot:
    """Read a row of Loregraph's own export as it stands.

    Cleaning it again would split "Marks & Co" into two authors, and strip a series from the title a second
    time.
    """
    authors, genres = (distinct(filter(None, entries(row.value(field)))) for field in ("author", "genres"))
    year, isbns = parse_year(row["year"], row.where), parse_isbns(row["isbn"])
    return Plot(row["id"], row["title"], row["summary"], year, authors, genres, row["series"] or None, isbns)


def _headings(cell: Cell) -> tuple[str, ...]:
    return distinct(filter(None, (clean_name(part) for entry in entries(cell) for part in entry.split(";"))))


def _doubt_row(row: Row, plot: Plot) -> None:
    if "author" not in row.columns and "last name" not in row.columns:
        for column in (column for column in row.cells if _LIKE_AUTHOR.search(column_key(column))):
            doubt(f"No column was read as the author. If {column[:40]} is that, add --column author=NAME.")
    if len(plot.authors) > 1 and "," in row["author"] and sum(" " not in name for name in plot.authors) > 1:
        doubt(
            f"{row.where}: {row['author'][:80]!r} was read as {len(plot.authors)} people. "
            "If it is one, write the given name first, without commas."
        )
    if plot.year is None and re.search("[1-9]", row["year"]) and not row["year"].startswith("010"):
        note("dates that tell no year", row["year"][:20], 1)


def _keyed(plot: Plot, where: str, uses: Counter[str]) -> Plot:
    if max(map(len, [plot.key, plot.title, plot.series or "", *plot.authors, *plot.genres])) > MAX_NAME_CHARS:
        raise LimitError(
            f"{where}: an id, title, author, genre or series has over {MAX_NAME_CHARS:,} characters; "
            "check that the columns are the right ones."
        )
    if uses[plot.key]:
        note("ids that repeat, and got ~2 and so on", plot.key[:40], 1)
    return replace(plot, key=_unused(plot.key or _hashed(plot.title, plot.year, plot.authors), uses))


def _hashed(title: str, year: int | None, authors: tuple[str, ...]) -> str:
    """Stores hold these keys, so the recipe must never change."""
    described = "\n".join([title, str(year or ""), *authors]).casefold().translate(STRAIGHT_QUOTES)
    return hashlib.sha256(described.encode()).hexdigest()[:16]


def _unused(wanted: str, uses: Counter[str]) -> str:
    key = wanted
    while uses[key]:
        uses[wanted] += 1
        key = f"{wanted}~{uses[wanted]}"
    uses[key] = 1
    return key


def _cmu_columns(cells: list[str]) -> Sequence[str] | None:
    fits = (
        len(cells) >= len(_CMU_COLUMNS)
        and not any(cells[len(_CMU_COLUMNS) :])
        and cells[0][:1].isdigit()
        and cells[1][:1] in ("", "/")
        and cells[5][:1] in ("", "{")
    )
    return _CMU_COLUMNS if fits else None


def _xml_plots(file: InputFile) -> Iterator[tuple[str, Plot | Skipped]]:
    """MARC records may stand anywhere, as in a response of OAI-PMH or SRU."""
    found = False
    for element in stream_xml(file, ["{*}record"]):
        where, parent = f"{file.where}, line {element.sourceline}", element.getparent()
        if parent is not None and parent.tag == "calibredb":
            note("format", "a Calibre catalogue")
            yield where, _plot(_calibre_row(element, where))
        elif element.find("{*}datafield") is not None and (parent is not None or not found):
            yield where, marc_plot(xml_record(element), where)
        else:
            continue
        found = True
    if not found:
        raise MissingColumnsError(
            f"{file.where} is XML, but no Calibre catalogue and no MARCXML", "save it as CSV or xlsx"
        )


def _calibre_row(record: Element, where: str) -> Row:
    cells: dict[str, Cell] = {
        field: record.findtext(tag, "").strip() for field, tag in _CALIBRE_ELEMENTS.items()
    }
    cells["author"] = tuple(author.text or "" for author in record.iterfind("authors/author"))
    cells["genres"] = tuple(tag.text or "" for tag in record.iterfind("tags/tag"))
    return Row(where, record.sourceline, cells, {field: field for field in cells})


def read_years(
    path: str | Path, *, columns: Mapping[str, str] | None = None, encoding: str = "utf-8"
) -> Iterator[YearPage | Skipped]:
    """One page a year, earliest first. A year's rows need not be together, so all are held in memory."""

    def read(file: InputFile) -> Iterator[Row]:
        rows = read_table(file, YEAR_FIELDS, required=YEAR_FIELDS, columns=columns, encoding=encoding)
        return noting_columns(rows)

    pages: dict[int, list[str]] = {}
    size = 0
    for row in rows_under(path, (*TABLE_SUFFIXES, ".txt"), read, "dated events"):
        if isinstance(row, Skipped):
            yield row
        elif (year := parse_year(row["year"], row.where)) is None:
            yield Skipped("no year", row.where)
        elif not (text := clean_text(row["text"])):
            yield Skipped("no text", row.where)
        else:
            pages.setdefault(year, []).append(text if row.exported else text.replace("\n", " "))
            if (size := size + len(text)) > MAX_WHOLE_BYTES:
                raise LimitError(f"{path} holds over {MAX_WHOLE_BYTES // MB} MB of events; give fewer.")
    if pages:
        note("years", f"from {min(pages)} to {max(pages)}")
    for year in sorted(pages):
        yield YearPage(str(year), year, "\n".join(pages[year]))
