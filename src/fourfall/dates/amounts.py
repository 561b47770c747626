"""Amounts of time, such as "90d", "1y 6m" or "10 workdays", and adding them to a date."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.dates.cleaning import normalised
from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import OUT_OF_RANGE, WEEK, YEAR_MONTHS, counted, month_length
from fourfall.dates.workdays import WorkingWeek

_UNITS = {
    "years": r"y|yrs?|years?",
    "months": r"m|mos?|months?",
    "weeks": r"w|wks?|weeks?",
    "days": r"d|days?",
    "working_days": r"wd|bd|(?:work|working|business) ?days?",
}
_NAMED_UNITS = "|".join(f"(?P<{name}>{spellings})" for name, spellings in _UNITS.items())
_TERM = re.compile(
    rf"(?P<gap>,? (?:and )?|,)?(?P<sign>[+-] ?)?(?P<count>\d{{1,9}}) ?(?:{_NAMED_UNITS})(?![a-z])"
)


def is_unit(text: str) -> bool:
    return any(re.fullmatch(spellings, text.lower()) for spellings in _UNITS.values())


class Amount(NamedTuple):
    """It is added largest unit first. Months stop at the end of a shorter month."""

    years: int = 0
    months: int = 0
    weeks: int = 0
    days: int = 0
    working_days: int = 0

    @classmethod
    def parse(cls, text: str) -> "Amount":
        """A sign covers what is joined to it: "-1y6m" is all negative, and "-1y 6m" is not."""
        if not isinstance(text, str):
            raise ValueError(f'an amount is text such as "90d", not {quoted(text)}')
        text, totals, at, sign = normalised(text), dict.fromkeys(cls._fields, 0), 0, 1
        while at < len(text) or not at:
            if not (term := _TERM.match(text, at)):
                raise ValueError(
                    f"{quoted(text[at:].strip())} is not an amount; "
                    "write such as 90d, -2w, 1y 6m, 3 months or 10 workdays"
                )
            if totals[str(term.lastgroup)] and not term["gap"] and "-" in (term["sign"] or ""):
                raise ValueError(f"{quoted(text)} is a range, and not one amount")
            if term["gap"] or term["sign"]:
                sign = -1 if "-" in (term["sign"] or "") else 1
            totals[str(term.lastgroup)] += sign * int(term["count"])
            at = term.end()
        return cls(**totals)

    def times(self, factor: int) -> "Amount":
        return Amount(*(factor * number for number in self))

    def added_to(
        self, start: date, week: Callable[[], WorkingWeek] = WorkingWeek, roll: str | None = None
    ) -> date:
        """`week` is called only if working days matter."""
        try:
            if self.years or self.months:
                years, month = divmod(start.month - 1 + self.months, YEAR_MONTHS)
                year, month = start.year + self.years + years, month + 1
                start = date(year, month, min(start.day, month_length(month, year)))
            start += timedelta(self.weeks * WEEK + self.days)
        except (ValueError, OverflowError):
            raise InvalidDateError(OUT_OF_RANGE) from None
        end = week().shift(start, self.working_days) if self.working_days else start
        return end if roll is None else week().rolled(end, roll)

    def __str__(self) -> str:
        terms = [
            ("minus " if number < 0 else "plus ")
            + counted(abs(number), unit[:-1].replace("_", " "))
            for unit, number in self._asdict().items()
            if number
        ]
        return " ".join(terms) or "plus 0 days"
