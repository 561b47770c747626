"""A calendar of one's own: a list of dates, a table or an iCalendar file."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from pathlib import Path

from fourfall._checks import quoted
from fourfall.dates.parsing import Reader
from fourfall.dates.workdays import UNNAMED
from fourfall.tables.dates.columns import DateColumn
from fourfall.tables.layout import find_structure
from fourfall.tables.reading import TableFile, readable
from fourfall.tables.workbooks import open_source

MOST_MEGABYTES, MOST_ROWS = 20, 100_000
LONGEST_NAME, LONGEST_DATE_WORDS, LONGEST_RUN = 80, 7, 366
LAYOUT = ". Write one date and then its name, or use columns titled From and To"
_DATE_LIKE = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d\d?\W+\w+\W+\d{4}")
_RANGE_ENDS = re.compile(r"\b(?:to|end|until|last|through)\b", re.IGNORECASE)


def read_holidays(
    path: Path, reader: Reader, saved_order: str, note: Callable[[str], None]
) -> dict[date, str]:
    """A file with any fault is refused whole, since a missing holiday would spoil every answer."""
    try:
        if path.stat().st_size > MOST_MEGABYTES * 1_000_000:
            raise ValueError(f"it is larger than the limit of {MOST_MEGABYTES} MB")
        with open_source(str(path), None, "holidays") as (table, _):
            lines = [readable(text) for text, _, _ in _limited(table, None)]
            if "".join(lines[:3]).lstrip().upper().startswith("BEGIN:VCALENDAR"):
                days = _in_icalendar("\r\n".join(lines))
            else:
                days = _in_table(table, DateColumn(0, path.name, reader), reader, saved_order, note)
        if not days:
            raise ValueError("it holds no dates")
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return {day: _plain(name) or UNNAMED for day, name in days.items()}


def _in_icalendar(text: str) -> dict[date, str]:
    from fourfall.tables.holidays.icalendar import days_in

    try:
        return days_in(text)
    except (LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ValueError(f"it is not sound iCalendar: {error}") from None


def _in_table(
    table: TableFile,
    column: DateColumn,
    reader: Reader,
    saved_order: str,
    note: Callable[[str], None],
) -> dict[date, str]:
    structure, rows = find_structure(table, [], reader), list[tuple[int, list[str], str]]()
    has_ranges = any(map(_RANGE_ENDS.search, structure.names))
    delimiter = structure.delimiter if structure.date_columns else None
    is_header = len(structure.names) > 1 and not re.search(r"\d|#", "".join(structure.names))
    top = structure.first_row if delimiter and is_header else 0
    for number, (text, _, cells) in enumerate(_limited(table, delimiter), start=1):
        cells = [readable(cell).strip() for cell in cells if cell.strip()]
        if not cells or cells[0].startswith("#"):
            continue
        dates, name = _dates_and_name(cells, reader) if number > top else ([], "")
        if dates:  # A faulty end must not pass for a name.
            dates = [cell for cell in cells if cell in dates or _DATE_LIKE.fullmatch(cell)] or dates
        if len(dates) > 1 + has_ranges:
            raise ValueError(
                f"row {number} has several dates; for a run of days, title them From and To"
            )
        if dates or rows or (number > top and _DATE_LIKE.search(text)):
            likeliest = next(filter(_DATE_LIKE.search, cells), cells[0])
            rows.append((number, dates or [likeliest], name))
        elif any(map(str.isdigit, text)):
            note(f"Taking row {number} of {column.title} for a title: {quoted(readable(text))}.")
    column.observe((number, cell) for number, dates, _ in rows for cell in dates)
    if remark := column.settle(dict, saved_order):
        note(remark)
    return {day: name for number, dates, name in rows for day in _run_of(number, dates, column)}


def _run_of(number: int, cells: list[str], column: DateColumn) -> list[date]:
    try:
        days = [day for day in map(column.read, cells) if day]
    except ValueError as error:
        hint = LAYOUT if len(cells[0].split()) > 1 else ""
        raise ValueError(f"row {number}: {error}{hint}") from None
    if days and not 0 <= (days[-1] - days[0]).days <= LONGEST_RUN:
        raise ValueError(f"row {number}: a run of days must go forward, for at most a year")
    return [first + timedelta(n) for first in days[:1] for n in range((days[-1] - first).days + 1)]


def _dates_and_name(cells: list[str], reader: Reader) -> tuple[list[str], str]:
    """With no cell that is a date, the first may be a date and then a name."""
    fits = reader.in_order(None).orders_that_fit
    if dates := list(filter(fits, cells)):
        names = [cell for cell in cells if cell not in dates and any(map(str.isalpha, cell))]
        return dates, next(iter(names), "")
    words = cells[0].split()
    for length in range(min(len(words) - 1, LONGEST_DATE_WORDS), 0, -1):
        if fits(start := " ".join(words[:length]).rstrip(":,;")):
            name = " ".join(words[length:] + cells[1:]).lstrip("#-: ")
            return ([], "") if _DATE_LIKE.search(name) else ([start], name)
    return [], ""


def _limited(table: TableFile, delimiter: str | None) -> Iterator[tuple[str, str, list[str]]]:
    for number, row in enumerate(table.rows(delimiter)):
        if number >= MOST_ROWS:
            raise ValueError(f"it has more than the limit of {MOST_ROWS:,} lines")
        yield row


def _plain(name: str) -> str:
    return "".join(filter(str.isprintable, " ".join(name.split())))[:LONGEST_NAME]
