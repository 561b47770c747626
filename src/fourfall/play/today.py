"""Dates that a person types now, for whom "today" has a meaning. The library reads no clock."""

from datetime import date, timedelta

from fourfall.dates.parsing import Reader

NEARBY_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}


def read_typed(text: str, reader: Reader) -> date:
    days = NEARBY_DAYS.get(text.strip().lower())
    return reader.read(text) if days is None else date.today() + timedelta(days)
