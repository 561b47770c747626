"""The course's `Date`, with reading, sums, comparisons and the errors that a library needs."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from functools import total_ordering
from typing import Self, TypeVar

from fourfall._support.checks import quoted
from fourfall.classic import date as classic
from fourfall.dates import gregorian
from fourfall.dates.amounts import Amount
from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import WEEKDAYS
from fourfall.dates.parsing import DateReader
from fourfall.dates.spans import Span, span_between
from fourfall.dates.workdays import Holidays, WorkingWeek

Checked = TypeVar("Checked", bound=classic.Date)


@total_ordering
class Date(classic.Date):
    """`tomorrow` and `yesterday` change a date, so it is not hashable."""

    def __init__(self, month: int, day: int, year: int) -> None:
        real = gregorian.real_date(month, day, year)
        super().__init__(real.month, real.day, real.year)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        order: str | None = None,
        years_from: int | None = None,
        language: str | None = None,
        input_format: str | None = None,
    ) -> Self:
        """Read a date as a person or a spreadsheet writes it.

        `order` is "mdy" or "dmy", for numbers with the year last. `years_from` is the first of the
        hundred years that a two-digit year lies in. `language`, such as "pl", settles whose month
        names these are. `input_format` is "excel", "unix", "unix-ms" or a `strptime` pattern.
        """
        return cls.from_date(DateReader(order, years_from, language, input_format).read(text))

    @classmethod
    def from_date(cls, date: datetime.date) -> Self:
        if not all(hasattr(date, field) for field in ("month", "day", "year")):
            raise InvalidDateError(f"expected a datetime.date, not {quoted(date)}")
        return cls(date.month, date.day, date.year)

    def to_date(self: classic.Date) -> datetime.date:
        return datetime.date(self._year, self._month, self._day)

    def copy(self) -> Self:
        return type(self)(self._month, self._day, self._year)

    @property
    def month(self) -> int:
        return self._month

    @property
    def day(self) -> int:
        return self._day

    @property
    def year(self) -> int:
        return self._year

    def tomorrow(self) -> None:
        with _within_the_calendar():
            super().tomorrow()

    def yesterday(self) -> None:
        with _within_the_calendar():
            super().yesterday()

    def is_before(self, other: classic.Date) -> bool:
        return super().is_before(_checked(other))

    def is_after(self, other: classic.Date) -> bool:
        return super().is_after(_checked(other))

    def diff(self, other: classic.Date, trace: bool = False) -> int:
        """The days from this date to `other`. Only with `trace` does it walk them."""
        if trace:
            return super().diff(_checked(other), trace)
        return (Date.to_date(_checked(other)) - self.to_date()).days

    def day_of_week(self) -> str:
        return WEEKDAYS[self.to_date().weekday()]

    def span(self, other: "Date") -> Span:
        """The years, months and days that, added to this date, give `other`."""
        return span_between(self.to_date(), _checked(other).to_date())

    def working_days(
        self,
        other: "Date",
        *,
        holidays: Holidays = None,
        weekend: str | None = None,
        inclusive: bool = False,
    ) -> int:
        """The working days up to `other`, counting it but, unless `inclusive`, not this date.

        `holidays` holds places and dates. A place brings its own weekend, unless one is given.
        """
        week = WorkingWeek(weekend, holidays)
        return week.count(self.to_date(), _checked(other).to_date(), inclusive)

    def plus(
        self,
        amount: str,
        *,
        holidays: Holidays = None,
        weekend: str | None = None,
        roll: str | None = None,
    ) -> Self:
        """A new date, an amount such as "90d", "-2w", "1y 6m" or "10 workdays" away.

        With `roll`, a result that is not a working day moves "forward" or "back" to one.
        """
        week = WorkingWeek(weekend, holidays)
        return self.from_date(Amount.parse(amount).added_to(self.to_date(), lambda: week, roll))

    def isoformat(self) -> str:
        return self.to_date().isoformat()

    def __repr__(self) -> str:
        return f"Date({self._month}, {self._day}, {self._year})"

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Date) else NotImplemented

    def __lt__(self, other: "Date") -> bool:
        return self.is_before(other) if isinstance(other, Date) else NotImplemented

    def _fields(self) -> tuple[int, int, int]:
        return self._year, self._month, self._day


def _checked(other: Checked) -> Checked:
    if not isinstance(other, classic.Date):
        raise InvalidDateError(f"expected a Date, not {quoted(other)}; see Date.parse")
    return other


@contextmanager
def _within_the_calendar() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise InvalidDateError(str(error)) from None
