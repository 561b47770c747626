"""What counts as a day off, whatever kind of file says so."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta

from fourfall._support.checks import printable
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
_PART_DAY = re.compile(
    r"\b(?:(?:half|quarter|part|partial|1/2)[ _-]?(?:day|holiday)|early[ _-]clos(?:e|ing|ure)"
    r"|clos(?:es?|ed|ing) early|halber tag|halbtags?)\b",
    re.IGNORECASE,
)
_PART_DAY_LABEL = re.compile(rf"{_PART_DAY.pattern}(?: (?:at |from )?[\d:. ]*(?:[ap]\.?m\.?)?)?")
_OPEN = re.compile(
    r"(?:offices? )?open(?: as (?:usual|normal))?|(?:normal )?(?:work(?:ing)?|business) ?day"
    r"|cancell?ed"
)
_BETWEEN_LABELS = re.compile(r"[(),;|\[\]–—]| - ")

NamedDay = tuple[date, str]


def is_cancelled(status: str) -> bool:
    return status.strip().lower() in _CANCELLED


def says_open(text: str) -> bool:
    """The words must stand alone, as in "Picnic - cancelled": "Open Day" is a name."""
    return any(map(_OPEN.fullmatch, _labels(text)))


def says_part_day(text: str) -> bool:
    return any(map(_PART_DAY_LABEL.fullmatch, _labels(text)))


def mentions_part_day(text: str) -> bool:
    return bool(_PART_DAY.search(text))


def _labels(text: str) -> list[str]:
    return [label.strip(" .!*") for label in _BETWEEN_LABELS.split(text.lower())]


def is_observance(description: str) -> bool:
    """Only the opening words count, since the rest may tell the history of the day."""
    label = _END_OF_LABEL.split(description.strip().lower(), maxsplit=1)[0]
    return bool(_OBSERVANCE.fullmatch(label.strip()))


def days_from(first: date, last: date) -> Iterator[date]:
    return map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))


def days_covered(start: datetime, end: datetime) -> Iterator[date]:
    """Those with at least four hours covered. An entry with no length stands for its day."""
    if end <= start:
        yield start.date()
    for day in days_from(start.date(), end.date()):
        midnight = datetime.combine(day, time())
        if min(end - midnight, DAY) - max(start - midnight, timedelta()) >= SHORTEST_DAY_OFF:
            yield day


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
