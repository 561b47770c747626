"""Dates as a player types and reads them. Unlike the library, this knows what today is."""

from datetime import date

from fourfall.dates.parsing import Reader
from fourfall.dates.phrases import Week, read_phrase
from fourfall.dates.workdays import WorkingWeek


def read_typed(text: str, reader: Reader, week: Week = WorkingWeek) -> date:
    return read_phrase(text, date.today(), week) or reader.read(text)


def short_date(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"
