"""The distance between two dates, in each of the ways that people ask for it."""

from datetime import date
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from fourfall.dates.gregorian import WEEK, counted


class Span(NamedTuple):
    """All three are negative when the span runs backwards."""

    years: int
    months: int
    days: int

    def __str__(self) -> str:
        return listed(year=self.years, month=self.months, day=self.days)


def span_between(start: date, end: date) -> Span:
    delta = relativedelta(end, start)
    return Span(delta.years, delta.months, delta.days)


def days_between(start: date, end: date, inclusive: bool = False) -> int:
    days = (end - start).days
    return days + (-inclusive if days < 0 else inclusive)


def weeks_and_days(days: int) -> tuple[int, int]:
    weeks, rest = divmod(abs(days), WEEK)
    return (-weeks, -rest) if days < 0 else (weeks, rest)


def listed(**parts: int) -> str:
    """Such as "1 year, 4 days". Parts that are zero are left out."""
    return ", ".join(counted(number, unit) for unit, number in parts.items() if number) or "0 days"
