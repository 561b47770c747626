"""Dates that repeat: by an amount, on a weekday, or on one day of each month."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import count, takewhile
from typing import NamedTuple

from fourfall._checks import quoted
from fourfall.dates.amounts import Amount
from fourfall.dates.cleaning import normalised
from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import WEEK, WEEKDAY_NUMBERS, WEEKDAYS, YEAR_MONTHS
from fourfall.dates.phrases import DayOfMonth, Week

_SPARE_WORDS = re.compile(r"^(?:every |each )|\bthe |(?: of| in)(?: the| each| every)? month$")
_AMOUNTS = {"quarter": "3m", "fortnight": "2w"}


class Schedule(NamedTuple):
    """It goes by a `step`, from a `weekday` if it has one; or by a day of each month."""

    step: Amount | DayOfMonth
    weekday: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Schedule":
        rule = _SPARE_WORDS.sub("", normalised(text))
        if rule in WEEKDAY_NUMBERS:
            return cls(Amount(weeks=1), WEEKDAY_NUMBERS[rule])
        if day := DayOfMonth.parse(rule):
            return cls(day)
        try:
            step = Amount.parse(_AMOUNTS.get(rule) or re.sub(r"^(?=[a-z])", "1 ", rule))
        except ValueError:
            raise ValueError(
                f"{quoted(text)} is not a rule; write such as 2w, 1 workday, monday, "
                "last friday, last working day or end of month"
            ) from None
        if min(step) < 0 or not any(step):
            raise ValueError(f"a schedule must go forward, and {quoted(text)} does not")
        return cls(step)

    def between(self, start: date, end: date, week: Week) -> Iterator[date]:
        """Both ends are included."""
        if isinstance(self.step, DayOfMonth):
            first, last = (day.year * YEAR_MONTHS + day.month - 1 for day in (start, end))
            months = (divmod(month, YEAR_MONTHS) for month in range(first, last + 1))
            days = (self.step.in_month(year, month + 1, week) for year, month in months)
            yield from (day for day in days if day and start <= day <= end)
        elif self.step == Amount(working_days=self.step.working_days):
            working = filter(week().is_working, _stepped(Amount(days=1), start, end, week))
            yield from (day for n, day in enumerate(working) if not n % self.step.working_days)
        else:
            wait = 0 if self.weekday is None else (self.weekday - start.weekday()) % WEEK
            yield from _stepped(self.step, Amount(days=wait).added_to(start, week), end, week)

    def __str__(self) -> str:
        if isinstance(self.step, DayOfMonth):
            return f"each month's {self.step}"
        step = str(self.step).removeprefix("plus ").removeprefix("1 ")
        return f"every {step if self.weekday is None else WEEKDAYS[self.weekday]}"


def _stepped(step: Amount, start: date, end: date, week: Week) -> Iterator[date]:
    """Each counts from the start, so that the 31st comes back after a shorter month."""
    with suppress(InvalidDateError):  # past the end of the calendar
        days = (step.times(number).added_to(start, week) for number in count())
        yield from takewhile(lambda day: day <= end, days)
