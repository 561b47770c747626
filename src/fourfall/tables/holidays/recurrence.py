"""Expand the repeats of an iCalendar event, within limits that keep it quick.

The times here have no zone: they are those on the clock in the place where the event is.
"""

from collections.abc import Iterator
from datetime import MAXYEAR, date, datetime, time, timedelta
from typing import Any

from dateutil.rrule import rrulestr
from icalendar import Component, vRecur
from recurring_ical_events import ComponentAdapter, EventAdapter, Occurrence, Series

from fourfall._support.checks import quoted

YEARS_OF_REPEATS = 100  # from now
MOST_STEPS, MOST_RULE_CHANGES, MOST_POSITIONS = 1_000_000, 200, 7
CALENDAR_CYCLE = 400  # years, after which dates fall on the same weekdays again
STEP_DAYS = {"DAILY": 1, "WEEKLY": 7, "MONTHLY": 30, "YEARLY": 365}
WITHIN_A_DAY = ("HOURLY", "MINUTELY", "SECONDLY")
TIME_PARTS = ("BYHOUR", "BYMINUTE", "BYSECOND")
RULE_PROPERTIES = ("RRULE", "RDATE", "EXDATE")
END_PARTS = ("COUNT", "UNTIL")
# The libraries raise all of these on a damaged file, in words that would not help a user.
LIBRARY_ERRORS = (ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError)


class EventError(ValueError):
    """Its message goes after the name of the event."""


class CalendarEvent(EventAdapter):
    """One VEVENT, which is a whole series or a change to one of its repeats."""

    def __init__(self, component: Component, counts: bool) -> None:
        """It `counts` unless it is cancelled or only an observance."""
        super().__init__(component)
        self.component, self.counts = component, counts
        self.name = str(next(iter(values(component, "SUMMARY")), ""))


class Repeat(Occurrence):
    end: date

    def __init__(self, event: Any, start: date | None, end: date | timedelta | None) -> None:
        super().__init__(event, start, end)
        self.event: CalendarEvent = event


class _Series(Series):
    """Its occurrences know their event, which saves making a copy of the event for each."""

    def occurrence(
        self,
        adapter: ComponentAdapter,
        start: date | None = None,
        end: date | timedelta | None = None,
    ) -> Repeat:
        return Repeat(adapter, start, end)


class Expander:
    """It counts the work for a whole file, so that many slow rules cannot add up to a hang."""

    def __init__(self) -> None:
        self._steps = self._rule_changes = 0

    def repeats(self, events: list[CalendarEvent]) -> Iterator[Repeat]:
        """Of one series, whose rules have passed `check_rule`."""
        starts = [as_moment(event.start) for event in events]
        starts += [as_moment(each) for event in events for each in _added_starts(event)]
        last_year = max(date.today().year + YEARS_OF_REPEATS, max(starts).year)
        stop = datetime.combine(date(min(last_year, MAXYEAR), 12, 31), time.max)
        for event in events:
            self._count_work(event, stop)
        for repeat in _Series(events).between(min(starts), stop):
            assert isinstance(repeat, Repeat)
            yield repeat

    def check_rule(self, rule: vRecur, start: datetime) -> None:
        """Refuse a rule that dateutil would not understand, or would follow almost for ever."""
        _check_parts(rule)
        self._add_steps(_time_to_first_match(rule, start).days // _step_days(rule))

    def _add_steps(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise EventError(f"takes the file past the limit of {MOST_STEPS:,} repeats")

    def _count_work(self, event: CalendarEvent, stop: datetime) -> None:
        if event.is_modification():
            # The library walks through the series again for each of these.
            has_rule = any(name in event.component for name in RULE_PROPERTIES)
            self._rule_changes += event.this_and_future or has_rule
        else:
            for rule in values(event.component, "RRULE"):
                self._add_steps(_steps(rule, as_moment(event.start), stop))
        if self._rule_changes > MOST_RULE_CHANGES:
            raise EventError(f"takes the file past the limit of {MOST_RULE_CHANGES} changed rules")


def values(component: Component, name: str) -> list[Any]:
    """A property may be missing, or be on several lines."""
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def as_moment(value: date) -> datetime:
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _check_parts(rule: vRecur) -> None:
    frequency = str(rule.get("FREQ", [""])[0]).upper()
    if frequency in WITHIN_A_DAY or any(len(rule.get(part, ())) > 1 for part in TIME_PARTS):
        raise EventError("repeats within a day, and the limit is once a day")
    if len(rule.get("BYSETPOS", ())) > MOST_POSITIONS:
        raise EventError(f"has more than the limit of {MOST_POSITIONS} positions in BYSETPOS")
    if frequency not in STEP_DAYS or _number(rule, "INTERVAL") < 1 or _number(rule, "COUNT") == 0:
        raise _unreadable(rule)


def _time_to_first_match(rule: vRecur, start: datetime) -> timedelta:
    """dateutil looks for a match until the year 9999, so this trial starts close to that year."""
    cycles = max(MAXYEAR - YEARS_OF_REPEATS - start.year, 0) // CALENDAR_CYCLE
    late_start = start.replace(year=start.year + cycles * CALENDAR_CYCLE)
    endless = vRecur({part: value for part, value in rule.items() if part not in END_PARTS})
    try:
        first = next(iter(rrulestr(endless.to_ical().decode(), dtstart=late_start)), None)
    except LIBRARY_ERRORS:
        raise _unreadable(rule) from None
    if first is None:
        raise EventError("has a rule that no day matches")
    return first - late_start


def _unreadable(rule: vRecur) -> EventError:
    return EventError(f"has a rule that cannot be read: {quoted(rule.to_ical().decode())}")


def _added_starts(event: CalendarEvent) -> list[date]:
    return [each[0] if isinstance(each, tuple) else each for each in event.rdates]


def _number(rule: vRecur, part: str) -> int:
    return int(rule.get(part, [1])[0])


def _step_days(rule: vRecur) -> int:
    return STEP_DAYS[str(rule["FREQ"][0]).upper()] * _number(rule, "INTERVAL")


def _steps(rule: vRecur, start: datetime, stop: datetime) -> int:
    """About how many days, weeks, months or years dateutil will look at."""
    end = min([stop, *map(as_moment, rule.get("UNTIL", []))])
    steps = max((end - start).days, 0) // _step_days(rule)
    skips_steps = "BYMONTH" in rule or "BYMONTHDAY" in rule or "BYYEARDAY" in rule
    is_counted = "COUNT" in rule and _number(rule, "COUNT") > 0 and not skips_steps
    return min(steps, _number(rule, "COUNT")) if is_counted else steps
