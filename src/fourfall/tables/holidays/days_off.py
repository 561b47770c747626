"""What counts as a day off, whatever kind of file says so."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

from fourfall._checks import printable
from fourfall.dates.workdays import UNNAMED

MOST_DAYS, LONGEST_NAME = 100_000, 80
SHORTEST_DAY_OFF = timedelta(hours=4)
DAY = timedelta(1)

_CANCELLED = ("cancelled", "canceled")
_END_OF_LABEL = re.compile(r"[\n.,:;(<]| - ")
# "Closed in observance of Christmas" is a day off. The other words are Google Calendar's.
_OBSERVANCE = re.compile(
    r"(?:(?!in |holiday )\w+ ){0,3}observances?(?: only| in .*)?|not a public holiday"
    r"|(?:gedenktag|célébration|celebración|ricorrenza|data comemorativa)(?: (?:in|en|em) .*)?"
)

NamedDay = tuple[date, str]


def is_cancelled(status: str) -> bool:
    return status.strip().lower() in _CANCELLED


def is_observance(description: str) -> bool:
    """Only the opening words count, since the rest may tell the history of the day."""
    label = _END_OF_LABEL.split(description.strip().lower(), maxsplit=1)[0]
    return bool(_OBSERVANCE.fullmatch(label.strip()))


def days_from(first: date, last: date) -> Iterator[date]:
    return map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))


def days_covered(start: datetime, end: datetime) -> Iterator[date]:
    """An end at midnight leaves out the day that begins then."""
    return days_from(start.date(), (end - timedelta.resolution if end > start else start).date())


def by_day(named_days: Iterable[NamedDay]) -> dict[date, str]:
    """A day that is listed twice keeps both of its names."""
    names: dict[date, str] = {}
    for count, (day, text) in enumerate(named_days):
        if count >= MOST_DAYS:
            raise ValueError(f"it covers more than the limit of {MOST_DAYS:,} days")
        known, name = names.get(day, ""), printable(text[: 2 * LONGEST_NAME])
        both = known if name in known.split("; ") else "; ".join(filter(None, (known, name)))
        names[day] = both[:LONGEST_NAME]
    return {day: name or UNNAMED for day, name in names.items()}
