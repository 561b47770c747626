"""Dates at a console: months as text, and the quiz on weekdays."""

import random
from calendar import Calendar
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import zip_longest
from time import perf_counter

from fourfall._support.checks import quoted
from fourfall.console.prompt import ask
from fourfall.dates import mental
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


def draw_months(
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


def run_quiz(rounds: int, first_year: int, last_year: int, seed: int | None) -> None:
    chance = random.Random(seed)
    print("Name each weekday: mon, tu, Friday, or 0 for Sunday to 6 for Saturday.")
    results: list[tuple[bool, float]] = []
    try:
        for number in range(1, rounds + 1):
            day = mental.random_day(chance, first_year, last_year)
            results.append(_round(f"\n{number}/{rounds}  {in_words(day, weekday=False)}? ", day))
    finally:
        if results:
            right, seconds = map(sum, zip(*results, strict=True))
            print(f"\n{right} of {len(results)} right, in {seconds / len(results):.1f} s each.")


def _round(question: str, day: date) -> tuple[bool, float]:
    started = perf_counter()
    answer, weekday = ask(question, _read_weekday), WEEKDAYS[day.weekday()]
    seconds = perf_counter() - started
    if answer == weekday:
        print(f"Right, in {seconds:.1f} s.")
    else:
        print(f"No, it is a {weekday}:\n{mental.working(day)}")
    return answer == weekday, seconds


def _read_weekday(text: str) -> str:
    fitting = [
        name
        for number, name in enumerate(mental.FROM_SUNDAY)
        if text == str(number) or name.lower().startswith(text.lower())
    ]
    if len(fitting) != 1:
        raise ValueError(f"{quoted(text)} does not name one day; write such as tu, sat or 3")
    return fitting[0]
