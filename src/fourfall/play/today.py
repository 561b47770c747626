"""Dates as a player types and reads them. Unlike the library, this knows what today is."""

from datetime import date, timedelta

from fourfall.dates.parsing import Reader

NEARBY_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}


def read_typed(text: str, reader: Reader) -> date:
    days = NEARBY_DAYS.get(text.strip().lower())
    return reader.read(text) if days is None else date.today() + timedelta(days)


def short_date(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"
