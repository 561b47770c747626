"""Every measure of the distance between two dates, together."""

from datetime import date, timedelta
from typing import NamedTuple

from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import OUT_OF_RANGE, counted
from fourfall.dates.spans import Span, days_between, listed, span_between, weeks_and_days
from fourfall.dates.workdays import WorkingWeek


class Difference(NamedTuple):
    days: int
    span: Span
    working_days: int

    @classmethod
    def of(cls, start: date, end: date, week: WorkingWeek, inclusive: bool = False) -> "Difference":
        days = days_between(start, end, inclusive)
        try:
            span = span_between(start, start + timedelta(days))
        except OverflowError:
            raise InvalidDateError(f"counting both days, {OUT_OF_RANGE}") from None
        return cls(days, span, week.count(start, end, inclusive))

    def in_words(self) -> dict[str, str]:
        weeks, days = weeks_and_days(self.days)
        return {
            "Days": counted(self.days, "day"),
            "In weeks": listed(week=weeks, day=days),
            "By the calendar": str(self.span),
            "At work": counted(self.working_days, "working day"),
        }
