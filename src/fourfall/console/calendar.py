"""Months as text, with ISO week numbers. Today stands in brackets, and a holiday has a star."""

from calendar import Calendar
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import zip_longest

from fourfall.dates.gregorian import (
    MONTHS,
    WEEK,
    WEEKDAYS,
    day_of_year,
    in_words,
    iso_week,
    month_length,
)

CELL, MARGIN = 5, 4
WIDTH = MARGIN + CELL * WEEK
MONTHS_ACROSS, GUTTER = 2, "  "


def draw(
    year: int, months: Sequence[int], first_weekday: int, today: date, holidays: Mapping[date, str]
) -> str:
    pages = [_month(year, month, Calendar(first_weekday), today, holidays) for month in months]
    lines = []
    for start in range(0, len(pages), MONTHS_ACROSS):
        for parts in zip_longest(*pages[start : start + MONTHS_ACROSS], fillvalue=""):
            lines.append(GUTTER.join(part.ljust(WIDTH) for part in parts).rstrip())
        lines.append("")
    shown = sorted(day for day in holidays if day.year == year and day.month in months)
    lines += [f"* {in_words(day)}: {holidays[day]}" for day in shown]
    return "\n".join(lines).rstrip()


def _month(
    year: int, month: int, calendar: Calendar, today: date, holidays: Mapping[date, str]
) -> list[str]:
    def cell(number: int) -> str:
        if not number:
            return " " * CELL
        day = date(year, month, number)
        star = "*" if day in holidays else ""
        return (f"[{number:2}]{star}" if day == today else f" {number:2}{star}").ljust(CELL)

    rows, other_years = [], []
    for numbers in calendar.monthdayscalendar(year, month):
        iso_year, week = iso_week(date(year, month, number) for number in numbers if number)
        rows.append(f"{week:2} |" + "".join(map(cell, numbers)))
        if iso_year != year:
            other_years.append(f"Week {week} is of {iso_year}.")
    first, last = (day_of_year(date(year, month, n)) for n in (1, month_length(month, year)))
    return [
        f"{MONTHS[month - 1]} {year}, days {first}-{last}".center(WIDTH - 1),
        "Wk |" + "".join(f" {WEEKDAYS[day][:2]}".ljust(CELL) for day in calendar.iterweekdays()),
        *rows,
        *other_years,
    ]
