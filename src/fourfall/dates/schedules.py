"""Dates that repeat: by an amount, on a weekday, or on one day of each month, quarter or year."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import count, takewhile
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.dates.amounts import Amount
from fourfall.dates.cleaning import normalised
from fourfall.dates.errors import InvalidDateError
from fourfall.dates.fields import LONGEST_MONTH
from fourfall.dates.gregorian import WEEK, WEEKDAY_NUMBERS, WEEKDAYS
from fourfall.dates.phrases import (
    DAY,
    LAST,
    PERIOD_MONTHS,
    NthDay,
    Week,
    day_and_period,
    period_start,
)

_SPARE_WORDS = re.compile(r"\b(?:every|each|the) ")
_AMOUNTS = {
    "daily": "1d",
    "weekly": "1w",
    **dict.fromkeys(("biweekly", "fortnight", "fortnightly"), "2w"),
    "monthly": "1m",
    **dict.fromkeys(("quarter", "quarterly"), "3m"),
    **dict.fromkeys(("halfyear", "halfyearly", "semiannual", "semiannually"), "6m"),
    **dict.fromkeys(("yearly", "annual", "annually"), "1y"),
}
_TWICE_A_MONTH = "two days, as in --every 15th --every 'end of month'"
# People use each of these for more than one schedule.
_UNCLEAR = {
    "bimonthly": f"2m, or {_TWICE_A_MONTH}",
    "semimonthly": _TWICE_A_MONTH,
    **dict.fromkeys(("biannual", "biannually"), "6m or 2y"),
}


class Schedule(NamedTuple):
    """It goes by a `step`, from a `weekday` if it has one; or by a day of each `period`."""

    step: Amount | NthDay
    weekday: int | None = None
    period: str = "month"

    @classmethod
    def parse(cls, text: str) -> "Schedule":
        rule = _SPARE_WORDS.sub("", normalised(text))
        which, period = day_and_period(rule)
        if (period or "month") in PERIOD_MONTHS and (day := NthDay.parse(which)):
            if day.kind == DAY and day.nth > LONGEST_MONTH and period in ("", "month"):
                raise ValueError(f"no month has a {day}")
            return cls(day, period=period or "month")
        unit = re.sub(r"^(?:other|alternate) ", "", rule)
        times = 1 if unit == rule else 2
        for name in (unit, unit.removesuffix("s")):
            if name in WEEKDAY_NUMBERS:
                return cls(Amount(weeks=times), WEEKDAY_NUMBERS[name])
        return cls(_step(unit, text).times(times))

    def between(self, start: date, end: date, week: Week) -> Iterator[date]:
        """Both ends are included."""
        if isinstance(self.step, NthDay):
            days = _in_each_period(self.step, PERIOD_MONTHS[self.period], start, end, week)
            yield from (day for day in days if start <= day <= end)
        elif self.step == Amount(working_days=self.step.working_days):
            working = filter(week().is_working, _stepped(Amount(days=1), start, end, week))
            yield from (day for n, day in enumerate(working) if not n % self.step.working_days)
        else:
            wait = 0 if self.weekday is None else (self.weekday - start.weekday()) % WEEK
            yield from _stepped(self.step, Amount(days=wait).added_to(start, week), end, week)

    def __str__(self) -> str:
        if isinstance(self.step, NthDay):
            return f"each {self.period}'s {self.step}"
        if self.weekday is not None:
            return f"every {'other ' if self.step.weeks > 1 else ''}{WEEKDAYS[self.weekday]}"
        return f"every {str(self.step).removeprefix('plus ').removeprefix('1 ')}"


def _step(rule: str, text: str) -> Amount:
    word = re.sub("[ -]", "", rule)
    if word in _UNCLEAR:
        raise ValueError(f"{quoted(text)} can mean more than one schedule; write {_UNCLEAR[word]}")
    try:
        step = Amount.parse(_AMOUNTS.get(word) or re.sub(r"^(?=[a-z])", "1 ", rule))
    except ValueError:
        raise ValueError(
            f"{quoted(text)} is not a rule; write such as monthly, 2w, 1 workday, other friday, "
            "15th, last working day or end of quarter"
        ) from None
    if min(step) < 0 or not any(step):
        raise ValueError(f"a schedule must go forward, and {quoted(text)} does not")
    return step


def _in_each_period(
    rule: NthDay, months: int, start: date, end: date, week: Week
) -> Iterator[date]:
    """Pay on the 30th is due on February's last day, but a month may have no fifth Friday."""
    for first in _stepped(Amount(months=months), period_start(start, months), end, week):
        day = rule.in_period(first, months, week)
        if not day and rule.kind == DAY:
            day = NthDay(LAST, DAY).in_period(first, months, week)
        if day:
            yield day


def _stepped(step: Amount, start: date, end: date, week: Week) -> Iterator[date]:
    """Each counts from the start, so that the 31st comes back after a shorter month."""
    with suppress(InvalidDateError):  # past the end of the calendar
        days = (step.times(number).added_to(start, week) for number in count())
        yield from takewhile(lambda day: day <= end, days)
