"""Read one sheet of an .xlsx workbook as a table, and make a workbook from a table of text."""

import csv
import io
import re
import tempfile
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, datetime, time
from operator import attrgetter
from typing import IO, NamedTuple

from fourfall._checks import quoted
from fourfall.tables.dates.table import Block, Value
from fourfall.tables.layout import SAMPLE_ROWS
from fourfall.tables.reading import TableFile, open_seekable, readable

SUFFIXES = (".xlsx", ".xlsm")
MOST_MEGABYTES = 500
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1 << 20, 1 << 14, 32_767
FIRST_SOUND_DAY = date(1900, 3, 1)  # Spreadsheets disagree about the days before it.
COLUMN_WIDTH = 16
_ZIP = b"PK\x03\x04"
_WHOLE, _DECIMAL = r"0|-?[1-9]\d{0,10}", r"-?(?:0|[1-9]\d{0,8})\.\d{1,6}"


class Sheet(NamedTuple):
    """`part` is its file in the `archive`, and `epoch` the day that its dates count from.

    `date_style` is the number of the cell format that most of its dates have, if it has any.
    """

    archive: zipfile.ZipFile
    part: str
    title: str
    epoch: datetime
    has_siblings: bool
    date_style: int | None


@contextmanager
def open_source(
    name: str, sheet_name: str | None, preferred: str = ""
) -> Iterator[tuple[TableFile, Sheet | None]]:
    """Text as it is, or a sheet as CSV with the same row numbers and its dates in ISO form.

    With no `sheet_name`, it takes the `preferred` sheet if there is one, or else the active one.
    """
    with open_seekable(name) as stream, ExitStack() as opened:
        start, head = stream.tell(), stream.read(len(_ZIP))
        stream.seek(start)
        if head != _ZIP:
            if sheet_name is not None:
                raise ValueError("--sheet is for a workbook, and this file is text")
            yield TableFile(stream), None
            return
        copy = opened.enter_context(tempfile.TemporaryFile())
        sheet = _copy_sheet(stream, sheet_name, preferred, copy)
        copy.seek(0)
        yield TableFile(copy, ","), sheet


def _copy_sheet(stream: IO[bytes], wanted: str | None, preferred: str, copy: IO[bytes]) -> Sheet:
    with _reading():
        archive = zipfile.ZipFile(stream)
    if sum(part.file_size for part in archive.infolist()) > MOST_MEGABYTES * 1_000_000:
        raise ValueError(f"the workbook is larger than the limit of {MOST_MEGABYTES} MB unpacked")
    from openpyxl import load_workbook

    with _reading():
        book = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    sheets = {sheet.title.casefold(): sheet for sheet in book.worksheets}
    usual = book.active if book.active in book.worksheets else next(iter(sheets.values()), None)
    if not (
        sheet := sheets.get(preferred, usual) if wanted is None else sheets.get(wanted.casefold())
    ):
        titles = ", ".join(quoted(each.title) for each in sheets.values())
        raise ValueError(f"there is no sheet {quoted(wanted)}; the sheets are {titles}")
    text = io.TextIOWrapper(copy, "utf-8", "replace", newline="")
    with _reading():
        sheet.reset_dimensions()  # Many programs state them wrongly.
        style = _usual_date_style(sheet.iter_rows(max_row=SAMPLE_ROWS))
        rows = zip(range(MOST_ROWS), sheet.iter_rows(values_only=True), strict=False)
        csv.writer(text, lineterminator="\n").writerows(_as_texts(row) for _, row in rows)
    text.detach()
    part: str = vars(sheet)["_worksheet_path"]
    return Sheet(archive, part, sheet.title, book.epoch, len(sheets) > 1, style)


@contextmanager
def _reading() -> Iterator[None]:
    """openpyxl fails in many ways, and warns of what it would lose if it wrote the workbook."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        cause = str(error).strip('"').partition("\n")[0][:100]
        raise ValueError(f"the file is a damaged spreadsheet, or is not .xlsx: {cause}") from None


def _usual_date_style(rows: Iterable[Iterable[object]]) -> int | None:
    from openpyxl.cell.read_only import ReadOnlyCell

    styles = Counter[int](
        attrgetter("_style_id")(cell)
        for row in rows
        for cell in row
        if isinstance(cell, ReadOnlyCell) and isinstance(cell.value, datetime)
        if {"d", "y"} <= set(letters := str(cell.number_format).lower()) and ":" not in letters
    )
    return next((style for style, _ in styles.most_common(1)), None)


def _as_texts(row: Iterable[object]) -> list[str]:
    cells = [_as_text(value) for value in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value).replace("\r\n", "\n").replace("\r", "\n")


def write_new(file: IO[bytes], blocks: Iterable[Block], width: int, delimiter: str | None) -> None:
    """Old cells stay text, but for plain numbers. None of them becomes a formula."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, number = Workbook(write_only=True), 0
    sheet = book.create_sheet("Dates")
    sheet.sheet_format.defaultColWidth = COLUMN_WIDTH
    # Where semicolons part the cells, a point may well part the thousands.
    plain_number = re.compile(_WHOLE if delimiter == ";" else f"{_WHOLE}|{_DECIMAL}")

    def as_cell(value: Value | float) -> object:
        if isinstance(value, date) and value < FIRST_SOUND_DAY:
            value = str(value)
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if len(value) > LONGEST_CELL or ILLEGAL_CHARACTERS_RE.search(value):
            raise ValueError(f"row {number}: a workbook cannot hold {quoted(value)}")
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"
        return cell

    for rows, columns in blocks:
        for (_, _, cells), *new in zip(rows, *columns, strict=True):
            if (number := number + 1) > MOST_ROWS or width + len(new) > MOST_COLUMNS:
                raise ValueError(f"a workbook holds {MOST_ROWS:,} rows of {MOST_COLUMNS:,} cells")
            old = [float(c) if plain_number.fullmatch(c) else readable(c) for c in cells]
            sheet.append([*map(as_cell, [*old, *[None] * (width - len(old)), *new])])
    book.save(file)
