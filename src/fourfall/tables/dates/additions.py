"""The new columns that a user can ask for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.dates import formats
from fourfall.dates.amounts import is_unit
from fourfall.dates.cleaning import LONGEST_TEXT
from fourfall.dates.errors import AmbiguousDateError
from fourfall.dates.gregorian import WEEKDAYS, in_words
from fourfall.dates.parsing import DateReader
from fourfall.dates.phrases import Week
from fourfall.dates.spans import days_between, span_between
from fourfall.dates.terms import Terms
from fourfall.tables.cells import Value, cell_fault
from fourfall.tables.dates.columns import both
from fourfall.tables.dates.table import DateTable, NewColumn

REMEMBERED_TERMS = 1024

Count = Callable[[date, date, bool], int]
"""From a start to an end, and whether both are counted."""


class WantedColumns(NamedTuple):
    column: tuple[str, ...]
    weekday: bool
    week: bool
    add: tuple[str, ...]
    diff: tuple[tuple[str, str], ...]
    workdays: bool
    years: bool
    inclusive: bool
    roll: str | None
    pattern: str | None

    @property
    def names(self) -> list[str]:
        """All that may name a column. A side of --diff may be a date instead."""
        sides = [side for pair in self.diff for side in pair]
        return [name for name in (*self.column, *sides, *self.add) if not name.isdecimal()]


@dataclass
class ColumnPlanner:
    """`read_typed` reads a date that stands in for a column. `note` talks to the user."""

    dates: DateTable
    wanted: WantedColumns
    week: Week
    read_typed: Callable[[str, DateReader, Week], date]
    note: Callable[[str], None]

    def additions(self) -> list[NewColumn]:
        shifts = [*self._from_one_date()]
        return [*shifts, *self._from_two_dates(shifts)]

    def _from_one_date(self) -> Iterator[NewColumn]:
        wanted, layout = self.wanted, self.dates.layout
        shifts = wanted.add or ("0d",) * bool(wanted.roll)
        wants_weekday = wanted.weekday or not (shifts or wanted.diff or wanted.week)
        columns = [*map(layout.column, wanted.column)]
        if not (wants_weekday or shifts or wanted.week):
            return
        columns = columns or [self.dates.only_date_column()]
        for column in columns:
            whose = f" ({layout.title(column)})" if len(columns) > 1 else ""
            if wants_weekday:
                yield NewColumn(f"weekday{whose}", (column,), lambda day: WEEKDAYS[day.weekday()])
            if wanted.week:
                yield NewColumn(f"week{whose}", (column,), lambda day: day.isocalendar().week)
                yield NewColumn(f"ISO year{whose}", (column,), lambda day: day.isocalendar().year)
            for text in shifts:
                title, day, texts = self._shift(text)
                compute = _Shift(day, wanted.pattern)
                rolled = f" rolled {wanted.roll}" if wanted.roll else ""
                yield NewColumn(f"{title}{rolled}{whose}", (column,), compute, texts)

    def _shift(self, text: str) -> tuple[str, Callable[..., date | None], tuple[int, ...]]:
        """By an amount, by terms, or by a column of either, whose name may end in their unit."""
        layout, (name, unit) = self.dates.layout, self._name_and_unit(text)
        if not layout.has_column(name):
            return *self._fixed_shift(text), ()
        column = layout.column(name)
        cells = layout.first_cells(column)
        if not unit and cells and all(map(formats.NUMBER.fullmatch, cells)):
            raise ValueError(
                f'{name} holds bare numbers; name their unit, as in --add "{name} days"'
            )

        def shifted(day: date, cell: str) -> date | None:
            if not cell.strip():
                return None
            return self._shifted(_terms_in(cell[:LONGEST_TEXT], unit), day)

        return f"plus {layout.title(column)}", shifted, (column,)

    def _fixed_shift(self, text: str) -> tuple[str, Callable[[date], date]]:
        try:
            terms = Terms.parse(text)
        except ValueError:
            raise ValueError(
                f"--add takes an amount or a column, and {quoted(text)} is neither. "
                "An amount is such as 90d, -2w, 10 workdays or Net 30 EOM"
            ) from None
        return str(terms).replace(",", ""), partial(self._shifted, terms)

    def _name_and_unit(self, text: str) -> tuple[str, str]:
        """The unit may also be the end of the column's own name."""
        words, is_name = text.split(), self.dates.layout.has_column(text)
        for length in (2, 1):  # The longer is such as "working days".
            if is_unit(unit := " ".join(words[-length:]).strip("()")):
                return text if is_name else " ".join(words[:-length]) or text, unit
        return text, ""

    def _shifted(self, terms: Terms, day: date) -> date:
        return terms.due(day, self.week, self.wanted.roll)

    def _from_two_dates(self, shifts: list[NewColumn]) -> Iterator[NewColumn]:
        wanted, counts = self.wanted, dict[str, Count](days=days_between)
        if wanted.workdays and wanted.diff:
            counts["working days"] = self.week().count
        if wanted.years:
            counts["years"] = lambda start, end, _: span_between(start, end).years
        for names in wanted.diff:
            start, end = (self._side(name, shifts) for name in names)
            if not (start.dates or end.dates):
                raise ValueError("--diff needs a column on at least one side")
            whose = f" ({start.title} to {end.title})" if len(wanted.diff) > 1 else ""
            for title, count in counts.items():
                compute = _between(start, end, count, wanted.inclusive)
                dates, texts = start.dates + end.dates, start.texts + end.texts
                yield NewColumn(title + whose, dates, compute, texts)

    def _side(self, text: str, shifts: list[NewColumn]) -> NewColumn:
        """Of a difference: a column, a date, or a shifted date that this command adds."""
        for shift in shifts if not self.dates.layout.has_column(text) else ():
            if shift.title.casefold() == text.casefold() and isinstance(shift.compute, _Shift):
                return shift._replace(compute=shift.compute.day)
        side = self._column_or_date(text)
        if isinstance(side, int):
            return NewColumn(self.dates.layout.title(side), (side,), _same)
        return NewColumn(str(side), (), lambda: side)

    def _column_or_date(self, text: str) -> int | date:
        try:
            return self.dates.layout.column(text)
        except ValueError as no_column:
            try:
                day = self.read_typed(text, self._reader_for(text), self.week)
            except ValueError as no_date:
                is_date_like = sum(map(str.isdigit, text)) > 3 and not text.isdecimal()
                raise no_date if is_date_like else no_column from None
        self.note(f"Counting with {in_words(day)}.")
        return day

    def _reader_for(self, text: str) -> DateReader:
        """The table's dates settle the order of one that is typed."""
        reader = self.dates.reader
        if reader.order or len(reader.orders_that_fit(text)) < 2:
            return reader
        if len(proofs := self.dates.proofs) > 1:
            raise AmbiguousDateError(f"write {quoted(text)} as year-month-day, as {both(proofs)}")
        return reader.in_order(next(iter(proofs), self.dates.saved_order or None))


