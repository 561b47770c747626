"""Dates in words, such as "next friday" or "third monday of january 2027"."""

import re
from collections.abc import Callable
from datetime import date
from itertools import islice
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.dates.amounts import Amount
from fourfall.dates.cleaning import LONGEST_TEXT, normalised
from fourfall.dates.errors import AmbiguousDateError, DateError, InvalidDateError
from fourfall.dates.gregorian import (
    MONTH_NUMBERS,
    MONTHS,
    WEEK,
    WEEKDAY_NUMBERS,
    WEEKDAYS,
    YEAR_MONTHS,
    check_year,
    month_length,
)
from fourfall.dates.workdays import WorkingWeek

LAST = -1
DAY, WORKING_DAY = "day", "working day"
NEARBY_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
STEPS = {"last": -1, "this": 0, "next": 1}
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "last": LAST}
PERIOD_MONTHS = {"month": 1, "quarter": 3, "year": YEAR_MONTHS}
_ENDS = {"end": "last day", "start": "first day", "beginning": "first day"}
_END_LAST = re.compile(r"^((?:last |this |next )?(?:month|quarter|year))[ -]?(end|start)$")
_YEAR = re.compile(r"[0-9]{4}")
# Each has its first month, and its length in months.
_NAMED_PERIODS = {name: (month, 1) for name, month in MONTH_NUMBERS.items()} | {
    "q1": (1, 3), "q2": (4, 3), "q3": (7, 3), "q4": (10, 3),
}  # fmt: skip

Week = Callable[[], WorkingWeek]
"""It is called only if working days matter."""


class NthDay(NamedTuple):
    """The `nth` day of a `kind`, which is a weekday's name, `DAY` or `WORKING_DAY`."""

    nth: int
    kind: str

    @classmethod
    def parse(cls, text: str) -> "NthDay | None":
        """Such as "third monday", "last working day", "15th" or "end"."""
        ordinal, _, kind = _ENDS.get(text, text).partition(" ")
        number = re.fullmatch(r"([1-9]\d?)(?:st|nd|rd|th)", ordinal)
        if not (nth := int(number[1]) if number else ORDINALS.get(ordinal)):
            return None
        if kind in WEEKDAY_NUMBERS:
            return cls(nth, WEEKDAYS[WEEKDAY_NUMBERS[kind]])
        if re.fullmatch(r"(?:work|working|business) ?day", kind):
            return cls(nth, WORKING_DAY)
        return cls(nth, DAY) if kind in (DAY, "") else None

    def in_period(self, first: date, months: int, week: Week) -> date | None:
        """In so many months from `first`, within one year. None if they have too few such days."""
        days = [
            date(first.year, month, day + 1)
            for month in range(first.month, first.month + months)
            for day in range(month_length(month, first.year))
        ]
        # No more days are looked at than are needed, as the others' holidays may not be known.
        ordered = reversed(days) if self.nth == LAST else days
        matching = (day for day in ordered if self._is_of_kind(day, week))
        return next(islice(matching, abs(self.nth) - 1, None), None)

    def _is_of_kind(self, day: date, week: Week) -> bool:
        if self.kind == WORKING_DAY:
            return week().is_working(day)
        return self.kind in (DAY, WEEKDAYS[day.weekday()])

    def __str__(self) -> str:
        words = {number: word for word, number in ORDINALS.items()}
        is_worded = self.nth in words
        return f"{words[self.nth]} {self.kind}" if is_worded else f"{self.kind} {self.nth}"


def period_start(day: date, months: int) -> date:
    """The first day of the calendar month, quarter or year that holds the day."""
    return date(day.year, day.month - (day.month - 1) % months, 1)


def day_and_period(text: str) -> tuple[str, str]:
    """Both "end of next month" and "next month-end" give "end" and "next month"."""
    which, _, when = _END_LAST.sub(r"\2 of \1", text).replace(" in ", " of ").partition(" of ")
    return which, when


def read_phrase(text: str, today: date, week: Week) -> date | None:
    """None if the text is no such phrase."""
    words = [word for word in normalised(text[:LONGEST_TEXT]).split() if word != "the"]
    try:
        return _relative(words, today, week) or _in_a_period(" ".join(words), today, week)
    except DateError as error:
        raise error.about(quoted(text)) from None


def _relative(words: list[str], today: date, week: Week) -> date | None:
    match words:
        case [word] if word in NEARBY_DAYS:
            amount = Amount(days=NEARBY_DAYS[word])
        case ["in", *rest] | [*rest, "from", "now" | "today"]:
            amount = _amount(rest)
        case [*rest, "ago"]:
            amount = _amount(rest).times(-1)
        case [("next" | "last") as way, name] if name in WEEKDAY_NUMBERS:
            step = STEPS[way]
            days = (step * (WEEKDAY_NUMBERS[name] - today.weekday()) - 1) % WEEK + 1
            amount = Amount(days=step * days)
        case [name] | ["this", name] if name in WEEKDAY_NUMBERS:
            raise AmbiguousDateError(f"write next {name} or last {name}")
        case _:
            return None
    return amount.added_to(today, week)


def _amount(words: list[str]) -> Amount:
    try:
        return Amount.parse(re.sub(r"^(?:an?|one) ", "1 ", " ".join(words)))
    except ValueError as error:
        raise InvalidDateError(str(error)) from None


def _in_a_period(text: str, today: date, week: Week) -> date | None:
    which, when = day_and_period(text)
    # Such as the 4th of July.
    is_plain_date = re.fullmatch(r"\d+\w\w", which) and not when.endswith(tuple(PERIOD_MONTHS))
    if is_plain_date or not (rule := NthDay.parse(which)):
        return None
    if not (period := _period(when, today)):
        return None
    first, months = period
    if not (day := rule.in_period(first, months, week)):
        name = f"{MONTHS[first.month - 1]} {first.year}" if months == 1 else "that period"
        raise InvalidDateError(f"{name} has no {rule}")
    return day


def _period(text: str, today: date) -> tuple[date, int] | None:
    """The first day, and the months, of such as "next quarter", "q1 2027" or "may 2027"."""
    match words := text.replace(",", " ").split():
        case [unit] | [("last" | "this" | "next"), unit] if unit in PERIOD_MONTHS:
            months = PERIOD_MONTHS[unit]
            step = Amount(months=STEPS.get(words[0], 0) * months)
            return step.added_to(period_start(today, months)), months
        case [digits] if _YEAR.fullmatch(digits):
            return date(check_year(int(digits)), 1, 1), YEAR_MONTHS
        case [name, digits] if name in _NAMED_PERIODS and _YEAR.fullmatch(digits):
            month, months = _NAMED_PERIODS[name]
            return date(check_year(int(digits)), month, 1), months
        case [name, *_] if name in _NAMED_PERIODS:
            raise AmbiguousDateError("write the year too, in four digits")
    return None
