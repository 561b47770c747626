"""Work out new columns for a table of dates. It is checked whole before any row is written."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from fourfall._support.checks import quoted
from fourfall.dates import formats
from fourfall.dates.cleaning import LONGEST_TEXT
from fourfall.dates.errors import AmbiguousDateError
from fourfall.dates.fields import YEAR_DIGITS
from fourfall.dates.parsing import DateReader
from fourfall.tables.cells import Row, RowBlock, Value, cell_fault, is_blank
from fourfall.tables.dates.columns import REMEMBERED_CELLS, DateColumn, Proofs
from fourfall.tables.layout import data_rows, find_table, listed
from fourfall.tables.reading import Table

# Short rows are padded to the widest, so one stray row could blow a small table up.
PADDING_ALWAYS_ALLOWED, PADDING_PER_CHARACTER = 1_000_000, 10
MANY_CELLS = 20
_THREE_NUMBERS = re.compile(r"\D{0,16}\d\d?\D{1,3}\d\d?\D{1,3}\d\d")  # the year is not first
# These are dates, but they are as likely an invoice's number or a version.
_MAYBE_AN_ID = re.compile(r"\d{8}|\d{4}-\d{3}|\d+\.\d+\.\d|\d+[-/. ]\d+[-/. ]\d{3}")

Answer = TypeVar("Answer")
Errors = list[tuple[int, str]]


class NewColumn(NamedTuple):
    """A new column. `compute` takes a date from each of `dates`, and text from each of `texts`."""

    title: str
    dates: tuple[int, ...]
    compute: Callable[..., Value]
    texts: tuple[int, ...] = ()


class DateTable:
    """`typed` are the names of columns and the dates that the command gave."""

    def __init__(
        self, tables: Sequence[Table], reader: DateReader, typed: Sequence[str], saved_order: str
    ) -> None:
        self._fits = reader.in_order(None).orders_that_fit
        self.table, self.layout = find_table(tables, self._is_date, typed, "the dates")
        self.reader, self._typed, self.saved_order = reader, typed, saved_order
        is_1904 = self.table.xlsx and self.table.xlsx.epoch == formats.COUNTS[formats.EXCEL_1904][0]
        if is_1904 and reader.input_format == formats.EXCEL:
            self.reader = DateReader(
                reader.order, reader.years_from, reader.language, formats.EXCEL_1904
            )
        self.width = len(self.layout.names)
        self._additions: Sequence[NewColumn] = ()
        self._columns: list[DateColumn] = []

    def only_date_column(self) -> int:
        layout = self.layout
        if layout.width == 1:
            return 0
        if not layout.sample:
            self._survey()  # A fault in the first row would have ended the sample.
            raise ValueError("the table is empty, so it has no column of dates")
        likeness = {column: self._likeness(cells) for column, cells in self._first_cells().items()}
        best = max(likeness.values())
        if not any(best):
            for column in range(layout.width):
                self._refuse_counts(column)
            raise ValueError("found no column of dates in the first rows; name it with --column")
        found = [column for column in sorted(likeness) if likeness[column] == best]
        if len(found) > 1:
            titles = listed([*map(layout.title, found)])
            raise ValueError(f"there are dates in {titles}; name the column with --column")
        return found[0]

    def prepare(self, additions: Sequence[NewColumn]) -> list[str]:
        """Read the table through, and settle each column's order. Gives what settled them."""
        indexes = dict.fromkeys(index for addition in additions for index in addition.dates)
        for index in indexes:
            self._refuse_counts(index)
            self._refuse_other_cells(index)
            self._refuse_short_years(index)
        self._additions, self.width = additions, max(self.width, max(indexes) + 1)
        self._columns = [DateColumn(n, self.layout.title(n), self.reader) for n in indexes]
        self._survey()
        notes = [each.settle(lambda: self.proofs, self.saved_order) for each in self._columns]
        return [note for note in notes if note]

    @cached_property
    def proofs(self) -> Proofs:
        """From the dates in the command, and from those in any column."""
        proven_order = lru_cache(REMEMBERED_CELLS)(self.reader.proven_order)
        proofs = {order: quoted(text) for text in self._typed if (order := proven_order(text))}
        for first, rows in data_rows(self.table, self.layout):
            for number, (_, _, cells) in enumerate(rows, first):
                for index, cell in enumerate(cells):
                    is_likely = _THREE_NUMBERS.match(cell) and len(cell) <= LONGEST_TEXT
                    if is_likely and (order := proven_order(cell)) and order not in proofs:
                        title = self.layout.title(index)
                        proofs[order] = f"row {number} of {title} ({quoted(cell)})"
        return proofs

    def blocks(self, on_error: Callable[[str], None]) -> Iterator[RowBlock]:
        """The rows of data. A column is worked out for many rows at once, which is quicker."""
        for first, rows in data_rows(self.table, self.layout):
            errors: Errors = []
            dates = {column.index: self._dates_in(column, rows, errors) for column in self._columns}
            columns = [
                _each(
                    compute,
                    [*map(dates.__getitem__, days), *(_cells(rows, index) for index in texts)],
                    title,
                    errors,
                )
                for title, days, compute, texts in self._additions
            ]
            for offset, message in sorted(errors, key=lambda error: error[0]):
                on_error(f"row {first + offset}, {message}")
            yield RowBlock(rows, columns)

    def _dates_in(self, column: DateColumn, rows: list[Row], errors: Errors) -> list[date | None]:
        dates = _each(column.read, [_cells(rows, column.index)], column.title, errors)
        named = len(self.layout.names)
        if 0 < named < self.width and column.index and not self.table.title:
            for offset, (_, _, cells) in enumerate(rows):
                # A delimiter inside an earlier cell would have pushed the true date to the right.
                beside = cells[column.index + 1 :][: max(len(cells) - named, 0)]
                if dates[offset] and not is_blank(cells[named:]) and any(map(self._fits, beside)):
                    dates[offset] = None
                    errors.append((offset, f"{column.title}: it has more cells than the header"))
        return dates

    def _is_date(self, cell: str) -> bool:
        return bool(self._fits(cell))

    def _likeness(self, cells: list[str]) -> tuple[bool, bool, bool]:
        """How surely these are dates. A column of notes may hold a date or two among its words."""
        dates = [cell for cell in cells if self._is_date(cell)]
        is_sure = any(
            formats.count_hint(cell) if self._is_count(cell) else not _MAYBE_AN_ID.fullmatch(cell)
            for cell in dates
        )
        others = {cell for cell in cells if not cell_fault(cell)}.difference(dates)
        return is_sure and len(dates) >= len(others), is_sure, bool(dates)

    def _is_count(self, cell: str) -> bool:
        return self.reader.input_format in formats.COUNTS and bool(formats.NUMBER.fullmatch(cell))

    def _first_cells(self) -> dict[int, list[str]]:
        """Of each column. One that starts empty, such as the day of payment, is followed down."""
        first = {column: self.layout.first_cells(column) for column in range(self.layout.width)}
        empty = {n for n, name in enumerate(self.layout.names) if name and not first[n]}
        for _, rows in data_rows(self.table, self.layout) if empty else ():
            for column in list(empty):
                if cells := [cell for cell in map(str.strip, _cells(rows, column)) if cell]:
                    first[column] = cells
                    empty.remove(column)
        return first

    def _refuse_counts(self, column: int) -> None:
        hints = [formats.count_hint(cell) for cell in self.layout.first_cells(column)]
        if hints and all(hints) and column not in self.layout.value_columns:
            raise ValueError(f"{self.layout.title(column)} holds numbers, not dates. {hints[0]}")

    def _refuse_other_cells(self, column: int) -> None:
        """One refusal for the column says more than the same complaint about every row."""
        cells = self.layout.first_cells(column)
        if len(set(cells)) >= MANY_CELLS and not any(map(self._is_date, cells)):
            raise ValueError(
                f"{self.layout.title(column)} holds no dates, but such as {quoted(cells[0])}; "
                "if they are dates, give their pattern, as in --input-format %d%m%Y"
            )

    def _refuse_short_years(self, column: int) -> None:
        dates = [cell for cell in self.layout.first_cells(column) if self._is_date(cell)]
        if self.reader.years_from or self.reader.input_format or not dates:
            return
        years = (self.reader.fields_of(cell)[0].year or "" for cell in dates)
        if all(len(year) < YEAR_DIGITS - 1 for year in years):
            raise AmbiguousDateError(
                f"the years in {self.layout.title(column)} have no century, as in "
                f"{quoted(dates[0])}; name the hundred years meant, as in --years-from 1950"
            )

    def _survey(self) -> None:
        widest_row, blank = self.layout.first_row, " \t" + (self.layout.delimiter or "")
        row_count = cell_count = characters = 0
        for first, rows in data_rows(self.table, self.layout):
            counts = [len(cells) for _, _, cells in rows]
            if max(counts) > self.width:
                self.width, widest_row = max(counts), first + counts.index(max(counts))
            is_even = min(counts) == self.width  # Then blank rows need no padding either.
            filled = rows if is_even else [row for row in rows if row[0].strip(blank)]
            row_count += len(filled)
            cell_count += (
                sum(counts) if len(filled) == len(rows) else sum(len(r[2]) for r in filled)
            )
            characters += sum([len(text) for text, _, _ in filled])
            for column in self._columns:
                column.observe(enumerate(_cells(rows, column.index), first))
        padding = row_count * self.width - cell_count
        if padding > (limit := max(PADDING_ALWAYS_ALLOWED, PADDING_PER_CHARACTER * characters)):
            raise ValueError(
                f"row {widest_row} has {self.width:,} cells, and padding the other rows to match "
                f"would add {padding:,} empty cells; the limit for a table this size is {limit:,}"
            )


def _cells(rows: list[Row], index: int) -> list[str]:
    try:
        return [cells[index] for _, _, cells in rows]
    except IndexError:
        return [cells[index] if index < len(cells) else "" for _, _, cells in rows]


def _each(
    function: Callable[..., Answer], columns: Sequence[Sequence[object]], title: str, errors: Errors
) -> list[Answer | None]:
    """The function of each row. It is None where an input is, and where it is refused."""
    if all(map(all, columns)):
        try:
            return list(map(function, *columns))
        except ValueError:
            pass  # Go through them again, one by one.
    answers: list[Answer | None] = []
    for offset, inputs in enumerate(zip(*columns, strict=True)):
        try:
            answers.append(None if None in inputs else function(*inputs))
        except ValueError as error:
            answers.append(None)
            errors.append((offset, f"{title}: {error}"))
    return answers