@dataclass
class _Shift:
    """It gives the shifted `day`, written in the `pattern` if there is one."""

    day: Callable[..., date | None]
    pattern: str | None

    def __call__(self, *cells: date | str) -> Value:
        day = self.day(*cells)
        return formats.formatted(day, self.pattern) if day and self.pattern else day


def _same(day: date) -> date:
    return day


def _between(
    start: NewColumn, end: NewColumn, count: Count, inclusive: bool
) -> Callable[..., Value]:
    """It takes the dates of both sides, and then their texts."""
    if start.compute is end.compute is _same:  # This is the usual case, and it must be quick.
        return lambda one, other: count(one, other, inclusive)
    middle, texts = len(start.dates), len(start.dates + end.dates)
    last = texts + len(start.texts)

    def counted(*cells: date | str) -> Value:
        one = start.compute(*cells[:middle], *cells[texts:last])
        other = end.compute(*cells[middle:texts], *cells[last:])
        if isinstance(one, date) and isinstance(other, date):
            return count(one, other, inclusive)
        return None

    return counted


@lru_cache(REMEMBERED_TERMS)
def _terms_in(cell: str, unit: str) -> Terms:
    if fault := cell_fault(cell):
        raise ValueError(fault)
    return Terms.of_cell(cell, unit)
