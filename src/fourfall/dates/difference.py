"""Every measure of the distance between two dates, together."""

from datetime import date, timedelta
from typing import NamedTuple

from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import OUT_OF_RANGE, counted
from fourfall.dates.spans import Span, days_between, listed, span_between, weeks_and_days
from fourfall.dates.workdays import WorkingWeek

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
