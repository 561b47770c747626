"""The weekday in your head, by the method that Arthur Benjamin teaches."""

from calendar import isleap
from datetime import date, timedelta
from typing import TYPE_CHECKING, NamedTuple

from fourfall.dates.gregorian import FEBRUARY, MONTHS, WEEK, WEEKDAYS

if TYPE_CHECKING:
    from random import Random

QUIZ_YEARS = (1900, 2099)
MONTH_CODES = (6, 2, 2, 5, 0, 3, 5, 1, 4, 6, 2, 4)
CENTURY_CODES = (0, 5, 3, 1)  # for the 2000s, 2100s, 2200s and 2300s, and so on both ways
CENTURY, LEAP_CYCLE = 100, 4
FROM_SUNDAY = (WEEKDAYS[-1], *WEEKDAYS[:-1])


class WorkingStep(NamedTuple):
    name: str
    working: str


def explain(day: date) -> list[WorkingStep]:
    century, year = divmod(day.year, CENTURY)
    century_code = CENTURY_CODES[century % len(CENTURY_CODES)]
    year_sum = year + year // LEAP_CYCLE + century_code
    is_before_leap_day = isleap(day.year) and day.month <= FEBRUARY
    month_code = MONTH_CODES[day.month - 1] - is_before_leap_day
    month = MONTHS[day.month - 1] + (" of a leap year" if is_before_leap_day else "")
    total = year_sum % WEEK + month_code + day.day
    return [
        WorkingStep("Century", f"The {century * CENTURY}s have code {century_code}"),
        WorkingStep("Leap days", f"{year} holds {year // LEAP_CYCLE} whole fours"),
        WorkingStep(
            "Year", f"{year} + {year // LEAP_CYCLE} + {century_code} = {_reduced(year_sum)}"
        ),
        WorkingStep("Month", f"{month} has code {month_code}"),
        WorkingStep(
            "Add the day", f"{year_sum % WEEK} + {month_code} + {day.day} = {_reduced(total)}"
        ),
        WorkingStep("Weekday", f"Sunday is 0, so {total % WEEK} is {FROM_SUNDAY[total % WEEK]}"),
    ]


def random_day(chance: "Random", first_year: int, last_year: int) -> date:
    """For a quiz."""
    first = date(first_year, 1, 1)
    return first + timedelta(int(chance.random() * ((date(last_year, 12, 31) - first).days + 1)))


def working(day: date) -> str:
    steps = explain(day)
    width = max(len(step.name) for step in steps)
    return "\n".join(f"  {step.name:{width}}   {step.working}" for step in steps)


def _reduced(number: int) -> str:
    return f"{number}, which leaves {number % WEEK} after sevens"
