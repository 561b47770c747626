"""Dates in words, such as "next friday" or "third monday of january 2027"."""

import re
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from fourfall._checks import quoted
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
_ENDS = {"end": "last day", "start": "first day", "beginning": "first day"}

Week = Callable[[], WorkingWeek]
"""It is called only if working days matter."""


class DayOfMonth(NamedTuple):
    """The `nth` day of a `kind`, which is a weekday's name, `DAY` or `WORKING_DAY`."""

    nth: int
    kind: str

    @classmethod
    def parse(cls, text: str) -> "DayOfMonth | None":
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

    def in_month(self, year: int, month: int, week: Week) -> date | None:
        """None if the month has too few such days."""
        days = [date(year, month, day + 1) for day in range(month_length(month, year))]
        if self.kind == WORKING_DAY:
            days = list(filter(week().is_working, days))
        elif self.kind != DAY:
            days = [day for day in days if WEEKDAYS[day.weekday()] == self.kind]
        chosen = days[LAST:] if self.nth == LAST else days[self.nth - 1 : self.nth]
        return chosen[0] if chosen else None

    def __str__(self) -> str:
        words = {number: word for word, number in ORDINALS.items()}
        is_worded = self.nth in words
        return f"{words[self.nth]} {self.kind}" if is_worded else f"{self.kind} {self.nth}"


def read_phrase(text: str, today: date, week: Week) -> date | None:
    """None if the text is no such phrase."""
    words = [word for word in normalised(text[:LONGEST_TEXT]).split() if word != "the"]
    try:
        return _relative(words, today, week) or _in_a_month(" ".join(words), today, week)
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


def _in_a_month(text: str, today: date, week: Week) -> date | None:
    which, _, when = text.replace(" in ", " of ").partition(" of ")
    is_plain_date = re.fullmatch(r"\d+\w\w", which) and not when.endswith("month")  # 4th of July
    if is_plain_date or not (rule := DayOfMonth.parse(which)):
        return None
    match when.replace(",", " ").split():
        case [unit] | [("last" | "this" | "next"), unit] if unit in ("month", "year"):
            step = STEPS.get(when.split()[0], 0)
            if unit == "year":
                year, month = today.year + step, YEAR_MONTHS if rule.nth == LAST else 1
            else:
                first = Amount(months=step).added_to(today.replace(day=1), week)
                year, month = first.year, first.month
        case [name, digits] if name in MONTH_NUMBERS and re.fullmatch(r"[0-9]{4}", digits):
            year, month = check_year(int(digits)), MONTH_NUMBERS[name]
        case [name, *_] if name in MONTH_NUMBERS:
            raise AmbiguousDateError("write the year too, in four digits")
        case _:
            return None
    if not (day := rule.in_month(year, month, week)):
        raise InvalidDateError(f"{MONTHS[month - 1]} {year} has no {rule}")
    return day
