"""Add columns to a table of dates. A first pass settles day or month first; a second writes."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from fourfall._checks import quoted
from fourfall.batch.table_file import TableFile, readable
from fourfall.batch.table_layout import Layout
from fourfall.dates.errors import AmbiguousDateError
from fourfall.dates.fields import DAY_FIRST, MONTH_FIRST, SETTLED
from fourfall.dates.parsing import Reader

ORDER_WORDS = {MONTH_FIRST: "month first", DAY_FIRST: "day first"}
REMEMBERED_CELLS = 8_192
_ISO_LENGTH = len("2004-11-01")


class Addition(NamedTuple):
    """A new column. `compute` takes the date in each of `columns`."""

    title: str
    columns: tuple[int, ...]
    compute: Callable[..., object]


class DateColumn:
    def __init__(self, index: int, title: str, reader: Reader) -> None:
        self.index, self.title, self.reader = index, title, reader
        self.proofs: dict[str, str] = {}  # for each order, the first cell that only it fits
        self.needs_order = False
        self._orders_that_fit = lru_cache(REMEMBERED_CELLS)(reader.orders_that_fit)
        self._read = lru_cache(REMEMBERED_CELLS)(lambda cell: self.reader.read(readable(cell)))

    def observe(self, number: int, cell: str) -> None:
        orders = self._orders_that_fit(readable(cell))
        if len(orders) > 1:
            self.needs_order = True
        elif orders and orders[0] != SETTLED and orders[0] not in self.proofs:
            self.proofs[orders[0]] = f"row {number} ({quoted(cell)})"

    def read(self, cell: str) -> date | None:
        """None for a blank cell."""
        if len(cell) == _ISO_LENGTH and cell[4] == cell[7] == "-":
            try:
                return date.fromisoformat(cell)
            except ValueError:
                pass  # the full reader says why
        return self._read(cell) if cell.strip(' \t"') else None


class DateTable:
    def __init__(
        self, table: TableFile, layout: Layout, additions: Sequence[Addition], reader: Reader
    ) -> None:
        self._table, self._layout, self._additions = table, layout, additions
        indexes = dict.fromkeys(index for addition in additions for index in addition.columns)
        self._columns = [DateColumn(index, layout.title(index), reader) for index in indexes]
        self._width = layout.width
        self.has_bare_commas = False
        self._survey()
        self.notes = [] if reader.order else self._settle_orders(reader)

    def lines(self, delimiter: str, on_error: Callable[[str], None]) -> Iterator[str]:
        """Every row as it was, with its new cells."""
        rows = enumerate(self._table.rows(self._layout.delimiter), start=1)
        for number, (text, end, cells) in islice(rows, self._layout.first_row):
            if number == self._layout.first_row:
                text += delimiter * (self._width - len(cells))
                text += "".join(delimiter + _as_cell(a.title) for a in self._additions)
            yield text + end
        blank = " \t" + (self._layout.delimiter or "")
        for number, (text, end, cells) in rows:
            if text.strip(blank):
                if missing := self._width - len(cells):
                    text, cells = text + delimiter * missing, cells + [""] * missing
                for value in self._new_cells(number, cells, on_error):
                    text += delimiter + value
            yield text + end

    def _new_cells(
        self, number: int, cells: list[str], on_error: Callable[[str], None]
    ) -> list[str]:
        dates = {}
        for column in self._columns:
            try:
                dates[column.index] = column.read(cells[column.index])
            except ValueError as error:
                dates[column.index] = None
                on_error(f"row {number}, {column.title}: {error}")
        values = []
        for title, columns, compute in self._additions:
            inputs = [*map(dates.get, columns)]
            try:
                values.append(str(compute(*inputs)) if all(inputs) else "")
            except ValueError as error:
                values.append("")
                on_error(f"row {number}, {title}: {error}")
        return values

    def _survey(self) -> None:
        rows = enumerate(self._table.rows(self._layout.delimiter), start=1)
        for number, (text, _, cells) in islice(rows, self._layout.first_row, None):
            count = len(cells)
            if count > self._width:
                self._width = count
            if count == 1 and "," in text and not text.startswith('"'):
                self.has_bare_commas = True
            for column in self._columns:
                # Four digits first are a year, and say nothing of the order.
                if column.index < count and not cells[column.index][:4].isdigit():
                    column.observe(number, cells[column.index])

    def _settle_orders(self, reader: Reader) -> list[str]:
        """A column that proves nothing goes by the other columns, if they agree."""
        for column in self._columns:
            if len(column.proofs) > 1:
                both = " but ".join(f"{c} is {ORDER_WORDS[o]}" for o, c in column.proofs.items())
                raise AmbiguousDateError(f"in {column.title}, {both}; mend one, or pass --order")
        shared = {order: cell for column in self._columns for order, cell in column.proofs.items()}
        notes = []
        for column in self._columns:
            proofs = column.proofs or (shared if len(shared) == 1 else {})
            order = next(iter(proofs), None)
            column.reader = Reader(order, reader.years_from)
            if column.needs_order and order:
                notes.append(
                    f"Reading {column.title} {ORDER_WORDS[order]}, as {proofs[order]} shows."
                )
            elif column.needs_order:
                notes.append(
                    f"Nothing in {column.title} shows whether the day or the month is first. "
                    "Slashes are read month first and dots day first, unless you pass --order."
                )
        return notes


def _as_cell(title: str) -> str:
    needs_quotes = any(mark in title for mark in ',;\t"\n')
    return '"' + title.replace('"', '""') + '"' if needs_quotes else title
