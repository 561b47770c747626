"""The date commands that list many days, and the one that saves defaults."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from heapq import merge
from itertools import groupby
from pathlib import Path

import click

from fourfall._drafts import replacing
from fourfall._folders import settings_path
from fourfall.cli.date import options
from fourfall.cli.date.options import DateContext, ReadingOptions, WeekOptions, as_record
from fourfall.cli.output import json_option, note, print_json
from fourfall.dates import places
from fourfall.dates.formats import formatted
from fourfall.dates.gregorian import WEEKDAYS, check_year, in_words
from fourfall.dates.schedules import Schedule
from fourfall.play.dates.office import NO_HOLIDAYS, for_saving
from fourfall.tables.results import refuse_overwriting

PLAIN_SUFFIXES = ("", ".txt", ".csv", ".tsv", ".json", ".jsonl")


@click.command("list")
@click.argument("start")
@click.argument("end")
@click.option(
    "--every",
    "rules",
    multiple=True,
    metavar="RULE",
    help="Such as 2w or last friday. Repeat it for more.  [default: day]",
)
@options.roll_option
@options.week_options
@options.reading_options
@options.format_option
@click.option("--output", type=click.Path(path_type=Path), help="Write to this .ics or text file.")
@click.option("--title", metavar="TEXT", help="Of the events in an .ics file.")
@json_option
def schedule(
    start: str,
    end: str,
    rules: tuple[str, ...],
    roll: str | None,
    working: WeekOptions,
    reading: ReadingOptions,
    pattern: str | None,
    output: Path | None,
    title: str | None,
    as_json: bool,
) -> None:
    """List a schedule, with both ends included.

    A RULE is an amount (2w, 1m, 1 workday), a weekday (monday), or a day of each month (15th,
    third monday, last working day, end of month).
    """
    is_calendar = output is not None and output.suffix.lower() == ".ics"
    if title is not None and not is_calendar:
        raise click.UsageError("--title names the events of an --output that ends in .ics.")
    if output and not is_calendar and output.suffix.lower() not in PLAIN_SUFFIXES:
        raise ValueError(f"a schedule is written as .ics, .txt or .csv, not as {output.suffix}")
    desk, schedules = DateContext(reading, working), [*map(Schedule.parse, rules or ["day"])]
    repeating = " and ".join(map(str, schedules))
    first, last = desk.read(start), desk.read(end)
    if last < first:
        raise ValueError(f"the end, {in_words(last)}, is before the start, {in_words(first)}")
    desk.check_flags()
    rolling = f", rolled {roll}" if roll else ""
    note(f"From {in_words(first)} to {in_words(last)}, {repeating}{rolling}.")
    merged = merge(*(each.between(first, last, desk.week) for each in schedules))
    days = (day for day, _ in groupby(desk.week().rolled(d, roll) if roll else d for d in merged))
    if output is None:
        for line in _lines(days, pattern, as_json):
            print(line)
    else:
        for name in desk.holiday_names:
            refuse_overwriting(name, output)
        with replacing(output) as file:
            if is_calendar:
                from fourfall.tables.holidays import icalendar

                file.write(icalendar.schedule(days, title or repeating[0].upper() + repeating[1:]))
            else:
                file.writelines(f"{line}\n".encode() for line in _lines(days, pattern, as_json))
    desk.warn()


def _lines(days: Iterable[date], pattern: str | None, as_json: bool) -> Iterator[str]:
    if as_json:
        return (json.dumps(as_record(day)) for day in days)
    return (formatted(day, pattern or "%F") for day in days)


@click.command()
@click.argument("place", required=False)
@click.argument("year", type=int, required=False)
@options.format_option
@json_option
def holidays(place: str | None, year: int | None, pattern: str | None, as_json: bool) -> None:
    """A year's holidays in a PLACE or a file. On its own, the places that are known."""
    if place is None:
        _list_places(as_json)
        return
    is_only_year = year is None and place.isdecimal()
    if year is None:
        year = int(place) if is_only_year else date.today().year
    check_year(year)
    desk = DateContext(ReadingOptions(), WeekOptions(holidays=() if is_only_year else (place,)))
    if is_only_year and not desk.saved.holidays:
        raise ValueError(f"name a place too, as in: fourfall date holidays US {year}")
    for day, name in desk.week().holidays_in(year).items():
        if as_json:
            print_json(as_record(day) | {"name": name})
        else:
            print(
                formatted(day, pattern)
                if pattern
                else f"{day}  {WEEKDAYS[day.weekday()]:9}  {name}"
            )
    desk.warn([year])


def _list_places(as_json: bool) -> None:
    for code, name in places.countries().items():
        regions = places.regions_of(code)
        if as_json:
            print_json({"place": code, "name": name, "regions": regions})
        else:
            print(f"{code}  {name}" + (f": {', '.join(regions)}" if regions else ""))


@click.command()
@options.order_option
@options.week_options
@click.option("--clear", is_flag=True, help="Forget them all.")
def defaults(order: str | None, working: WeekOptions, clear: bool) -> None:
    """Save or show your usual order, holidays and weekend."""
    from fourfall.storage import settings_file

    DateContext(ReadingOptions(order), working).check_flags()
    values: dict[str, object] = (
        {"date_order": "", "date_holidays": (), "date_weekend": ""} if clear else {}
    )
    if order:
        values["date_order"] = order
    if working.holidays:
        names = [name for name in working.holidays if name.lower() != NO_HOLIDAYS]
        values["date_holidays"] = tuple(map(for_saving, names))
    if working.weekend:
        values["date_weekend"] = ",".join(working.weekend)
    if values:
        settings_file.write(settings_path(), values)
    saved, _ = settings_file.read(settings_path())
    shown = {
        "order": saved.date_order,
        "holidays": ", ".join(saved.date_holidays),
        "weekend": saved.date_weekend,
    }
    for name, value in shown.items():
        print(f"{name}: {value or 'not set'}")
