"""Add columns to a table of dates. It is read through and checked before any row is written."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar

from fourfall._checks import quoted
from fourfall.dates.parsing import Reader
from fourfall.tables.dates.columns import DateColumn, Proofs, order_prover
from fourfall.tables.layout import Structure, blanks
from fourfall.tables.reading import Row, TableFile

# Short rows are padded to the widest, so one stray row could blow a small table up.
PADDING_ALWAYS_ALLOWED, PADDING_PER_CHARACTER = 1_000_000, 10
_THREE_NUMBERS = re.compile(r"\D{0,16}\d\d?\D{1,3}\d\d?\D{1,3}\d\d")  # the year is not first

Answer = TypeVar("Answer")
Value = date | int | str | None
Errors = list[tuple[int, str]]


class Addition(NamedTuple):
    """A new column. `compute` takes a date from each of `dates`, and text from each of `texts`."""

    title: str
    dates: tuple[int, ...]
    compute: Callable[..., Value]
    texts: tuple[int, ...] = ()


class Block(NamedTuple):
    """Some rows, and for each new column their values. None stands for an empty cell."""

    rows: list[Row]
    columns: list[list[Value]]


class DateTable:
    def __init__(
        self,
        table: TableFile,
        structure: Structure,
        additions: Sequence[Addition],
        reader: Reader,
        saved_order: str = "",
    ) -> None:
        self.structure, self._table, self._additions = structure, table, additions
        indexes = dict.fromkeys(index for addition in additions for index in addition.dates)
        self._columns = [DateColumn(index, structure.title(index), reader) for index in indexes]
        self.width = max([len(structure.names), *(index + 1 for index in indexes)])
        self.has_bare_commas = False
        self._survey()
        elsewhere = cache(partial(self._proofs_in_any_column, reader))
        self.notes = [
            note for each in self._columns if (note := each.settle(elsewhere, saved_order))
        ]

    def top(self) -> Block:
        """The header with its new titles, after any rows above it."""
        rows = list(islice(self._table.rows(self.structure.delimiter), self.structure.first_row))
        above: list[Value] = [None] * (len(rows) - 1)
        return Block(rows, [[*above, each.title][: len(rows)] for each in self._additions])

    def blocks(self, on_error: Callable[[str], None]) -> Iterator[Block]:
        """The rows of data. A column is worked out for many rows at once, which is quicker."""
        number = self.structure.first_row + 1
        for rows in self._data_rows():
            errors: Errors = []
            dates = {
                column.index: _each(column.read, [_cells(rows, column.index)], column.title, errors)
                for column in self._columns
            }
            columns = [
                _each(
                    compute,
                    [*map(dates.__getitem__, days), *(_cells(rows, i) for i in texts)],
                    title,
                    errors,
                )
                for title, days, compute, texts in self._additions
            ]
            for offset, message in sorted(errors, key=lambda error: error[0]):
                on_error(f"row {number + offset}, {message}")
            number += len(rows)
            yield Block(rows, columns)

    def _data_rows(self) -> Iterator[list[Row]]:
        above = self.structure.first_row
        for rows in self._table.row_groups(self.structure.delimiter):
            yield from [rows[above:]] if len(rows) > above else []
            above = max(above - len(rows), 0)

    def _survey(self) -> None:
        first = self.structure.first_row + 1
        widest_row, blank = first - 1, blanks(self.structure.delimiter)
        row_count = cell_count = characters = 0
        for rows in self._data_rows():
            counts = [len(cells) for _, _, cells in rows]
            if max(counts) > self.width:
                self.width, widest_row = max(counts), first + counts.index(max(counts))
            filled = [row for row in rows if row[0].strip(blank)]
            row_count += len(filled)
            cell_count += (
                sum(counts) if len(filled) == len(rows) else sum(len(r[2]) for r in filled)
            )
            characters += sum([len(text) for text, _, _ in filled])
            if self.structure.delimiter is None and not self.has_bare_commas:
                self.has_bare_commas = any("," in t and t[0] != '"' for t, _, _ in filled)
            for column in self._columns:
                column.observe(enumerate(_cells(rows, column.index), first))
            first += len(rows)
        padding = row_count * self.width - cell_count
        if padding > (limit := max(PADDING_ALWAYS_ALLOWED, PADDING_PER_CHARACTER * characters)):
            raise ValueError(
                f"row {widest_row} has {self.width:,} cells, and padding the other rows to match "
                f"would add {padding:,} empty cells; the limit for a table this size is {limit:,}"
            )

    def _proofs_in_any_column(self, reader: Reader) -> Proofs:
        proofs: Proofs = {}
        proved_by, rows = order_prover(reader), (row for rows in self._data_rows() for row in rows)
        for number, (_, _, cells) in enumerate(rows, self.structure.first_row + 1):
            for index, cell in enumerate(cells):
                if _THREE_NUMBERS.match(cell) and (order := proved_by(cell)):
                    place = f"row {number} of {self.structure.title(index)} ({quoted(cell)})"
                    proofs.setdefault(order, place)
        return proofs


def _cells(rows: list[Row], index: int) -> list[str]:
    try:
        return [cells[index] for _, _, cells in rows]
    except IndexError:
        return [cells[index] if index < len(cells) else "" for _, _, cells in rows]


def _each(
    function: Callable[..., Answer], columns: Sequence[Sequence[object]], title: str, errors: Errors
) -> list[Answer | None]:
    """The function of each row. It is None where an input is, and where it is refused."""
    if not any(None in column for column in columns):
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
