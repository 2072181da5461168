"""The cells of xlsx workbooks, as a reader of the sheet sees them."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ..graph.errors import InputError, LimitError, LoregraphError
from .archives import FREE_EXPANSION_BYTES, MAX_EXPANSION, MB
from .files import InputFile
from .table_formats import Record, cell_text

MAX_SHEET_ROWS = 2**20  # Excel's own limit
MAX_WORKBOOK_BYTES = 1024 * MB  # unpacked, and again as the text of its cells
MAX_CELLS = 50_000_000  # with the empty ones before a row's last value
# Formatting can leave empty cells up to the last column. So many of them take as long to read as one value.
_EMPTY_CELLS_PER_VALUE = 200
UNCALCULATED = "\0formula"  # no workbook can hold this text

_CELL = rb"([A-Z]{1,3})(\d{1,7})"
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="%s:[A-Z]{1,3}(\d{1,7})"' % _CELL)
_BARE_FORMULA = re.compile(rb'<c r="%s"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>' % _CELL)


def sheets(file: InputFile) -> Iterator[tuple[str, Iterator[Record]]]:
    """Name and records of each visible sheet."""
    workbook = _Workbook(file)
    for sheet in workbook.sheets:
        if sheet.sheet_state == "visible":
            yield sheet.title, workbook.records(sheet)


class _Workbook:
    def __init__(self, file: InputFile) -> None:
        import openpyxl

        data, self._where = file.data(), file.where
        self._bytes = min(MAX_WORKBOOK_BYTES, max(FREE_EXPANSION_BYTES, len(data) * MAX_EXPANSION))
        self._cells = min(MAX_CELLS, max(MAX_SHEET_ROWS, len(data) * 10))
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                parts = archive.infolist()
            if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
                raise self._unreadable()
            # A small workbook compresses less than a large one, and parsing its parts is slow.
            if sum(part.file_size for part in parts) > min(self._bytes, max(8 * MB, len(data) * 200)):
                raise self._too_large()
            with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
                book = openpyxl.load_workbook(
                    io.BytesIO(data), read_only=True, data_only=True, keep_links=False
                )
        except LoregraphError:
            raise
        except Exception as error:  # openpyxl passes on whatever its parsers raise
            raise self._unreadable() from error
        self.sheets: list[Any] = book.worksheets
        if not self.sheets:  # as with Excel's "Strict Open XML"
            raise self._unreadable()

    def records(self, sheet: Any) -> Iterator[Record]:
        """A cell that is merged downward stands in each of its rows."""
        sheet.reset_dimensions()  # some programs state a wrong size
        carried: dict[int, tuple[str, int]] = {}
        try:
            merged, formulas = _marks(sheet)
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                self._spend(len(values) // _EMPTY_CELLS_PER_VALUE, 0)
                values = _trimmed(values)
                self._spend(len(values) + len(carried), sum(len(v) for v in values if isinstance(v, str)))
                if number > MAX_SHEET_ROWS:
                    raise self._too_large()
                cells = ["" if value is None else _text(value) for value in values]
                carried = {column: held for column, held in carried.items() if held[1] >= number}
                filled = {column: text for column, (text, _) in carried.items()}
                self._spend(max(filled, default=0), sum(map(len, filled.values())))
                for column, text in (filled | dict.fromkeys(formulas.get(number, ()), UNCALCULATED)).items():
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = text
                carried |= {at: (cells[at], last) for at, last in merged.get(number, ()) if at < len(cells)}
                yield number, cells
        except LoregraphError:
            raise
        except Exception as error:
            raise self._unreadable() from error

    def _spend(self, cells: int, characters: int) -> None:
        """Count against the limits, since a few bytes can name a far column or repeat a long string."""
        self._cells -= cells
        self._bytes -= characters
        if min(self._cells, self._bytes) < 0:
            raise self._too_large()

    def _too_large(self) -> LimitError:
        return LimitError(f"{self._where} unpacks to more than a workbook of its size may; save it as CSV.")

    def _unreadable(self) -> InputError:
        return InputError(
            f"{self._where} is damaged, locked or no xlsx workbook; save it again as xlsx or CSV."
        )


def _marks(sheet: Any) -> tuple[dict[int, list[tuple[int, int]]], dict[int, list[int]]]:
    """By row, what openpyxl does not tell while it streams: the column and last row of each merged range,
    and the columns of formulas that were saved without a value."""
    from openpyxl.utils import column_index_from_string as column_of

    merged, formulas, tail = defaultdict(list), defaultdict(list), b""
    with sheet._get_source() as source:
        while chunk := source.read(MB):
            for column, first, last in _MERGED.findall(tail + chunk) if b"mergeCell" in tail + chunk else ():
                merged[int(first)].append((column_of(column.decode()) - 1, int(last)))
            for column, row in _BARE_FORMULA.findall(tail + chunk):
                formulas[int(row)].append(column_of(column.decode()) - 1)
            tail = chunk[-10_000:]  # a formula has at most 8,192 characters
    return merged, formulas


def _trimmed(values: Sequence[Any]) -> Sequence[Any]:
    left, end = len(values) - values.count(None), 0
    while left:
        left -= values[end] is not None
        end += 1
    return values[:end]


def _text(value: Any) -> str:
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        value = unescape(value)
    return cell_text(value).replace("\r\n", "\n")
