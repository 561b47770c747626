"""Gregorian dates of the years 1 to 9999: reading them as people type them, and sums on them."""

from fourfall.dates.date import Date
from fourfall.dates.errors import AmbiguousDateError, InvalidDateError
from fourfall.dates.spans import Span

__all__ = ["AmbiguousDateError", "Date", "InvalidDateError", "Span"]
