"""Working days: those that are neither in the weekend nor a public holiday."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

from fourfall._checks import quoted
from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import OUT_OF_RANGE, WEEK, weekday_named
from fourfall.dates.places import Place

Places = str | Iterable[str] | None


class _Default(str):
    """Text that the caller did not pass, which can be told from the same text that they did."""


USUAL_WEEKEND = _Default("sat,sun")
NO_WEEKEND = "none"
_LAST_ORDINAL = date.max.toordinal()


class WorkingWeek:
    """A day is off if any of the places in `holidays` has it off.

    Each place brings its own weekend, unless `weekend` is given.
    """

    def __init__(self, weekend: str = USUAL_WEEKEND, holidays: Places = None) -> None:
        self._weekend = _weekdays_named(weekend)
        self._given_weekend = None if isinstance(weekend, _Default) else self._weekend
        self._places = [Place(name) for name in _listed(holidays)]
        self._days_off: dict[int, list[int]] = {}  # for each year, its ordinals in order

    def holidays_in(self, year: int) -> Mapping[date, str]:
        names: dict[date, list[str]] = {}
        for place in self._places:
            for day, name in place.holidays_in(year).items():
                names.setdefault(day, []).append(name)
        return {day: "; ".join(dict.fromkeys(names[day])) for day in sorted(names)}

    def regions_left_out(self, years: Iterable[int] = ()) -> dict[str, list[str]]:
        """For each country, some regions that add holidays in `years` or in the years counted."""
        latest_first = sorted({*years, *self._days_off}, reverse=True)
        found = {place.name: place.regions_with_more(latest_first) for place in self._places}
        return {country: regions for country, regions in found.items() if regions}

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
        if self._places:
            years = range(date.fromordinal(first).year, date.fromordinal(last).year + 1)
            lists = map(self._days_off_in, years)
            off = sum(bisect_right(days, last) - bisect_left(days, first) for days in lists)
        else:  # ordinal 1 is a Monday
            off = sum((last - 1 - day) // WEEK - (first - 2 - day) // WEEK for day in self._weekend)
        return last - first + 1 - off

    def _days_off_in(self, year: int) -> list[int]:
        if year not in self._days_off:
            off = {
                day for place in self._places for day in place.days_off(year, self._given_weekend)
            }
            self._days_off[year] = sorted(day.toordinal() for day in off)
        return self._days_off[year]


def _weekdays_named(weekend: str) -> set[int]:
    if not isinstance(weekend, str):
        raise ValueError(f'the weekend is text such as "fri,sat", not {quoted(weekend)}')
    names = [] if weekend.lower() == NO_WEEKEND else re.split(r"[\s,+/]+", weekend.strip())
    weekdays = {weekday_named(name) for name in names}
    if len(weekdays) == WEEK:
        raise ValueError("the weekend cannot be the whole week")
    return weekdays


def _listed(holidays: Places) -> Iterable[str]:
    if holidays is None:
        return []
    if isinstance(holidays, str) or not isinstance(holidays, Iterable):
        return [holidays]  # Place refuses what is not text
    return holidays
