"""Add columns to one sheet of an .xlsx workbook, and copy all the rest byte for byte.

Saving with a library would drop charts, drawings and the stored result of every formula.
"""

import re
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import partial
from html import escape, unescape
from typing import IO

from fourfall._support.checks import printable
from fourfall.tables import xlsx
from fourfall.tables.cells import Value
from fourfall.tables.workbooks import FIRST_SOUND_DAY, MOST_COLUMNS
from fourfall.tables.xlsx import XlsxSheet, attribute, column_letters, corners, element

STYLES, CONTENT_TYPES = "xl/styles.xml", "[Content_Types].xml"
SHORT_DATE = "14"  # the number format that follows the reader's country
WHOLE_DATES = (SHORT_DATE, "15", "31")  # the built-in formats with a day, a month and a year
COLUMN_WIDTH, LONG_DATE_WIDTH, LONGEST_TITLE_WIDTH = 16, 34, 40
MAIN_TYPES = {
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml",
    ".xlsm": "application/vnd.ms-excel.sheet.macroEnabled.main+xml",
}
_MAIN_TYPE = re.compile(r"application/vnd\.[\w.-]+\.(?:sheet|template)[\w.]*\.main\+xml")
_DATE_STYLE = ' numFmtId="{}" fontId="0" fillId="0" borderId="0" applyNumberFormat="1"'
_COLUMN, _COLUMNS, _FORMATS = map(element, ("col", "cols", "cellXfs"))
_RANGE = re.compile(r"(\$?[A-Z]{1,3}\$?\d*:\$?)([A-Z]{1,3})(\$?\d*)$")
_RANGE_ATTRIBUTE = re.compile(r'(<(?:\w+:)?(?:table|autoFilter|sortState)\s[^>]*?\bref=")([^"]*)')
_DIMENSION = re.compile(r'(<(?:\w+:)?dimension ref=")([^"]*)')
_GROWING_NAMES = ("_xlnm._FilterDatabase", "_xlnm.Print_Area")


def add_columns(
    sheet: XlsxSheet,
    header: xlsx.Place,
    titles: Sequence[str],
    rows: Iterable[Sequence[Value]],
    file: IO[bytes],
    suffix: str,
) -> None:
    """`rows` hold the new cells of every row of the sheet.

    `header` is the title of the column that they were worked out from, or in row 0 if it has none.
    """
    with zipfile.ZipFile(sheet.file) as archive:
        if suffix == ".xlsx" and any("vbaProject" in name for name in archive.namelist()):
            raise ValueError("a workbook with macros must end in .xlsm")
        editor = _SheetEditor(sheet, archive, header, titles)
        types = _MAIN_TYPE.sub(MAIN_TYPES[suffix], archive.read(CONTENT_TYPES).decode())
        changed = editor.other_parts | {CONTENT_TYPES: types}
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in dict.fromkeys(archive.namelist()):
                with copy.open(name, "w") as part, archive.open(name) as source:
                    if name == sheet.part:
                        part.writelines(piece.encode() for piece in editor.sheet_xml(rows))
                    elif name in changed:
                        part.write(changed[name].encode())
                    else:
                        shutil.copyfileobj(source, part)


