"""Take off all that surrounds a typed date: wrappers, a time of day and a weekday."""

import re
import unicodedata
from typing import NamedTuple

from fourfall.dates.errors import InvalidDateError
from fourfall.dates.gregorian import WEEKDAY_NUMBERS

LONGEST_TEXT = 200
HOURS, HALF_DAY, MINUTES = 24, 12, 60

_DASHES = re.compile("[\u2010-\u2015\u2212\u2e3a\u2e3b\ufe58]")
_UNSEEN = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\u00ad]")
_QUOTES = "\"'“”„‘’«»`"
_WRAPPED = re.compile(rf"=?[{_QUOTES}](.*)[{_QUOTES}]|['‘’](.*)|(.*[^.])\.")
_ZONES = (
    "z|utc?|gmt|[ecmpa][sd]t|[ecmp]t|[cew]es?t|[bijk]st|hst|hkt|sgt|msk|a[ecw][sd]t|ak[sd]t|nz[sd]t"
)
# It is slow to compile, so that waits until a text may hold a time.
_TIME = (
    r"(?:(?P<iso>(?<=\d)t)|(?<=[a-z/-]\d{4})[:-]|,? (?:at |@ ?)?|,|^)"
    r"(?P<hour>\d{1,2})"
    # Only after a T may the colons go. Without minutes, am or pm must follow.
    r"(?:(?(iso):?|:)(?P<minute>\d\d)(?:(?(iso):?|:)(?P<second>\d\d)(?P<fraction>[.,]\d+)?)?"
    r"|(?(iso)|(?= ?[ap]\.?m\b)))"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?"
    rf"(?: ?(?:{_ZONES})\b)?(?: ?[+-](?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?)?"
    r"(?: \([a-z ]+\)|\[[a-z_/]+\])?(?![\d:])"
)
_NAMES = "|".join(WEEKDAY_NUMBERS)
_WEEKDAY = re.compile(rf"^({_NAMES})(?![a-z])\.?[, -]*|[, -]*\(?(?<![a-z])({_NAMES})\)?$")


class Cleaned(NamedTuple):
    body: str
    weekday: int | None
    is_midnight_between_days: bool


def normalised(text: str) -> str:
    text = _UNSEEN.sub("", _DASHES.sub("-", unicodedata.normalize("NFKC", text)))
    return " ".join(text.lower().split())


def clean(text: str) -> Cleaned:
    if len(text.strip()) > LONGEST_TEXT:
        raise InvalidDateError("it is far too long")
    text = normalised(text)
    while wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0].strip()
    text = re.sub(r" ?([/.-]) ?", r"\1", text)
    is_between_days = False
    if re.search(r":|\dt\d|[ap]\.?m\b", text) and (time := re.search(_TIME, text)):
        is_between_days = _check_time(time)
        text = f"{text[: time.start()]} {text[time.end() :].strip()}".strip(" ,.")
    weekday = _WEEKDAY.search(text)
    if not weekday:
        return Cleaned(text, None, is_between_days)
    body = text[: weekday.start()] + text[weekday.end() :]
    return Cleaned(body.rstrip("."), WEEKDAY_NUMBERS[weekday[1] or weekday[2]], is_between_days)


def _check_time(time: re.Match[str]) -> bool:
    """Refuse an impossible time. Returns whether it is 24:00."""
    hour, minute, second, zone_hour, zone_minute = (
        int(time[name] or 0) for name in ("hour", "minute", "second", "zone_hour", "zone_minute")
    )
    has_fraction = bool((time["fraction"] or "").strip(".,0"))
    if hour == HOURS and not (minute or second or has_fraction or time["half"]):
        return True
    hours = range(1, HALF_DAY + 1) if time["half"] else range(HOURS)
    last_second = MINUTES if minute == MINUTES - 1 else MINUTES - 1  # a leap second
    minutes_fit = max(minute, zone_minute) < MINUTES
    if hour not in hours or zone_hour >= HOURS or not minutes_fit or second > last_second:
        raise InvalidDateError(
            f"there is no such time as {time.string[time.start('hour') : time.end()]}"
        )
    return False
