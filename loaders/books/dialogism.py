"""The Project Dialogism Novel Corpus, which gives every quotation of some novels its speaker."""

import ast
import csv
import io
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from ...graph.records.books import Novel
from ...graph.records.characters import GoldCharacter, GoldQuotation, LabelledNovel, Span
from ..files import walk
from ..tables import read_table
from .novels import read_novels

_TEXT = "novel_text.txt"
_GENDERS = {"F": "female", "M": "male"}
_CONTEXT = 40  # letters by which a place in the file is found in the story


def read_dialogism(folder: Path) -> list[LabelledNovel]:
    """Read each novel as a load does, and move its labels from the file's offsets to the story's.

    `folder` holds the corpus and gold_lovers.tsv. A novel whose author is not known is treated as the only
    work of an author of its own.
    """
    path = min(folder.glob("pdnc*"), default=None)
    if path is None:
        return []
    files: dict[str, dict[str, str]] = defaultdict(dict)
    for file in walk(path, (".txt", ".csv")):
        name = Path(file.name)
        with file.open() as stream:
            files[name.parent.name][name.name] = stream.read().decode()
    lovers: dict[str, list[tuple[str, str]]] = defaultdict(list)
    columns = ("novel", "lover", "beloved")
    for table in folder.glob("gold_lovers.*"):
        for row in read_table(next(walk(table)), dict.fromkeys(columns, ()), required=columns):
            lovers[row["novel"]].append((row["lover"], row["beloved"]))
    found = []
    for novel in (each for each in read_novels(path) if isinstance(each, Novel)):
        key = Path(novel.key).parent.name or min(files)  # the key of a sole novel has no folder
        own = files[key]
        move = _span_aligner(own[_TEXT], novel.text)
        cast = tuple(map(_character, csv.DictReader(io.StringIO(own["character_info.csv"]))))
        # The labels call some people by an alias.
        main = {name: each.name for each in cast for name in each.names} | {x.name: x.name for x in cast}
        rows = csv.DictReader(io.StringIO(own["quotation_info.csv"]))
        quotations = tuple(_quotation(row, move, main) for row in rows)
        loves = tuple((main.get(a, a), main.get(b, b)) for a, b in lovers[key])
        starts = tuple(chapter.start for chapter in novel.chapters)
        found.append(
            LabelledNovel(key, novelists().get(key, key), novel.text, starts, cast, quotations, loves)
        )
    return found


@cache
def novelists() -> dict[str, str]:
    """The authors of this corpus's novels, by folder, and of LitBank's whole books, by file."""
    lines = (Path(__file__).parent / "data" / "novelists.tsv").read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines[1:])


def _character(row: Mapping[str, str]) -> GoldCharacter:
    names = frozenset({row["Main Name"], *ast.literal_eval(row["Aliases"])})
    return GoldCharacter(row["Main Name"], names, _GENDERS.get(row["Gender"]), row["Category"] != "minor")


def _quotation(
    row: Mapping[str, str], move: Callable[[int, int], Span | None], main: Mapping[str, str]
) -> GoldQuotation:
    spans = filter(None, (move(*span) for span in ast.literal_eval(row["quoteByteSpans"])))
    speaker, *addressees = (main.get(x, x) for x in (row["speaker"], *ast.literal_eval(row["addressees"])))
    return GoldQuotation(tuple(spans), speaker, tuple(addressees))


def _span_aligner(file: str, story: str) -> Callable[[int, int], Span | None]:
    """A function that maps a span of the file to the same span of the story.

    The story has different white space and lacks parts of the file, so spans are aligned by their letters and
    digits.
    """
    file_at, story_at = ([each.start() for each in re.finditer(r"[^\W_]", text)] for text in (file, story))
    file_letters, letters = (re.sub(r"[\W_]", "", text) for text in (file, story))
    shift = 0

    def move(start: int, end: int) -> Span | None:
        nonlocal shift
        first, last = bisect_left(file_at, start), bisect_left(file_at, end)
        own, length = file_letters[first:last], last - first
        for before, after in ((_CONTEXT, 0), (0, _CONTEXT)):
            wanted = file_letters[max(first - before, 0) : last + after]
            if not letters.startswith(wanted, first + shift - before) and (at := letters.find(wanted)) >= 0:
                shift = at + before - first
        if not own or not letters.startswith(own, first + shift):
            return None
        return story_at[first + shift], story_at[first + shift + length - 1] + 1

    return move
