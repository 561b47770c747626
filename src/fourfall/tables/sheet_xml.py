"""Add columns to one sheet of a workbook, and copy all the rest byte for byte.

Saving with openpyxl would drop charts, drawings and the stored result of every formula.
"""

import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import chain
from typing import IO
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string, get_column_letter

from fourfall.dates.gregorian import counted
from fourfall.tables.dates.table import Block, Value
from fourfall.tables.workbooks import COLUMN_WIDTH, FIRST_SOUND_DAY, MOST_COLUMNS, Sheet

STYLES, SIGNATURES = "xl/styles.xml", "_xmlsignatures/"
READ_BYTES = 1 << 20
SHORT_DATE = "14"  # the number format that follows the reader's country
_DATE_STYLE = ' numFmtId="{}" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"'


def _element(name: str) -> re.Pattern[str]:
    """Its groups are the namespace's prefix, the attributes and the content."""
    return re.compile(rf"<(\w+:|){name}((?:\s[^>]*?)?)(?:/>|>(.*?)</\1{name}>)", re.DOTALL)


_ROW, _CELL, _COLUMN, _COLUMNS, _FORMATS = map(_element, ("row", "c", "col", "cols", "cellXfs"))
_ROW_END = re.compile(r".*</(?:\w+:)?row>", re.DOTALL)
_CONTENT = re.compile(r"<(?:\w+:)?(?:f|is|v(?=>[^<]))\b")
_FORMULA, _RESULT = re.compile(r"<(?:\w+:)?f\b"), re.compile(r"<(?:\w+:)?v>[^<]")


