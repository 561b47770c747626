"""The one writer of tables. It writes what the file's name says, and leaves old cells alone."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from itertools import chain, count, islice
from pathlib import Path
from typing import IO

from fourfall._support.files import atomic_write
from fourfall.tables.cells import Row, RowBlock, Value, is_blank
from fourfall.tables.layout import TableLayout
from fourfall.tables.reading import Table
from fourfall.tables.text import BYTE_ORDER_MARK, Encoding, telling_sample

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
# The delimiters that each name promises. The first replaces any other.
SUFFIX_DELIMITERS = {".csv": ",;|", ".tsv": "\t", ".tab": "\t"}
# Other programs go by these endings, and could not open delimited text that had one.
OTHER_FORMATS = {
    ".xlsb", ".xls", ".xltx", ".xltm", ".ods", ".numbers",
    ".pdf", ".doc", ".docx", ".odt", ".pages", ".pptx", ".png", ".jpg", ".jpeg",
    ".npz", ".pt", ".zip", ".gz", ".bz2", ".xz", ".zst", ".7z", ".tar", ".tgz",
    ".parquet", ".feather", ".arrow", ".pkl", ".npy", ".h5", ".sqlite", ".db", ".mdb", ".accdb",
    ".json", ".jsonl", ".xml", ".html", ".ics",
}  # fmt: skip
# These have two spellings of some characters, so encoding their text again could change bytes.
REDUNDANT_ENCODINGS = ("cp932", "cp950", "big5")
LONGEST_NUMBER = 11  # A spreadsheet rounds a longer one, or shows it as 1.2E+11.
_NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]')
_CONTROL_CODES = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]|\r(?!\n)")
_NUMBER = re.compile(r"0|-?[1-9][0-9]*|-?(?:0|[1-9][0-9]*)\.[0-9]*[1-9]")
_MAYBE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_ISO_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?")


def suffix_of(output: Path | None) -> str:
    return output.suffix.lower() if output else ""


def refuse_other_formats(output: Path | None) -> None:
    if suffix_of(output) in OTHER_FORMATS:
        raise ValueError(
            f"a table cannot be written as {suffix_of(output)}; "
            "end the output's name in .csv, .tsv, .txt or .xlsx"
        )


def write_rows(path: Path, rows: Iterable[Sequence[Value]]) -> None:
    """A new table."""
    refuse_other_formats(path)
    with atomic_write(path) as file:
        if suffix_of(path) in WORKBOOK_SUFFIXES:
            _write_new_workbook(file, path, rows)
        else:
            delimiter = SUFFIX_DELIMITERS.get(suffix_of(path), "\t")[0]
            file.writelines(f"{delimiter.join(_as_cells(row))}\n".encode() for row in rows)


def show(text: str, encoding: Encoding) -> None:
    """A program gets the encoding that came in. A terminal gets control codes spelled out."""
    if _is_for_terminal(None):
        sys.stdout.write(_CONTROL_CODES.sub(_spelled_out, text.removeprefix(BYTE_ORDER_MARK)))
    else:
        sys.stdout.buffer.write(encoding.encode(text))


def _spelled_out(code: re.Match[str]) -> str:
    return "\n" if code[0] == "\r" else ascii(code[0]).strip("'")


@dataclass
class TableWriter:
    """Writes a table with new columns after its first `width`. With no `table`, it is a new one."""

    table: Table | None
    layout: TableLayout
    width: int
    source_column: int  # In a workbook, the new columns join the table that this one is in.
    new_titles: Sequence[str]
    output: Path | None  # None is standard output
    list_delimiter: str = "\t"  # for a plain list, which has none of its own

    def __post_init__(self) -> None:
        self.encoding = self.table.encoding if self.table else Encoding()
        self.is_workbook = suffix_of(self.output) in WORKBOOK_SUFFIXES
        has_it = any(self.list_delimiter in row[0] for row in self.layout.sample)
        own = self.layout.delimiter or ("\t" if has_it else self.list_delimiter)
        allowed = SUFFIX_DELIMITERS.get(suffix_of(self.output), own)
        self.delimiter = own if own in allowed else allowed[0]
        is_redundant = self.encoding.name in REDUNDANT_ENCODINGS
        self._source_offset = 0 if is_redundant and not _is_for_terminal(self.output) else None

    def write(self, blocks: Iterable[RowBlock]) -> None:
        """`blocks` hold every row below the header."""
        if self.output is None:
            for piece in chain([self.top_text()], map(self._text_of, blocks)):
                show(piece, self.encoding)
            return
        with atomic_write(self.output) as file:
            if self.is_workbook:
                self._write_workbook(file, self.output, blocks)
            else:
                pieces = chain([self.top_text()], map(self._text_of, blocks))
                file.writelines(map(self.encoding.encode, pieces))

    @cached_property
    def titles(self) -> list[str]:
        """No two columns share a name, which Excel's tables need and --column does too."""
        taken, titles = {name.casefold() for name in self.layout.names}, []
        for title in self.new_titles:
            numbered = chain([title], (f"{title} {number}" for number in count(2)))
            titles.append(next(each for each in numbered if each.casefold() not in taken))
            taken.add(titles[-1].casefold())
        return titles

    @cached_property
    def top_rows(self) -> list[Row]:
        """The header, after any rows above it."""
        if self.table is None:
            return [(self.delimiter.join(self.layout.names), "\n", self.layout.names)]
        return list(islice(self.table.rows(self.layout.delimiter), self.layout.first_row))

    def top_text(self) -> str:
        lines = [self.old_text(row) + row[1] for row in self.top_rows[:-1]]
        lines += [self.start(row) + self.joined(self.titles) + row[1] for row in self.top_rows[-1:]]
        return self._mark() + "".join(lines)

    def start(self, row: Row) -> str:
        """All that comes before a row's first new cell. Rows must be asked for in order."""
        return self.old_text(row) + self.delimiter * (1 + self.width - len(row[2]))

    def joined(self, values: Sequence[Value]) -> str:
        return self.delimiter.join(_as_cells(values))

    def old_text(self, row: Row) -> str:
        text, end, cells = row
        original = self._original_bytes(text, end)
        is_lone_cell = self.layout.delimiter is None and self.delimiter not in text
        if self.table and (self.delimiter == self.layout.delimiter or is_lone_cell):
            return original
        return self.delimiter.join(_quoted(cell, self.delimiter) for cell in cells)

    def _original_bytes(self, text: str, end: str) -> str:
        """The text, spelled so that encoding it gives the very bytes that it came from."""
        if self._source_offset is None or self.table is None:
            return text
        start, length = self._source_offset, len(self.encoding.encode(text))
        self._source_offset += length + len(end)
        if text.isascii():
            return text
        with self.table.path.open("rb") as file:
            file.seek(start)
            return file.read(length).decode("ascii", "surrogateescape")

    def _mark(self) -> str:
        """Without one, Excel would misread the accents in a sheet that is saved as text."""
        if self.table and self.table.title and self.output:
            with self.table.path.open("rb") as file:
                return BYTE_ORDER_MARK if telling_sample(file) else ""
        return self.table.mark if self.table else ""

    def _text_of(self, block: RowBlock) -> str:
        rows, delimiter, room = block.rows, self.delimiter, self.width + 1
        texts = [text for text, _, _ in rows]
        is_as_written = delimiter == self.layout.delimiter or (
            self.layout.delimiter is None and delimiter not in "".join(texts)
        )
        if not is_as_written or self._source_offset is not None:
            texts = [*map(self.old_text, rows)]
        added = map(delimiter.join, zip(*map(_as_cells, block.columns), strict=True))
        blank = f' \t"{delimiter}'
        return "".join(
            [
                f"{text}{delimiter * (room - len(cells))}{new}{end}"
                if text.strip(blank)
                else text + end
                for text, (_, end, cells), new in zip(texts, rows, added, strict=True)
            ]
        )

    def _write_workbook(self, file: IO[bytes], output: Path, blocks: Iterable[RowBlock]) -> None:
        above: list[Value] = [None] * (len(self.top_rows) - 1)
        top = RowBlock(
            self.top_rows, [[*above, each][: len(self.top_rows)] for each in self.titles]
        )
        rows = (each for block in chain([top], blocks) for each in _rows_with_values(block))
        if self.table and self.table.xlsx:
            from fourfall.tables.xlsx_editing import add_columns

            new = (values for _, values in rows)
            header = self.layout.first_row, self.source_column + 1
            add_columns(self.table.xlsx, header, self.titles, new, file, suffix_of(output))
        else:
            cells = ([*self._old_values(old), *new] for old, new in rows)
            _write_new_workbook(file, output, cells, self.table.title if self.table else "")

    def _old_values(self, cells: list[str]) -> list[Value]:
        values = [] if is_blank(cells) else [*map(self._typed, cells)]
        return values + [None] * (self.width - len(values))

    def _typed(self, cell: str) -> Value:
        """Text becomes a number only if it would print the same, and mean the same."""
        if self.table and self.table.title:  # The cell was a date or a number in its own workbook.
            with suppress(ValueError):
                if _ISO_MOMENT.fullmatch(cell):
                    return (datetime if ":" in cell else date).fromisoformat(cell)
                return float(cell) if _NUMBER.fullmatch(cell) else cell
        if len(cell) > LONGEST_NUMBER or not _NUMBER.fullmatch(cell):
            return cell
        # Where commas do not part the cells, a point may well part the thousands.
        is_unclear = self.layout.delimiter != "," and _MAYBE_THOUSANDS.fullmatch(cell)
        return cell if is_unclear or "e" in str(float(cell)) else float(cell)


def _is_for_terminal(output: Path | None) -> bool:
    return output is None and sys.stdout.isatty()


def _rows_with_values(block: RowBlock) -> Iterator[tuple[list[str], list[Value]]]:
    for (_, _, cells), *values in zip(block.rows, *block.columns, strict=True):
        yield cells, values


def _write_new_workbook(
    file: IO[bytes], path: Path, rows: Iterable[Sequence[Value]], title: str = ""
) -> None:
    from fourfall.tables.workbooks import write_new

    if suffix_of(path) != ".xlsx":
        raise ValueError("a new workbook has no macros, so its name must end in .xlsx")
    write_new(file, rows, title)


def _as_cells(values: Sequence[Value]) -> list[str]:
    cells = ["" if value is None else str(value) for value in values]
    if _NEEDS_QUOTES.search("".join(cells)):
        return [_in_quotes(cell) if _NEEDS_QUOTES.search(cell) else cell for cell in cells]
    return cells


def _quoted(cell: str, delimiter: str) -> str:
    return _in_quotes(cell) if any(mark in cell for mark in f'{delimiter}"\r\n') else cell


def _in_quotes(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