class _SheetEditor:
    def __init__(
        self, sheet: XlsxSheet, archive: zipfile.ZipFile, header: xlsx.Place, titles: Sequence[str]
    ) -> None:
        self._sheet, self._archive, (self._header_row, source) = sheet, archive, header
        self._titles, self.other_parts = titles, dict[str, str]()
        self._date_style, self._date_width = self._add_date_style()
        in_use = {column for column, last in sheet.last_rows.items() if last >= self._header_row}
        table = self._excel_table(source)
        self._first = (
            corners(attribute(table[1], "ref"))[1][1] if table else max(in_use, default=1)
        ) + 1
        self._last = self._first + len(titles) - 1
        if self._last > MOST_COLUMNS:
            raise ValueError("the sheet has no room for more columns")
        if table:
            self._grow_excel_table(*table, in_use)
        self._grow_named_ranges()

    def sheet_xml(self, rows: Iterable[Sequence[Value]]) -> Iterator[str]:
        self._waiting = ((n, row) for n, row in enumerate(rows, 1) if set(row) != {None})
        self._next, self._number = next(self._waiting, None), 0
        for place, piece in enumerate(xlsx.pieces(self._archive, self._sheet.part)):
            if not place:
                piece = self._with_wide_columns(_DIMENSION.sub(self._grown_attribute, piece))
            yield xlsx.ROW.sub(self._row, _RANGE_ATTRIBUTE.sub(self._grown_attribute, piece))
        if self._next:
            raise ValueError(f"row {self._next[0]} is stored in a way that cannot be edited")

    def _excel_table(self, column: int) -> tuple[str, str] | None:
        """The part and the XML of the range that is formatted as a table, and has this column."""
        for part in xlsx.related_parts(self._archive, self._sheet.part).values():
            if "/tables/" in part and part in self._archive.namelist():
                xml = self._archive.read(part).decode()
                (top, left), (_, right) = corners(attribute(xml, "ref"))
                if top == self._header_row and left <= column <= right:
                    return part, xml
        return None

    def _grow_excel_table(self, part: str, xml: str, in_use: set[int]) -> None:
        """Results outside the table would stay behind when it is sorted."""
        name, count = attribute(xml, "displayName"), len(self._titles)
        if in_use.intersection(range(self._first, self._last + 1)):
            raise ValueError(
                f"the table {name} has no room to grow; insert {count} empty "
                f"column{'s' * (count > 1)} after column {column_letters(self._first - 1)}"
            )
        columns = element("tableColumns").search(xml)
        if not columns or attribute(xml, "tableType") == "queryTable":
            raise ValueError(f"the table {name} comes from a query; give an --output in .csv")
        prefix = columns[1]
        ids = [int(attribute(each[2], "id")) for each in element("tableColumn").finditer(xml)]
        added = "".join(
            f'<{prefix}tableColumn id="{number}" name="{escape(title)}"/>'
            for number, title in enumerate(self._titles, max(ids) + 1)
        )
        grown = _tag(prefix, "tableColumns", columns[3] + added, f' count="{len(ids) + count}"')
        xml = xml[: columns.start()] + grown + xml[columns.end() :]
        self.other_parts[part] = _RANGE_ATTRIBUTE.sub(self._grown_attribute, xml)

    def _grow_named_ranges(self) -> None:
        def grown(name: re.Match[str]) -> str:
            is_ours = attribute(name[2], "localSheetId") == str(self._sheet.index)
            if not (is_ours and attribute(name[2], "name") in _GROWING_NAMES and name[3]):
                return name[0]
            return _tag(name[1], "definedName", self._grown(name[3]), name[2])

        xml = self._archive.read(xlsx.WORKBOOK).decode()
        self.other_parts[xlsx.WORKBOOK] = element("definedName").sub(grown, xml)

    def _grown_attribute(self, found: re.Match[str]) -> str:
        return found[1] + self._grown(found[2])

    def _grown(self, reference: str) -> str:
        def widened(found: re.Match[str]) -> str:
            last = max(xlsx.column_number(found[2]), self._last)
            return f"{found[1]}{column_letters(last)}{found[3]}"

        return _RANGE.sub(widened, reference if ":" in reference else f"{reference}:{reference}")

    def _add_date_style(self) -> tuple[int | None, int]:
        """One more cell format, like that of most dates here. Gives its number and its width."""
        styles = self._archive.read(STYLES).decode() if STYLES in self._archive.namelist() else ""
        if not (found := _FORMATS.search(styles)) or not found[3]:
            return None, COLUMN_WIDTH
        codes = {
            attribute(each[2], "numFmtId"): unescape(attribute(each[2], "formatCode")).lower()
            for each in element("numFmt").finditer(styles[: found.start()])
        }
        ids = [attribute(each[2], "numFmtId") for each in element("xf").finditer(found[3])]
        used = (self._sheet.styles.get(place, 0) for place in self._sheet.date_cells)
        counts = Counter(ids[style] for style in used if style < len(ids))
        whole = (id_ for id_, _ in counts.most_common() if _shows_whole_date(id_, codes))
        chosen = next(whole, SHORT_DATE)
        added = _tag(found[1], "xf", "", _DATE_STYLE.format(chosen))
        formats = _tag(found[1], "cellXfs", found[3] + added, f' count="{len(ids) + 1}"')
        self.other_parts[STYLES] = styles[: found.start()] + formats + styles[found.end() :]
        is_long = re.search("ddd|mmmm", codes.get(chosen, ""))
        return len(ids), LONG_DATE_WIDTH if is_long else COLUMN_WIDTH

    def _row(self, row: re.Match[str]) -> str:
        self._number = int(attribute(row[2], "r") or self._number + 1)
        if not self._next or self._next[0] != self._number:
            return row[0]
        values, self._next = self._next[1], next(self._waiting, None)
        cells, prefix = dict(xlsx.cells_in(row)), row[1]
        before = [cell for column, cell in cells.items() if column < self._first]
        after = [cell[0] for column, cell in cells.items() if column > self._last]
        is_header = self._number == self._header_row and before
        style = attribute(before[-1][2], "s") if is_header else ""
        content = [*(cell[0] for cell in before), *self._new_cells(values, prefix, style), *after]
        return _tag(prefix, "row", "".join(content), re.sub(r'\sspans="[^"]*"', "", row[2]))

    def _new_cells(self, values: Sequence[Value], prefix: str, style: str) -> Iterator[str]:
        """Text is stored as a string, so it is never a formula."""
        tag, epoch = partial(_tag, prefix), self._sheet.epoch
        for column, value in enumerate(values, self._first):
            place = f' r="{column_letters(column)}{self._number}"'
            if isinstance(value, date) and self._date_style and value > max(epoch, FIRST_SOUND_DAY):
                yield tag("c", tag("v", (value - epoch).days), f'{place} s="{self._date_style}"')
            elif isinstance(value, int):
                yield tag("c", tag("v", value), f'{place} s="0"')
            elif value is not None:
                text = escape(printable(str(value)))
                yield tag("c", tag("is", tag("t", text)), f'{place} s="{style or 0}" t="inlineStr"')

    def _with_wide_columns(self, xml: str) -> str:
        """Excel shows #### for a date that has no room. No two ranges of columns may overlap."""
        if not (data := re.search(r"<(\w+:|)sheetData\b", xml)):
            return xml
        head, prefix = xml[: data.start()], data[1]
        width = max(self._date_width, min(max(map(len, self._titles)) + 4, LONGEST_TITLE_WIDTH))
        ranges = [(self._first, self._last, f' width="{width}" customWidth="1"')]
        for old in _COLUMN.finditer(head):
            low, high = (int(attribute(old[2], name)) for name in ("min", "max"))
            rest = re.sub(r"""\s(?:min|max)=["']\d+["']""", "", old[2])
            ranges += [(low, min(high, self._first - 1), rest)]
            ranges += [(max(low, self._last + 1), high, rest)]
        columns = "".join(
            f'<{prefix}col min="{a}" max="{b}"{rest}/>' for a, b, rest in sorted(ranges) if a <= b
        )
        return _COLUMNS.sub("", head) + _tag(prefix, "cols", columns) + xml[data.start() :]


def _shows_whole_date(number_format: str, codes: dict[str, str]) -> bool:
    if (code := codes.get(number_format)) is None:
        return number_format in WHOLE_DATES
    return "d" in code and "y" in code and ":" not in code


def _tag(prefix: str, name: str, content: object, attributes: str = "") -> str:
    return f"<{prefix}{name}{attributes}>{content}</{prefix}{name}>"
