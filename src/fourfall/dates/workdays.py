"""Working days: those that are neither in the weekend nor a public holiday."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from fourfall._checks import quoted
from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import OUT_OF_RANGE, WEEK, weekday_named

if TYPE_CHECKING:
    from holidays import HolidayBase

USUAL_WEEKEND = "sat,sun"
NO_WEEKEND = "none"
_LAST_ORDINAL = date.max.toordinal()


class WorkingWeek:
    """`holidays` is a country, such as "US", or a part of one, such as "DE-BY"."""

    def __init__(self, weekend: str = USUAL_WEEKEND, holidays: str | None = None) -> None:
        names = [] if weekend.lower() == NO_WEEKEND else re.split(r"[\s,+/]+", weekend.strip())
        self.weekend = {weekday_named(name) for name in names}
        if len(self.weekend) == WEEK:
            raise ValueError("the weekend cannot be the whole week")
        self._place = holidays
        if holidays is not None:
            _calendar(holidays, None)  # an unknown place is refused at once
        self._lost_days: dict[int, list[int]] = {}

    def holidays_in(self, year: int) -> Mapping[date, str]:
        return {} if self._place is None else _calendar(self._place, year)

    def count(self, start: date, end: date, inclusive: bool = False) -> int:
        """Signed. It counts the end and, if `inclusive`, the start."""
        first, last, skipped = start.toordinal(), end.toordinal(), not inclusive
        if first <= last:
            return self._within(first + skipped, last)
        return -self._within(last, first - skipped)

    def shift(self, start: date, days: int) -> date:
        """Leaps over as many days as are still needed, so it can never overshoot."""
        while days:
            if not 1 <= start.toordinal() + days <= _LAST_ORDINAL:
                raise InvalidDateError(OUT_OF_RANGE)
            end = start + timedelta(days)
            start, days = end, days - self.count(start, end)
        return start

    def _within(self, first: int, last: int) -> int:
        if first > last:
            return 0
        # Ordinal 1 is a Monday.
        off = sum((last - 1 - day) // WEEK - (first - 2 - day) // WEEK for day in self.weekend)
        if self._place is not None:
            for year in range(date.fromordinal(first).year, date.fromordinal(last).year + 1):
                off += sum(first <= day <= last for day in self._lost_in(year))
        return last - first + 1 - off

    def _lost_in(self, year: int) -> list[int]:
        if year not in self._lost_days:
            days = [day for day in self.holidays_in(year) if day.weekday() not in self.weekend]
            self._lost_days[year] = [day.toordinal() for day in days if day.year == year]
        return self._lost_days[year]


@lru_cache(maxsize=512)
def _calendar(place: str, year: int | None) -> "HolidayBase":
    from holidays import country_holidays

    country, _, part = place.strip().upper().partition("-")
    try:
        calendar = country_holidays(country, subdiv=part or None, years=year, language="en_US")
    except (NotImplementedError, TypeError):
        raise ValueError(
            f"no holidays are known for {quoted(place)}; write such as US, GB-ENG or DE-BY"
        ) from None
    if year is not None and not calendar.start_year <= year <= calendar.end_year:
        # The package would answer with no holidays at all.
        raise ValueError(
            f"the holidays of {place} are known from {calendar.start_year} "
            f"to {calendar.end_year}, not in {year}"
        )
    return calendar
