"""Read a typed date. What is impossible or ambiguous is refused, never guessed or repaired."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import MAXYEAR, date

from fourfall._support.checks import quoted, whole_number
from fourfall.dates import formats
from fourfall.dates.cleaning import Cleaned, clean
from fourfall.dates.errors import AmbiguousDateError, DateError, InvalidDateError
from fourfall.dates.fields import (
    DAY_FIRST,
    MONTH_FIRST,
    SETTLED,
    YEAR_DIGITS,
    Fields,
    StrayWordError,
    find_fields,
)
from fourfall.dates.formats import checked_input_format
from fourfall.dates.gregorian import (
    WEEKDAYS,
    YEAR_MONTHS,
    check_day,
    check_month,
    check_year,
    in_words,
    real_date,
)
from fourfall.dates.languages import ENGLISH, checked_language, in_english

ORDERS = (MONTH_FIRST, DAY_FIRST)
USUAL_ORDERS = {".": DAY_FIRST}  # Wherever dots are usual, the day comes first.
ORDER_NAMES = {DAY_FIRST: "Day first", MONTH_FIRST: "Month first"}
CENTURY = 100
LAST_YEARS_FROM = MAXYEAR - CENTURY + 1
_LIKELY_CENTURIES = (1900, 2000)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")

Readings = dict[str, tuple[int, int | None]]


class DateReader:
    """See `Date.parse` for the settings."""

    def __init__(
        self,
        order: str | None = None,
        years_from: int | None = None,
        language: str | None = None,
        input_format: str | None = None,
    ) -> None:
        if order is not None and not (isinstance(order, str) and order in ORDERS):
            raise ValueError(f"order must be mdy or dmy, not {quoted(order)}")
        if years_from is not None:
            years_from = whole_number("years_from", years_from, 1, LAST_YEARS_FROM)
        self.language = None if language is None else checked_language(language)
        # No language here but English ever puts the month before the day and the year.
        self.order = order or (None if self.language in (None, ENGLISH) else DAY_FIRST)
        self.years_from = years_from
        self.input_format = None if input_format is None else checked_input_format(input_format)

    def in_order(self, order: str | None) -> "DateReader":
        return DateReader(order, self.years_from, self.language, self.input_format)

    def read(self, text: str) -> date:
        if not isinstance(text, str):
            raise InvalidDateError(f"a date is read from text, not from {quoted(text)}")
        try:
            return self._in_format(text.strip()) or self._read(text)
        except DateError as error:
            raise error.about(quoted(text)) from None

    def fields_of(self, text: str) -> tuple[Fields, Cleaned]:
        """English comes first. Other languages are slow to load, so they need two numbers."""
        cleaned = clean(text)
        try:
            return find_fields(cleaned.body), cleaned
        except StrayWordError as error:
            if self.language == ENGLISH or not re.search(r"\d\D+\d", cleaned.body):
                raise InvalidDateError(*error.args) from None
        cleaned = clean(in_english(text, self.language))
        try:
            return find_fields(cleaned.body), cleaned
        except StrayWordError as error:
            raise InvalidDateError(*error.args) from None

    def orders_that_fit(self, text: str) -> list[str]:
        """Those that give distinct whole dates: SETTLED, one order, both, or none if no date."""
        try:
            if self._in_format(text.strip()):
                return [SETTLED]
            fields, _ = self.fields_of(text)
            readings = self._possible(fields) if fields.year else {}
        except ValueError:
            return []
        whole = {reading: order for order, reading in readings.items() if reading[1]}
        return [SETTLED] if len(whole) == 1 < len(readings) else list(whole.values())

    def proven_order(self, text: str) -> str | None:
        """The one order in which the text is a date. A version such as 1.13.20 proves nothing."""
        orders = self.orders_that_fit(text)
        if orders in ([DAY_FIRST], [MONTH_FIRST]):
            with suppress(ValueError):
                self.read(text)
                return orders[0]
        return None

    def order_proven_by(self, texts: Iterable[str]) -> str | None:
        """Dates that are typed together are in one order, so any of them can prove it."""
        proofs = {order: text for text in texts if (order := self.proven_order(text))}
        if len(proofs) > 1:
            raise InvalidDateError(
                f"{quoted(proofs[DAY_FIRST])} is day first but {quoted(proofs[MONTH_FIRST])} is "
                "month first; write both in one order"
            )
        return next(iter(proofs), None)

    def _in_format(self, text: str) -> date | None:
        """None for a text that the format has no say over."""
        if (pattern := self.input_format) is None:
            return None
        if pattern in formats.COUNTS:
            return formats.from_count(text, pattern) if formats.NUMBER.fullmatch(text) else None
        if not (day := formats.from_pattern(text, pattern)):
            if _ISO_DATE.match(text) and not pattern.startswith("%Y-%d"):
                return None
            raise InvalidDateError(f"it does not fit the pattern {pattern}")
        if "%y" not in pattern:
            return day
        return real_date(day.month, day.day, self.year_of(f"{day.year % CENTURY:02}"))

    def _read(self, text: str) -> date:
        fields, (_, weekday, is_between_days) = self.fields_of(text)
        readings = self._possible(fields)
        if fields.year is None:
            raise AmbiguousDateError("write the year too, in four digits")
        year = self.year_of(fields.year)
        dates = {order: date(year, month, day) for order, (month, day) in readings.items() if day}
        if not dates:
            raise AmbiguousDateError("it has no day")
        found = _choose(dates, fields.separator)
        if weekday is not None and weekday != found.weekday():
            actual = WEEKDAYS[found.weekday()]
            raise InvalidDateError(
                f"{in_words(found, weekday=False)} is a {actual}, not a {WEEKDAYS[weekday]}"
            )
        if is_between_days:
            raise AmbiguousDateError("24:00 is the end of that day, or the start of the next")
        return found

    def _possible(self, fields: Fields) -> Readings:
        """The readings that are real in some year that could be meant. There is at least one."""
        year, readings, reasons = self._likeliest_year(fields.year), {}, []
        for order, (month, day) in fields.orders.items():
            if self.order is None or order in (SETTLED, self.order):
                try:
                    check_day(check_month(month), 1 if day is None else day, year)
                    readings[order] = month, day
                except InvalidDateError as error:
                    reasons.append((month > YEAR_MONTHS, error))
        if not readings:
            # A complaint about the day says more than one about a month that was never meant.
            raise min(reasons, key=lambda reason: reason[0])[1]
        return readings

    def _likeliest_year(self, digits: str | None) -> int | None:
        if digits is None or len(digits) == YEAR_DIGITS - 1:
            return None
        if len(digits) < YEAR_DIGITS and self.years_from is None:
            return _LIKELY_CENTURIES[-1] + int(digits)  # a leap year, if any with these digits is
        return self.year_of(digits)

    def year_of(self, digits: str) -> int:
        year = int(digits)
        if len(digits) > YEAR_DIGITS:
            raise InvalidDateError(f"a year has four digits, not {len(digits)}")
        if len(digits) == YEAR_DIGITS:
            return check_year(year)
        if len(digits) == YEAR_DIGITS - 1:
            raise AmbiguousDateError(
                f"a digit of the year is missing; the year {year} is 0{digits}"
            )
        if self.years_from is None:
            guesses = " or ".join(str(century + year) for century in _LIKELY_CENTURIES)
            reason = f"the year could be {guesses}; write it in full"
            raise AmbiguousDateError(f"{reason}, or pass --years-from YEAR", reason=reason)
        return self.years_from + (year - self.years_from) % CENTURY


def _choose(dates: dict[str, date], separator: str) -> date:
    if len(set(dates.values())) == 1:
        return next(iter(dates.values()))
    if separator in USUAL_ORDERS:
        return dates[USUAL_ORDERS[separator]]
    readings = {order: in_words(day, weekday=False) for order, day in dates.items()}
    with_flags = " or ".join(f"{words} (--order {order})" for order, words in readings.items())
    reason = f"it could be {' or '.join(readings.values())}"
    raise AmbiguousDateError(f"it could be {with_flags}", reason=reason)
