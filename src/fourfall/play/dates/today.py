"""Dates as a player types and reads them. Unlike the library, this knows what today is."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from fourfall.dates.errors import AmbiguousDateError, DateError
from fourfall.dates.parsing import ORDER_NAMES, Reader
from fourfall.dates.phrases import Week, read_phrase
from fourfall.dates.workdays import WorkingWeek


def read_typed(text: str, reader: Reader, week: Week = WorkingWeek) -> date:
    return read_phrase(text, date.today(), week) or reader.read(text)


def settled(reader: Reader, texts: Sequence[str], usual_order: str) -> Reader:
    """The reader's own order comes first, then one that any text proves, and then the usual one."""
    return reader.in_order(reader.order or reader.order_proven_by(texts) or usual_order or None)


def in_both_orders(text: str, reader: Reader) -> dict[str, date]:
    """What a text means in each order, if the order is its only doubt. Otherwise, nothing."""
    with suppress(DateError):
        try:
            reader.read(text)
        except AmbiguousDateError:
            if reader.order is None:
                return {order: reader.in_order(order).read(text) for order in ORDER_NAMES}
    return {}


def short_date(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"
