"""The calendar's names and lengths, and dates in words. They are English in every locale."""

from calendar import isleap
from collections.abc import Iterable
from datetime import MAXYEAR, MINYEAR, date

from fourfall._support.checks import quoted, whole_number
from fourfall.dates.errors import InvalidDateError

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WEEK, YEAR_MONTHS, FEBRUARY = len(WEEKDAYS), len(MONTHS), 2
OUT_OF_RANGE = f"the result is outside the years {MINYEAR} to {MAXYEAR}"

_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_SHORT = 3


def _spellings(names: tuple[str, ...], first: int) -> dict[str, int]:
    return {s.lower(): n for n, name in enumerate(names, first) for s in (name, name[:_SHORT])}


MONTH_NUMBERS = _spellings(MONTHS, 1) | {"sept": 9}
WEEKDAY_NUMBERS = _spellings(WEEKDAYS, 0) | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}


def month_length(month: int, year: int) -> int:
    return _LENGTHS[month - 1] + (month == FEBRUARY and isleap(year))


def days_of_year(year: int) -> list[date]:
    first = date(year, 1, 1).toordinal()
    return [date.fromordinal(first + day) for day in range(sum(_LENGTHS) + isleap(year))]


def check_month(month: int) -> int:
    return whole_number("the month", month, 1, YEAR_MONTHS, InvalidDateError)


def check_year(year: int) -> int:
    if isinstance(year, int) and not MINYEAR <= year <= MAXYEAR:
        raise InvalidDateError(f"the year must be from {MINYEAR} to {MAXYEAR}, not {quoted(year)}")
    return whole_number("the year", year, MINYEAR, MAXYEAR, InvalidDateError)


def check_day(month: int, day: int, year: int | None = None) -> int:
    """Without a year, February may have 29 days."""
    longest = (
        _LENGTHS[month - 1] + (month == FEBRUARY) if year is None else month_length(month, year)
    )
    day = whole_number("the day", day, 1, error=InvalidDateError)
    if day > longest:
        whose = MONTHS[month - 1] + (f" {year}" if year and month == FEBRUARY else "")
        at_most = "at most " if year is None and month == FEBRUARY else ""
        raise InvalidDateError(f"{whose} has {at_most}{longest} days, not {quoted(day)}")
    return day


def real_date(month: int, day: int, year: int) -> date:
    month, year = check_month(month), check_year(year)
    return date(year, month, check_day(month, day, year))


def weekday_named(name: str) -> int:
    """Monday is 0."""
    if (number := WEEKDAY_NUMBERS.get(name.strip().lower())) is None:
        raise ValueError(f"{quoted(name)} is not a day of the week; write such as mon or Sunday")
    return number


def in_words(day: date, *, weekday: bool = True) -> str:
    words = f"{day.day} {MONTHS[day.month - 1]} {day.year:04}"
    return f"{WEEKDAYS[day.weekday()]} {words}" if weekday else words


def day_of_year(day: date) -> int:
    return day.timetuple().tm_yday


def place_in_year(day: date) -> str:
    """Near New Year an ISO week can belong to the other year, so the week's year is named."""
    year, week, _ = day.isocalendar()
    return f"week {week} of {year}, day {day_of_year(day)}"


def iso_week(days: Iterable[date]) -> tuple[int, int]:
    """The ISO year and week of most of a calendar's row, which may start on any weekday."""
    weeks = [day.isocalendar()[:2] for day in days]
    return max(weeks, key=weeks.count)


def counted(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'' if abs(number) == 1 else 's'}"
