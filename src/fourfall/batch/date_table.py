"""Add columns to a table of dates. It is read through and checked before any row is written."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from fourfall._checks import quoted
from fourfall.batch.table_file import Row, TableFile, encoded_like, readable
from fourfall.batch.table_structure import Structure, blanks
from fourfall.dates.cleaning import LONGEST_TEXT
from fourfall.dates.errors import AmbiguousDateError
from fourfall.dates.fields import DAY_FIRST, MONTH_FIRST, SETTLED
from fourfall.dates.parsing import Reader

ORDER_WORDS = {MONTH_FIRST: "month first", DAY_FIRST: "day first"}
REMEMBERED_CELLS = 8_192
# Short rows are padded to the widest, so one stray row could blow a small table up.
PADDING_ALWAYS_ALLOWED, PADDING_PER_CHARACTER = 1_000_000, 10
_ISO_LENGTH = len("2004-11-01")
_THREE_NUMBERS = re.compile(r"\D{0,16}\d\d?\D{1,3}\d\d?\D{1,3}\d\d")  # the year is not first

Answer = TypeVar("Answer")
Proofs = dict[str, str]
"""For each order, where the first cell is that only it fits."""


class Addition(NamedTuple):
    """A new column. `compute` takes the date in each of `columns`."""

    title: str
    columns: tuple[int, ...]
    compute: Callable[..., object]


class DateColumn:
    def __init__(self, index: int, title: str, reader: Reader) -> None:
        self.index, self.title, self.reader = index, title, reader
        self.proofs: Proofs = {}
        self.needs_order = False
        self._orders_that_fit = _remembering(reader.orders_that_fit)
        self._read = _remembering(lambda cell: self.reader.read(cell))

    def observe(self, number: int, cell: str) -> None:
        orders = self._orders_that_fit(cell)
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
        self, table: TableFile, structure: Structure, additions: Sequence[Addition], reader: Reader
    ) -> None:
        self._table, self._structure, self._additions = table, structure, additions
        indexes = dict.fromkeys(index for addition in additions for index in addition.columns)
        self._columns = [DateColumn(index, structure.title(index), reader) for index in indexes]
        self._width = max([len(structure.names), *(index + 1 for index in indexes)])
        self.has_bare_commas = False
        self._survey()
        self.notes = [] if reader.order else self._settle_orders(reader)

    def lines(self, delimiter: str, on_error: Callable[[str], None]) -> Iterator[str]:
        """Every row as it was, with its new cells."""
        rows = enumerate(self._table.rows(self._structure.delimiter), start=1)
        for number, (text, end, cells) in islice(rows, self._structure.first_row):
            if number == self._structure.first_row:
                text += delimiter * (self._width - len(cells))
                titles = "".join(delimiter + _as_cell(a.title) for a in self._additions)
                text += encoded_like(text, titles)
            yield text + end
        blank = blanks(self._structure.delimiter)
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

    def _data_rows(self) -> Iterator[tuple[int, Row]]:
        rows = enumerate(self._table.rows(self._structure.delimiter), start=1)
        return islice(rows, self._structure.first_row, None)

    def _survey(self) -> None:
        widest_row, blank = self._structure.first_row, blanks(self._structure.delimiter)
        row_count = cell_count = characters = 0
        for number, (text, _, cells) in self._data_rows():
            count = len(cells)
            if count > self._width:
                self._width, widest_row = count, number
            if not text.strip(blank):
                continue
            row_count, cell_count = row_count + 1, cell_count + count
            characters += len(text)
            if count == 1 and "," in text and not text.startswith('"'):
                self.has_bare_commas = True
            for column in self._columns:
                # Four digits first are a year, and say nothing of the order.
                if column.index < count and not cells[column.index][:4].isdigit():
                    column.observe(number, cells[column.index])
        padding = row_count * self._width - cell_count
        if padding > (limit := max(PADDING_ALWAYS_ALLOWED, PADDING_PER_CHARACTER * characters)):
            raise ValueError(
                f"row {widest_row} has {self._width:,} cells, and padding the other rows to match "
                f"would add {padding:,} empty cells; the limit for a table this size is {limit:,}"
            )

    def _settle_orders(self, reader: Reader) -> list[str]:
        """A column that proves nothing goes by the table's other dates, if they agree."""
        for column in self._columns:
            if len(column.proofs) > 1:
                raise AmbiguousDateError(
                    f"in {column.title}, {_both(column.proofs)}; mend one, or pass --order"
                )
        is_in_doubt = any(column.needs_order and not column.proofs for column in self._columns)
        elsewhere = self._proofs_in_any_column(reader) if is_in_doubt else {}
        notes = []
        for column in self._columns:
            proofs = column.proofs or elsewhere
            order = next(iter(proofs)) if len(proofs) == 1 else None
            column.reader = Reader(order, reader.years_from)
            if column.needs_order:
                notes.append(_order_note(column.title, proofs))
        return notes

    def _proofs_in_any_column(self, reader: Reader) -> Proofs:
        proofs: Proofs = {}
        order_proved_by = _remembering(partial(_order_proved, reader))
        for number, (_, _, cells) in self._data_rows():
            for index, cell in enumerate(cells):
                order = _THREE_NUMBERS.match(cell) and order_proved_by(cell)
                if order and order not in proofs:
                    proofs[order] = (
                        f"row {number} of {self._structure.title(index)} ({quoted(cell)})"
                    )
        return proofs


def _remembering(function: Callable[[str], Answer]) -> Callable[[str], Answer]:
    """Dates repeat, so answers are kept, except for cells that are too long to be worth it."""

    def answer(cell: str) -> Answer:
        return function(readable(cell))

    remembered = lru_cache(REMEMBERED_CELLS)(answer)
    return lambda cell: remembered(cell) if len(cell) <= LONGEST_TEXT else answer(cell)


def _order_proved(reader: Reader, cell: str) -> str | None:
    """Only a whole date proves anything. A version number such as 1.13.20 does not."""
    orders = reader.orders_that_fit(cell)
    if orders in ([DAY_FIRST], [MONTH_FIRST]):
        with suppress(ValueError):
            reader.read(cell)
            return orders[0]
    return None


def _order_note(title: str, proofs: Proofs) -> str:
    if len(proofs) == 1:
        [(order, proof)] = proofs.items()
        return f"Reading {title} {ORDER_WORDS[order]}, as {proof} shows."
    disagreement = f", and the other dates disagree: {_both(proofs)}" if proofs else ""
    return (
        f"Nothing in {title} shows whether the day or the month is first{disagreement}. "
        "Slashes are read month first and dots day first, unless you pass --order."
    )


def _both(proofs: Proofs) -> str:
    return " but ".join(f"{cell} is {ORDER_WORDS[order]}" for order, cell in proofs.items())


def _as_cell(title: str) -> str:
    needs_quotes = any(mark in title for mark in ',;|\t"\r\n')
    return '"' + title.replace('"', '""') + '"' if needs_quotes else title
