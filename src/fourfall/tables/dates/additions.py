"""The new columns that a user can ask for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial
from typing import NamedTuple

from fourfall._checks import quoted
from fourfall.dates import formats
from fourfall.dates.amounts import Amount, is_unit
from fourfall.dates.cleaning import LONGEST_TEXT, normalised
from fourfall.dates.gregorian import WEEKDAYS, in_words
from fourfall.dates.phrases import Week
from fourfall.dates.spans import days_between
from fourfall.tables.dates.table import Addition, Value
from fourfall.tables.layout import Structure


class Wanted(NamedTuple):
    column: tuple[str, ...]
    weekday: bool
    week: bool
    add: tuple[str, ...]
    diff: tuple[tuple[str, str], ...]
    workdays: bool
    inclusive: bool
    roll: str | None
    pattern: str | None


@dataclass
class Planner:
    """`read_fixed` reads a date that stands in for a column. `note` talks to the user."""

    structure: Structure
    wanted: Wanted
    week: Week
    read_fixed: Callable[[str], date]
    note: Callable[[str], None]

    def additions(self) -> list[Addition]:
        additions = [*self._from_one_date(), *self._from_two_dates()]
        for column in {index for addition in additions for index in addition.dates}:
            self._refuse_counts(column)
        return additions

    def _from_one_date(self) -> Iterator[Addition]:
        wanted, structure = self.wanted, self.structure
        shifts = wanted.add or ("0d",) * bool(wanted.roll)
        wants_weekday = wanted.weekday or not (shifts or wanted.diff or wanted.week)
        columns = [*map(structure.column, wanted.column)]
        if not (wants_weekday or shifts or wanted.week):
            return
        columns = columns or [self._date_column()]
        for column in columns:
            whose = f" ({structure.title(column)})" if len(columns) > 1 else ""
            if wants_weekday:
                yield Addition(f"weekday{whose}", (column,), lambda day: WEEKDAYS[day.weekday()])
            if wanted.week:
                yield Addition(f"week{whose}", (column,), lambda day: day.isocalendar()[1])
            for text in shifts:
                title, compute, texts = self._shift(text)
                rolled = f" rolled {wanted.roll}" if wanted.roll else ""
                yield Addition(f"{title}{rolled}{whose}", (column,), compute, texts)

    def _shift(self, text: str) -> tuple[str, Callable[..., Value], tuple[int, ...]]:
        """By an amount, or by the amounts in a column, whose name may be followed by their unit."""
        try:
            amount = Amount.parse(text)
        except ValueError:
            name, unit = self._name_and_unit(text)
            if not self.structure.has_column(name):
                raise ValueError(
                    f"--add takes an amount or a column, and {quoted(text)} is neither. "
                    "An amount is such as 90d, -2w or 10 workdays"
                ) from None
        else:
            return str(amount).replace(",", ""), partial(self._shifted, amount), ()
        column = self.structure.column(name)
        cells = self.structure.first_cells(column)
        if not unit and cells and all(map(formats.NUMBER.fullmatch, cells)):
            raise ValueError(
                f'{name} holds bare numbers; name their unit, as in --add "{name} days"'
            )

        def shifted(day: date, cell: str) -> Value:
            return (
                self._shifted(_amount_in(cell[:LONGEST_TEXT], unit), day) if cell.strip() else None
            )

        return f"plus {self.structure.title(column)}", shifted, (column,)

    def _name_and_unit(self, text: str) -> tuple[str, str]:
        """The unit may also be the end of the column's own name."""
        words = text.split()
        for length in (2, 1):  # The longer is such as "working days".
            if is_unit(unit := " ".join(words[-length:])):
                return text if self.structure.has_column(text) else " ".join(words[:-length]), unit
        return text, ""

    def _shifted(self, amount: Amount, day: date) -> Value:
        end, pattern = amount.added_to(day, self.week, self.wanted.roll), self.wanted.pattern
        return end if pattern is None else formats.formatted(end, pattern)

    def _from_two_dates(self) -> Iterator[Addition]:
        wanted = self.wanted
        counters: dict[str, Callable[[date, date, bool], int]] = {"days": days_between}
        counters |= {"working days": self.week().count} if wanted.workdays and wanted.diff else {}
        for names in wanted.diff:
            start, end = map(self._column_or_date, names)
            if not (columns := tuple(each for each in (start, end) if isinstance(each, int))):
                raise ValueError("--diff needs a column on at least one side")
            titles = [
                self.structure.title(e) if isinstance(e, int) else str(e) for e in (start, end)
            ]
            whose = f" ({' to '.join(titles)})" if len(wanted.diff) > 1 else ""
            for title, count in counters.items():
                yield Addition(title + whose, columns, _bound(count, start, end, wanted.inclusive))

    def _column_or_date(self, text: str) -> int | date:
        try:
            return self.structure.column(text)
        except ValueError as no_column:
            try:
                day = self.read_fixed(text)
            except ValueError as no_date:
                is_date_like = sum(map(str.isdigit, text)) > 3 and not text.isdecimal()
                raise no_date if is_date_like else no_column from None
        self.note(f"Counting with {in_words(day)}.")
        return day

    def _date_column(self) -> int:
        structure = self.structure
        if structure.is_empty and structure.width > 1:
            raise ValueError("the table is empty, so it has no column of dates")
        if not structure.date_columns and structure.width > 1:
            for column in range(structure.width):
                self._refuse_counts(column)
            raise ValueError("found no column of dates in the first rows; name it with --column")
        if len(structure.date_columns) > 1:
            title = structure.title(structure.date_columns[0])
            self.note(f"Using the dates in {title}; --column picks another.")
        return next(iter(structure.date_columns), 0)

    def _refuse_counts(self, column: int) -> None:
        hints = [formats.count_hint(cell) for cell in self.structure.first_cells(column)]
        if hints and all(hints) and column not in self.structure.date_columns:
            raise ValueError(f"{self.structure.title(column)} holds numbers, not dates. {hints[0]}")


def _bound(
    count: Callable[[date, date, bool], int], start: int | date, end: int | date, inclusive: bool
) -> Callable[..., int]:
    """It takes only the dates that come from columns."""
    if isinstance(start, date):
        return lambda day: count(start, day, inclusive)
    if isinstance(end, date):
        return lambda day: count(day, end, inclusive)
    return lambda one, other: count(one, other, inclusive)


@lru_cache(maxsize=1024)
def _amount_in(cell: str, unit: str) -> Amount:
    if formats.NUMBER.fullmatch(number := normalised(cell)):
        whole = re.fullmatch(r"(-?\d+)(?:[.,]00?)?", number)  # Many programs write 30 as 30.0.
        if not unit or not whole:
            raise ValueError(f"{quoted(cell)} is not a whole number with a unit")
        return Amount.parse(f"{whole[1]} {unit}")
    net = re.fullmatch(r"net ?(\d+)(?: days)?|(?:due )?(?:up)?on receipt", normalised(cell))
    return Amount.parse(f"{net[1] or 0}d" if net else cell)
