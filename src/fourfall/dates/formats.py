"""Dates as counts from a fixed day, and dates that follow a pattern such as %d.%m.%Y."""

import math
import re
from datetime import date, datetime

from fourfall._support.checks import quoted
from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import OUT_OF_RANGE, in_words

EXCEL, EXCEL_1904, UNIX, UNIX_MS = "excel", "excel-1904", "unix", "unix-ms"
DAY_SECONDS = 86_400
# The day that each counts from, and how many it counts in a day.
COUNTS = {
    EXCEL: (date(1899, 12, 30), 1),
    EXCEL_1904: (date(1904, 1, 1), 1),
    UNIX: (date(1970, 1, 1), DAY_SECONDS),
    UNIX_MS: (date(1970, 1, 1), 1000 * DAY_SECONDS),
}
FALSE_LEAP_DAY = 60  # Excel counts a 29 February 1900, which never was.
_LIKELY_DAYS = (date(1950, 1, 1), date(2100, 1, 1))

NUMBER = re.compile(r"-?[0-9]{1,16}(?:[.,][0-9]+)?")
_DIRECTIVE = re.compile(r"%([-#]?)(.?)", re.DOTALL)
_PORTABLE = "aAbBdjmuUVwWyHMS%"
_SPELLED_OUT = {"F": "%Y-%m-%d", "D": "%m/%d/%y", "h": "%b", "n": "\n", "t": "\t"}
_PROBE = date(2003, 11, 22)


def from_count(text: str, kind: str) -> date:
    """`text` is a `NUMBER`. Part of a day is dropped, and Unix time is in UTC."""
    origin, per_day = COUNTS[kind]
    days = math.floor(float(text.replace(",", "."))) // per_day
    if kind == EXCEL and days <= FALSE_LEAP_DAY:
        if not 0 < days < FALSE_LEAP_DAY:
            raise InvalidDateError(f"Excel's day {days} is not a real day")
        days += 1
    try:
        return date.fromordinal(origin.toordinal() + days)
    except (ValueError, OverflowError):
        raise InvalidDateError(OUT_OF_RANGE) from None


def count_hint(text: str) -> str:
    """The flag that would read a number as a likely date, or nothing."""
    for kind in (EXCEL, UNIX, UNIX_MS) if NUMBER.fullmatch(text) else ():
        try:
            day = from_count(text, kind)
        except InvalidDateError:
            continue
        if _LIKELY_DAYS[0] <= day <= _LIKELY_DAYS[1] and day.year != COUNTS[kind][0].year:
            return f"--input-format {kind} reads {text} as {in_words(day, weekday=False)}"
    return ""


def checked_input_format(name: str) -> str:
    if str(name).lower() in COUNTS:
        return name.lower()
    try:
        name = _DIRECTIVE.sub(lambda each: _SPELLED_OUT.get(each[2], each[0]), name)
        has_year = re.search("%[YyG]", name)
        is_whole = bool(has_year) and from_pattern(formatted(_PROBE, name), name) == _PROBE
    except (ValueError, TypeError, re.error):
        is_whole = False
    if not is_whole:
        raise ValueError(
            f"the input format must be {', '.join(COUNTS)} or a pattern with a year, a month and "
            f"a day, such as %d.%m.%Y; not {quoted(name)}"
        )
    return name


def from_pattern(text: str, pattern: str) -> date | None:
    try:
        return datetime.strptime(text, pattern).date()
    except ValueError:
        return None


def formatted(day: date, pattern: str) -> str:
    """Like `strftime`, but the same on every system. The time of day is midnight in UTC."""

    def field(directive: re.Match[str]) -> str:
        is_bare, letter = directive.groups()
        if letter in _SPELLED_OUT:
            return formatted(day, _SPELLED_OUT[letter])
        own = {"Y": f"{day.year:04}", "G": f"{day.isocalendar().year:04}", "e": f"{day.day:2}"}
        own |= {"I": "12", "p": "AM", "f": "000000", "z": "+0000", "Z": "UTC"}
        if not letter or letter not in (*own, *_PORTABLE):
            raise ValueError(f"{quoted(directive[0])} is not part of a format such as %d.%m.%Y")
        text = own.get(letter) or day.strftime(f"%{letter}")
        return text.lstrip("0 ") or "0" if is_bare else text

    return _DIRECTIVE.sub(field, pattern)
