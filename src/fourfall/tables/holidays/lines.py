"""Find the dates in a line of text, and notice a day that is named without being a whole date."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.dates.gregorian import WEEKDAY_NUMBERS
from fourfall.dates.parsing import DateReader

LONGEST_DATE_WORDS, LONGEST_LINE, REMEMBERED_TEXTS = 7, 1_000, 4_096
LEAP_YEAR = 2000
LAYOUT = "for a run of days, write both dates in full, with 'to' between them"
PUNCTUATION = ' \t,;:|*=()[]"-–—•'

_BESIDES_BRACKETS = PUNCTUATION.replace("()", "")
_WORD = r"[^\W\d_]{3,}"
_DAY = r"(?<![\d:])\d\d?(?![\d:])(?:st|nd|rd|th|er|\.?º|\.)?"
_THROUGH = r"(?:[-–—]|\.\.+|to|through|thru|until|till|bis|au|al|hasta|até|tot|t/m|do)"
_JOINER = rf"(?:{_THROUGH}|[,&+/]|and|und|et|y)"
_RANGE_SIGN = re.compile(rf"\s+{_THROUGH}\s+|[–—]|\.\.+|(?<=[./]\d{{4}})-", re.IGNORECASE)
_DAYS_THEN_MONTH = re.compile(rf"(?<![^\s(])({_DAY})[-–]({_DAY}) ({_WORD}\.? \d{{4}})")
_MONTH_THEN_DAYS = re.compile(rf"({_WORD}\.?) ({_DAY})[-–]({_DAY}),? (\d{{4}})")
_DOTTED_DAYS = re.compile(r"(?<![\d.])(\d\d?)\. ?[-–] ?(\d\d?)(\.\d\d?\.\d{4})")
_NO_YEAR = rf"(?:{_WORD}\.? {_DAY}|{_DAY} {_WORD})"
_ONE_YEAR = re.compile(rf"\b({_NO_YEAR}) {_THROUGH} ({_NO_YEAR},? (\d{{4}}))")
_LOOSE_DAY_BEFORE = re.compile(rf"{_DAY}\s*{_JOINER}\s*$", re.IGNORECASE)
_NUMBERED_FEAST = r"[1-3](?:\.|st|nd|rd) (?:\w+ )?\w*(?:day|tag|dag)\b"  # 2nd day of Christmas
_LOOSE_DAY_AFTER = re.compile(rf"\s*{_JOINER}\s*(?!{_NUMBERED_FEAST}){_DAY}(?!\w)", re.IGNORECASE)
_NUMERIC_DAY = re.compile(
    r"(?<![\d.:/-])(?:\w{1,4}[-/.]\d\d?[-/.]\d+|\d\d?[-/]\d\d?|\d\d\.\d\d|\d\d?\.\d\d?\.)(?![\d:])"
    r"|\d+[-/.]\d+[-/.]\d+|\b\d\d?(?:st|nd|rd|th)$"
    r"|\d+ ?[月월] ?\d+|\b\d{4}-?W\d\d|\b(?:19|2\d)\d\d[01]\d[0-3]\d\b"
    r"|\b[345]\d{4}\b"  # a spreadsheet's count of days
    r"|(?i:\b(?:first|second|third|fourth|last|\d\w\w) \w+day (?:of|in) )"
)
# They look ahead so that matches can overlap: in "Eve 24 Dec", both words may be the month.
_DAY_AND_WORD = re.compile(
    rf"(?=({_DAY}[ /-]?(?:of |de )?{_WORD}))|\b(?=({_WORD}\.?[ /-]?(?:the )?{_DAY}))"
)
_IN_LIEU = re.compile(r"\b(?:observed|substitute|in lieu|holiday)\W*$", re.IGNORECASE)
_TWO_DAYS = re.compile(
    rf"(?<![^\s(]){_DAY} ?(?:[&+/]|and|und|et|y) ?(?:{_WORD},? )?({_DAY} {_WORD})", re.IGNORECASE
)
_MOVED_TO = re.compile(
    r"\b(?:observed|taken|moved|until|till|through|thru|and|plus|also)"
    r"(?: (?:on|to|the|next|following|previous|preceding))* (?=(\w+))",
    re.IGNORECASE,
)
_LENGTH = re.compile(
    r"\b(?:(?:[2-9]|[1-9]\d|two|three|four|five|six|seven|eight|nine|ten)"
    r"[ -](?:working |business )?(?:days|tage|jours|días)|(?:[2-9]|two|three|four|five)-day"
    r"|(?:\d\d?|a|one|two|three|four|all|whole)[ -](?:weeks?|wochen?|semaines?)|fortnight)\b"
    r"(?! (?:after|before|nach|vor|après)\b)"
    r"|(?:\b(?:and|plus)|[&+]) (?:the )?(?:day (?:after|before)|(?:next|following) day)\b"
    r"|\b(?:until|till|through|thru) (?:the |new year|end of|further)",
    re.IGNORECASE,
)


class HolidayLine(NamedTuple):
    first: str
    last: str  # empty unless the line gives a range
    name: str


class DateFinder:
    def __init__(self, reader: DateReader) -> None:
        self._reader = reader
        self._orders_that_fit = lru_cache(REMEMBERED_TEXTS)(reader.in_order(None).orders_that_fit)

    def is_date(self, text: str) -> bool:
        """A whole date, in either order of day and month."""
        return any(map(str.isdigit, text)) and bool(self._orders_that_fit(text))

    def names_a_day(self, text: str) -> bool:
        return self.is_date(text) or any(self._days_named(text))

    def names_another_day(self, name: str, days: list[date]) -> bool:
        """A holiday may be named after its own date, as "4th of July (observed)" is."""
        for words in self._days_named(name):
            # A bare number may be an id, and "third Monday in" is how the date was found.
            if words.isdigit() or words.endswith(" "):
                continue
            is_own = any(self._may_be(words, day) for day in days)
            if not is_own and not (name.startswith(words) and _IN_LIEU.search(name)):
                return True
        weekdays = {WEEKDAY_NUMBERS.get(word.lower()) for word in _MOVED_TO.findall(name)}
        is_one_day = len(days) == 1
        return bool(
            weekdays - {None, *(day.weekday() for day in days)}
            or (is_one_day and _LENGTH.search(name))
        )

    def _may_be(self, words: str, day: date) -> bool:
        numbers = {int(digits) for digits in re.findall(r"\d+", words)}
        if self._is_day_of_month(words):
            with suppress(ValueError):
                return self._reader.read(f"{words} {day.year}") == day
        return day.day in numbers and numbers <= {day.day, day.month, day.year}

    def is_only_a_day(self, text: str) -> bool:
        return self._is_day_of_month(text) or text in self._days_named(text)

    def split(self, text: str) -> HolidayLine | None:
        """A date or a range, with a name before or after it. None if the text is not that."""
        if self.is_date(text):
            return HolidayLine(text, "", "")
        if len(text) > LONGEST_LINE or text.startswith("#") or self._has_two_days(text):
            return None
        text = self._with_whole_ranges(text)
        for sign in _RANGE_SIGN.finditer(text):
            before, first = self._date_at_end(text[: sign.start()])
            last, after = self._date_at_start(text[sign.end() :]) if first else ("", "")
            if last:
                return HolidayLine(first, last, _name(f"{before} {after}"))
        first, after = self._date_at_start(text)
        if first:
            is_cut = _LOOSE_DAY_AFTER.match(after) and not self.names_a_day(_name(after))
            return None if is_cut else HolidayLine(first, "", _name(after))
        before, first = self._date_at_end(text)
        if first:
            return (
                None if _LOOSE_DAY_BEFORE.search(before) else HolidayLine(first, "", _name(before))
            )
        return self._date_before_remark(text)

    def faulty_date(self, text: str) -> str:
        """The words to blame in a text that `split` could not read. They are never a whole date."""
        if self._has_two_days(text):
            raise ValueError(f"{quoted(text)} names two days; write each in full, on its own row")
        words = next(self._days_named(text), text)
        if self.is_date(words) or self._date_at_start(text)[0] or self._date_at_end(text)[1]:
            raise ValueError(f"{quoted(text)} is not one date with a name; {LAYOUT}")
        if re.search(r"\d{4}", text.replace(words, "")):
            return text
        if self._is_day_of_month(words):
            raise ValueError(f"{quoted(words)} has no year; write the year too, in four digits")
        return words

    def _has_two_days(self, text: str) -> bool:
        """As in "25/26 November"."""
        return any(map(self._is_day_of_month, _TWO_DAYS.findall(text[:LONGEST_LINE])))

    def _with_whole_ranges(self, text: str) -> str:
        """Write out both ends of a range that gives its month or its year only once."""
        text = _DAYS_THEN_MONTH.sub(r"\1 \3 to \2 \3", text)
        text = _MONTH_THEN_DAYS.sub(r"\1 \2 \4 to \1 \3 \4", text)
        text = _DOTTED_DAYS.sub(r"\1\3 to \2\3", text)
        if (found := _ONE_YEAR.search(text)) and self._is_day_of_month(found[1]):
            return _ONE_YEAR.sub(r"\1 \3 to \2", text, count=1)
        return text

    def _date_before_remark(self, text: str) -> HolidayLine | None:
        """As in "Christmas Eve - 24 December 2027 (offices shut)"."""
        head, bracket, remark = text.rpartition(" (")
        line = self.split(head) if bracket and " (" not in head else None
        return line and line._replace(name=f"{line.name} ({remark}")

    def _date_at_start(self, text: str) -> tuple[str, str]:
        ends = [word.end() for word in re.finditer(r"[^\s,;:|]+", text)][:LONGEST_DATE_WORDS]
        cuts = [(text[:end], text[end:], text[end - 1] + text[end:].lstrip()[:1]) for end in ends]
        return self._best_cut(cuts) or ("", text)

    def _date_at_end(self, text: str) -> tuple[str, str]:
        starts = [word.start() for word in re.finditer(r"[^\s,;|]+", text)][-LONGEST_DATE_WORDS:]
        cuts = [(text[at:], text[:at], text[:at].rstrip()[-1:] + text[at]) for at in starts[::-1]]
        found, rest = self._best_cut(cuts) or ("", text)
        return rest, found

    def _best_cut(self, cuts: list[tuple[str, str, str]]) -> tuple[str, str] | None:
        """Each cut is a possible date, the rest, and the characters between; shortest date first.

        A weekday belongs to the date only if punctuation parts it from the name: "Good Friday".
        """
        best = None
        for words, rest, border in cuts:
            is_clean = not rest.strip() or any(mark in PUNCTUATION for mark in border)
            is_worded = any(map(str.isalnum, words.split()[-1] if words.strip() else ""))
            found = words.strip(_BESIDES_BRACKETS if _is_paired(words) else PUNCTUATION)
            if (is_clean or not best) and is_worded and self.is_date(found):
                best = found, rest
        return best

    def _days_named(self, text: str) -> Iterator[str]:
        text = text[:LONGEST_LINE]
        yield from _NUMERIC_DAY.findall(text)
        for day_first, month_first in _DAY_AND_WORD.findall(text):
            if self._is_day_of_month(words := day_first or month_first):
                yield words

    def _is_day_of_month(self, text: str) -> bool:
        return any(map(str.isdigit, text)) and self.is_date(f"{text} {LEAP_YEAR}")


def _is_paired(words: str) -> bool:
    """Brackets inside a date stay, as in "2027-01-01 (Friday)"."""
    return "(" in words.lstrip("(")


def _name(text: str) -> str:
    name = text.strip(_BESIDES_BRACKETS).removeprefix("# ")
    return name if name.count("(") == name.count(")") else name.strip(PUNCTUATION)
