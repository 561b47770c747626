"""The distance between two dates, in each of the ways that people ask for it."""

from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import OUT_OF_RANGE, WEEK, counted
from fourfall.dates.workdays import WorkingWeek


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


AGE, AT_WORK = "As an age", "At work"


class Difference(NamedTuple):
    days: int
    span: Span
    working_days: int
    whole_years: int  # an age, which counting both days does not bring forward

    @classmethod
    def of(cls, start: date, end: date, week: WorkingWeek, inclusive: bool = False) -> "Difference":
        days = days_between(start, end, inclusive)
        try:
            span = span_between(start, start + timedelta(days))
        except OverflowError:
            raise InvalidDateError(f"counting both days, {OUT_OF_RANGE}") from None
        return cls(days, span, week.count(start, end, inclusive), span_between(start, end).years)

    def in_words(self) -> dict[str, str]:
        weeks, days = weeks_and_days(self.days)
        age = {AGE: counted(self.whole_years, "whole year")} if self.whole_years > 0 else {}
        return {
            "Days": counted(self.days, "day"),
            "In weeks": listed(week=weeks, day=days),
            "By the calendar": str(self.span),
            **age,
            AT_WORK: counted(self.working_days, "working day"),
        }
