"""Find the year, the month and the day in a cleaned text, without yet judging them."""

import re
from calendar import isleap
from datetime import date, timedelta
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.dates.errors import AmbiguousDateError, InvalidDateError
from fourfall.dates.formats import count_hint
from fourfall.dates.gregorian import MONTH_NUMBERS, YEAR_MONTHS, check_year

YEAR_DIGITS, LONGEST_MONTH, COMMON_YEAR_DAYS = 4, 31, 365
MONTH_FIRST, DAY_FIRST, SETTLED = "mdy", "dmy", ""

_YEAR_FIRST = re.compile(r"(\d{4})([^\w]|_)(\d\d?)\2(\d\d?)|(\d{4})()(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([/. -])(\d\d?)\2'?(\d+)")
_TWO_NUMBERS = re.compile(r"(\d{1,4})[/. -](\d{1,4})")
_EAST_ASIAN = re.compile(r"(?:(\d+) ?[年년] ?)?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일号號]?)?")
_ISO_WEEK = re.compile(r"(\d{4})(-?)w(\d\d)(?:\2(\d))?")
_ORDINAL = re.compile(r"(\d{4})-(\d{3})")
_BARE_NUMBER = re.compile(r"\d+|\d{5,}[.,]\d+")
_TOKEN = re.compile(
    r"(?P<number>['’]?\d+)(?P<ending>st|nd|rd|th)?|(?P<word>[a-z]+)|[ ,./-]|(?P<stray>.)"
)
_FILLERS = ("the", "of")


class StrayWordError(InvalidDateError):
    """The word may be from another language."""


class Fields(NamedTuple):
    """`orders` holds a month and a day for each order that they could be in. None is missing."""

    year: str | None
    orders: dict[str, tuple[int, int | None]]
    separator: str = ""


def find_fields(body: str) -> Fields:
    if match := _YEAR_FIRST.fullmatch(body):
        year, _, month, day = (group for group in match.groups() if group is not None)
        if body.isdigit() and int(month) > YEAR_MONTHS:
            raise InvalidDateError(f"eight digits are YYYYMMDD, and there is no month {month}")
        return Fields(year, {SETTLED: (int(month), int(day))})
    if match := _YEAR_LAST.fullmatch(body):
        return _year_last(int(match[1]), int(match[3]), match[4], match[2])
    if match := _EAST_ASIAN.fullmatch(body):
        return Fields(match[1], {SETTLED: (int(match[2]), int(match[3]) if match[3] else None)})
    if match := _ISO_WEEK.fullmatch(body):
        return _settled(_week_date(check_year(int(match[1])), int(match[3]), match[4]))
    if match := _ORDINAL.fullmatch(body):
        return _settled(_ordinal_date(check_year(int(match[1])), int(match[2])))
    if _BARE_NUMBER.fullmatch(body):
        reason = "a bare number could be a year, or count from any day; write the date out"
        hint = count_hint(body) or "--input-format says what it is"
        raise AmbiguousDateError(f"{reason}. {hint}", reason=reason)
    if match := _TWO_NUMBERS.fullmatch(body):
        return _two_numbers(match[1], match[2])
    return _with_month_name(body)


def _settled(day: date) -> Fields:
    return Fields(f"{day.year:04}", {SETTLED: (day.month, day.day)})


def _year_last(first: int, second: int, year: str, separator: str) -> Fields:
    if first > LONGEST_MONTH and len(year) <= 2:  # the short year may be the first number
        return Fields(None, {SETTLED: (second, int(year))})
    return Fields(year, {MONTH_FIRST: (first, second), DAY_FIRST: (second, first)}, separator)


def _two_numbers(first: str, second: str) -> Fields:
    if len(first) == YEAR_DIGITS:
        return Fields(first, {SETTLED: (int(second), None)})
    if int(second) > LONGEST_MONTH:
        return Fields(second, {SETTLED: (int(first), None)})
    return Fields(
        None, {MONTH_FIRST: (int(first), int(second)), DAY_FIRST: (int(second), int(first))}
    )


def _week_date(year: int, week: int, weekday: str | None) -> date:
    weeks = date(year, 12, 28).isocalendar().week  # that day is always in the last week
    if not 1 <= week <= weeks:
        raise InvalidDateError(f"{year} has weeks 1 to {weeks}")
    if weekday is None:
        raise AmbiguousDateError("it names a week, but no day of it")
    try:
        return date.fromisocalendar(year, week, int(weekday))
    except ValueError:
        raise InvalidDateError(f"week {week} of {year} has no day {weekday}") from None


def _ordinal_date(year: int, day: int) -> date:
    days = COMMON_YEAR_DAYS + isleap(year)
    if not 1 <= day <= days:
        raise InvalidDateError(f"{year} has days 1 to {days}")
    return date(year, 1, 1) + timedelta(day - 1)


def _with_month_name(body: str) -> Fields:
    if not body:
        raise InvalidDateError("there is no date in it")
    tokens = list(_TOKEN.finditer(body))
    words = [t["word"] or t["stray"] for t in tokens if t["word"] or t["stray"]]
    if stray := [word for word in words if word not in MONTH_NUMBERS and word not in _FILLERS]:
        raise StrayWordError(f"{quoted(stray[0])} is not part of a date")
    months = [MONTH_NUMBERS[word] for word in words if word in MONTH_NUMBERS]
    numbers = [token for token in tokens if token["number"]]
    if len(set(body) & set("/-" if months else "/-. ,")) > 1:
        raise InvalidDateError("it mixes separators")
    if len(months) != 1 or len(numbers) > 2:
        raise InvalidDateError("it is not a day, a month and a year")
    year, day = _year_and_day(numbers, month_leads=not body[0].isdigit())
    return Fields(year, {SETTLED: (months[0], day)})


def _year_and_day(numbers: list[re.Match[str]], month_leads: bool) -> tuple[str | None, int | None]:
    """A number is the year if it looks like one, or else if it is the second of two."""
    years = [n for n in numbers if len(n["number"]) > 2] or numbers[1:]
    if (
        not years
        and numbers
        and month_leads
        and int(numbers[0]["number"].lstrip("'’")) > LONGEST_MONTH
    ):
        years = numbers
    days = [n for n in numbers if n not in years[-1:]]
    if any(year["ending"] for year in years) or any(not day["number"].isdigit() for day in days):
        raise InvalidDateError("it is not a day, a month and a year")
    year = years[-1]["number"].lstrip("'’") if years else None
    return year, int(days[0]["number"]) if days else None
