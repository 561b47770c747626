"""iCalendar files: the days that their events cover, and a schedule written as one."""

import hashlib
from collections.abc import Iterable, Iterator
from datetime import MAXYEAR, UTC, date, datetime, time, timedelta
from itertools import islice, takewhile

from dateutil.rrule import rrulestr
from icalendar import Calendar, Component, Event

from fourfall._checks import quoted

MOST_DAYS = 100_000
YEARS_OF_REPEATS = 100  # from now, for an event that repeats without end
FREQUENCIES = ("YEARLY", "MONTHLY", "WEEKLY")
DAY = timedelta(1)


def days_in(text: str) -> dict[date, str]:
    """Times of day are dropped, with no conversion between zones."""
    events = [
        each
        for calendar in Calendar.from_ical(text, multiple=True)
        for each in calendar.walk("VEVENT")
    ]
    moved = {
        (str(e.get("UID")), _day(e["RECURRENCE-ID"].dt)) for e in events if "RECURRENCE-ID" in e
    }
    days = list(
        islice((each for event in events for each in _days_of(event, moved)), MOST_DAYS + 1)
    )
    if len(days) > MOST_DAYS:
        raise ValueError(f"its events cover more than the limit of {MOST_DAYS:,} days")
    return dict(days)


def schedule(days: Iterable[date], title: str) -> bytes:
    """An all-day event for each day. Importing it again updates the same events."""
    calendar = Calendar(version="2.0", prodid="-//fourfall//schedule//EN")
    digest = hashlib.sha256(title.encode(errors="replace")).hexdigest()[:16]
    for number, day in enumerate(days):
        if number >= MOST_DAYS:
            raise ValueError(f"an iCalendar file can have at most {MOST_DAYS:,} dates")
        calendar.add_component(event := Event())
        fields = {"uid": f"{day}-{digest}@fourfall", "dtstamp": datetime.now(UTC), "dtstart": day}
        for name, value in (fields | {"duration": DAY, "summary": title}).items():
            event.add(name, value)
    return bytes(calendar.to_ical())


def _days_of(event: Component, moved: set[tuple[str, date]]) -> Iterator[tuple[date, str]]:
    name = str(event.get("SUMMARY", ""))
    if event.errors or "DTSTART" not in event:
        raise ValueError(f"the event {quoted(name)} has no start, or a line that makes no sense")
    if event.get("STATUS") == "CANCELLED":
        return
    start = _moment(event["DTSTART"].dt)
    length = event["DURATION"].dt if "DURATION" in event else timedelta()
    end = _moment(event["DTEND"].dt) if "DTEND" in event else start + length
    days = max(
        ((end - timedelta.resolution).date() - start.date()).days + 1, 1
    )  # The end is not in it.
    left_out = set(_listed(event, "EXDATE"))
    if "RECURRENCE-ID" not in event:
        left_out |= {day for uid, day in moved if uid == str(event.get("UID"))}
    for first in (start.date(), *_listed(event, "RDATE"), *_repeats(event, start)):
        if first not in left_out:
            yield from ((first + offset * DAY, name) for offset in range(days))


def _repeats(event: Component, start: datetime) -> Iterable[date]:
    if "RRULE" not in event:
        return ()
    rule = event["RRULE"].copy()
    if rule["FREQ"][0] not in FREQUENCIES and not {"COUNT", "UNTIL"} & rule.keys():
        raise ValueError(f"{quoted(str(event.get('SUMMARY')))} repeats every day without end")
    horizon = date(min(date.today().year + YEARS_OF_REPEATS, MAXYEAR), 1, 1)
    last = _day(rule.pop("UNTIL", [horizon])[0])
    days = (moment.date() for moment in rrulestr(rule.to_ical().decode(), dtstart=start))
    return islice(takewhile(lambda day: day <= last, days), MOST_DAYS + 1)


def _listed(event: Component, name: str) -> list[date]:
    lines = event.get(name, [])
    return [
        _day(each.dt)
        for line in (lines if isinstance(lines, list) else [lines])
        for each in line.dts
    ]


def _moment(value: date) -> datetime:
    return (
        value.replace(tzinfo=None)
        if isinstance(value, datetime)
        else datetime.combine(value, time())
    )


def _day(value: date) -> date:
    return _moment(value).date()