class SheetEditor:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._width, self.notes = sheet, 0, list[str]()
        unworked = 0
        for piece in self._pieces():
            for row in _ROW.finditer(piece):
                for column, cell in _cells_in(row):
                    if _CONTENT.search(content := cell[3] or ""):
                        self._width = max(self._width, column)
                    is_text = _attribute(cell[2], "t") == "str"
                    unworked += bool(
                        _FORMULA.search(content) and not (is_text or _RESULT.search(content))
                    )
        if unworked:
            self.notes.append(
                f"No result is stored for {counted(unworked, 'formula')}. "
                "Such a cell counts as empty. "
                "Saving the workbook in a spreadsheet program stores them."
            )
        if any(name.startswith(SIGNATURES) for name in sheet.archive.namelist()):
            self.notes.append(
                "The workbook's digital signature cannot be kept valid in a changed copy."
            )

    def write(self, file: IO[bytes], top: Block, blocks: Iterable[Block]) -> None:
        if self._width + len(top.columns) > MOST_COLUMNS:
            raise ValueError("the sheet has no room for more columns")
        archive, (styles, self._date_style) = self._sheet.archive, self._styles()
        self._header_row, self._added = len(top.rows), len(top.columns)
        values = (row for block in chain([top], blocks) for row in zip(*block.columns, strict=True))
        self._waiting = ((n, row) for n, row in enumerate(values, 1) if set(row) != {None})
        self._next, self._number = next(self._waiting, None), 0
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in dict.fromkeys(archive.namelist()):
                with copy.open(name, "w") as part, archive.open(name) as source:
                    if name == self._sheet.part:
                        part.writelines(
                            self._edited(p, not n).encode() for n, p in enumerate(self._pieces())
                        )
                    elif name == STYLES:
                        part.write(styles.encode())
                    else:
                        shutil.copyfileobj(source, part)
        if self._next:
            raise ValueError(
                f"row {self._next[0]} of the sheet is stored in a way that cannot be edited"
            )

    def _pieces(self) -> Iterator[str]:
        """The sheet's XML, cut only between rows."""
        rest = ""
        with io.TextIOWrapper(
            self._sheet.archive.open(self._sheet.part), "utf-8", newline=""
        ) as text:
            while more := text.read(max(READ_BYTES, len(rest))):
                rest += more
                if whole := _ROW_END.match(rest):
                    yield whole[0]
                    rest = rest[whole.end() :]
        yield rest

    def _styles(self) -> tuple[str, int | None]:
        """With one more cell format, for dates, and its number."""
        archive = self._sheet.archive
        styles = archive.read(STYLES).decode() if STYLES in archive.namelist() else ""
        if not (found := _FORMATS.search(styles)) or not found[3]:
            return styles, None
        old, usual = re.findall(r"<(?:\w+:)?xf(\s[^>]*|)/?>", found[3]), self._sheet.date_style
        number_format = SHORT_DATE if usual is None else _attribute(old[usual], "numFmtId")
        prefix, count = found[1], len(old)
        added = _tag(prefix, "xf", "", _DATE_STYLE.format(number_format))
        formats = _tag(prefix, "cellXfs", found[3] + added, f' count="{count + 1}"')
        return styles[: found.start()] + formats + styles[found.end() :], count

    def _edited(self, piece: str, is_first: bool) -> str:
        if is_first:
            piece = re.sub(
                r'(<(?:\w+:)?dimension ref="[^"]*?)([A-Z]+)(\d+")', self._extent, piece, count=1
            )
            piece = _with_wide_columns(piece, self._width + 1, self._width + self._added)
        return _ROW.sub(self._row, piece)

    def _extent(self, found: re.Match[str]) -> str:
        last = max(column_index_from_string(found[2]), self._width + self._added)
        start = found[1] if found[1].endswith(":") else f"{found[1]}A1:"
        return f"{start}{get_column_letter(last)}{found[3]}"

    def _row(self, row: re.Match[str]) -> str:
        self._number = int(_attribute(row[2], "r") or self._number + 1)
        if not self._next or self._next[0] != self._number:
            return row[0]
        values, self._next = self._next[1], next(self._waiting, None)
        cells, prefix = dict(_cells_in(row)), row[1]
        before = [cell for column, cell in cells.items() if column <= self._width]
        after = [cell[0] for column, cell in cells.items() if column > self._width + self._added]
        is_header = self._number == self._header_row and before
        style = _attribute(before[-1][2], "s") if is_header else ""
        content = "".join(
            [*(cell[0] for cell in before), *self._new_cells(values, prefix, style), *after]
        )
        attributes = re.sub(r'\sspans="[^"]*"', "", row[2])
        return _tag(prefix, "row", content, attributes)

    def _new_cells(self, values: Sequence[Value], prefix: str, style: str) -> Iterator[str]:
        """Text is stored as a string, so it is never a formula."""
        tag, epoch = partial(_tag, prefix), self._sheet.epoch.date()
        for column, value in enumerate(values, self._width + 1):
            place = f' r="{get_column_letter(column)}{self._number}"'
            if isinstance(value, date) and self._date_style and value > max(epoch, FIRST_SOUND_DAY):
                yield tag("c", tag("v", (value - epoch).days), f'{place} s="{self._date_style}"')
            elif isinstance(value, int):
                yield tag("c", tag("v", value), place)
            elif value is not None:
                text = escape("".join(c if c.isprintable() else " " for c in str(value)))
                yield tag("c", tag("is", tag("t", text)), f'{place} s="{style or 0}" t="inlineStr"')


def _tag(prefix: str, name: str, content: object, attributes: str = "") -> str:
    return f"<{prefix}{name}{attributes}>{content}</{prefix}{name}>"


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s{name}=["']([^"']*)""", attributes)
    return found[1] if found else ""


def _cells_in(row: re.Match[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """With their columns, counted from 1."""
    column = 0
    for cell in _CELL.finditer(row[3] or ""):
        letters = _attribute(cell[2], "r").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else column + 1
        yield column, cell


def _with_wide_columns(xml: str, first: int, last: int) -> str:
    """Excel shows #### for a date that has no room. No two ranges of columns may overlap."""
    if not (data := re.search(r"<(\w+:|)sheetData\b", xml)):
        return xml
    head, prefix = xml[: data.start()], data[1]
    ranges = [(first, last, f' width="{COLUMN_WIDTH}" customWidth="1"')]
    for old in _COLUMN.finditer(head):
        low, high = (int(_attribute(old[2], name)) for name in ("min", "max"))
        rest = re.sub(r"""\s(?:min|max)=["']\d+["']""", "", old[2])
        ranges += [(low, min(high, first - 1), rest), (max(low, last + 1), high, rest)]
    columns = "".join(
        f'<{prefix}col min="{a}" max="{b}"{rest}/>' for a, b, rest in sorted(ranges) if a <= b
    )
    return _COLUMNS.sub("", head) + _tag(prefix, "cols", columns) + xml[data.start() :]
