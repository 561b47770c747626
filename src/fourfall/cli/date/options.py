"""Options that the date commands share, and the saved defaults that stand behind them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

import click

from fourfall._support.folders import settings_path
from fourfall.cli.output import note
from fourfall.cli.usage import bundled
from fourfall.dates.fields import SETTLED, YEAR_DIGITS
from fourfall.dates.formats import formatted
from fourfall.dates.gregorian import WEEKDAYS, day_of_year
from fourfall.dates.parsing import ORDER_NAMES, ORDERS, DateReader
from fourfall.dates.workdays import ROLLS, WorkingWeek
from fourfall.screens.dates.context import (
    NO_HOLIDAYS,
    HolidayCalendar,
    in_both_orders,
    is_file,
    named,
    read_typed,
    settled,
)
from fourfall.storage import date_defaults
from fourfall.storage.date_defaults import NO_FILE_OPTIONS, FileOptions

NO_FILE_FOR_OPTIONS = "--sheet, --delimiter and --encoding are for a file in --holidays."


class ReadingOptions(NamedTuple):
    order: str | None = None
    years_from: int | None = None
    language: str | None = None
    input_format: str | None = None


class WeekOptions(NamedTuple):
    weekend: tuple[str, ...] = ()
    holidays: tuple[str, ...] = ()


class DateContext:
    """A flag overrides a saved default. A default that has a say in the answer is named."""

    def __init__(
        self,
        reading: ReadingOptions,
        working: WeekOptions,
        file_options: FileOptions = NO_FILE_OPTIONS,
        *,
        lists_holidays: bool = False,
    ) -> None:
        self.saved = date_defaults.read(settings_path())
        self._reading, self._working, self._file_options = reading, working, file_options
        years_from = self.saved.years_from if reading.years_from is None else reading.years_from
        self.reader = DateReader(*reading._replace(years_from=years_from))
        # --input-format is about the command's own dates, unless those are the holidays.
        self._holiday_reader = (
            self.reader
            if lists_holidays
            else DateReader(reading.order, years_from, reading.language)
        )
        self._said: set[str] = set()
        self._calendar: HolidayCalendar | None = None

    @property
    def holiday_names(self) -> tuple[str, ...]:
        return (*self._working.holidays, *self.saved.holidays)

    def read(self, text: str) -> date:
        return self.read_together([text])[0]

    def read_together(self, texts: Sequence[str]) -> list[date]:
        """All in one order. If nothing settles that, they are refused."""
        reader = self._reader_of(texts)
        return [read_typed(text, reader, self.week) for text in texts]

    def readings(self, texts: Sequence[str]) -> dict[str, list[date]]:
        """The dates in each order that could be meant. With no doubt, the one key is SETTLED."""
        reader = self._reader_of(texts)
        is_in_doubt = any(in_both_orders(text, reader) for text in texts)
        readers = {o: reader.in_order(o) for o in ORDER_NAMES} if is_in_doubt else {SETTLED: reader}
        return {
            order: [read_typed(text, each, self.week) for text in texts]
            for order, each in readers.items()
        }

    def week(self) -> WorkingWeek:
        self._calendar = self._calendar or self._open_calendar()
        return self._calendar.week

    def warn(self, years: Iterable[int] = ()) -> None:
        for line in self._calendar.scope(years) if self._calendar else ():
            note(line)

    def check_flags(self) -> None:
        """A mistake in them is refused even if working days turn out not to matter."""
        if any(self._working) or any(self._file_options):
            self.week()

    def _reader_of(self, texts: Sequence[str]) -> DateReader:
        reader, saved = self.reader, self.saved
        is_open = saved.order and not (reader.order or reader.order_proven_by(texts))
        if is_open and any(len(reader.orders_that_fit(text)) > 1 for text in texts):
            self._using("--order", [saved.order])
        is_saved = saved.years_from and self._reading.years_from is None
        if is_saved and any(map(self._has_short_year, texts)):
            self._using("--years-from", [str(saved.years_from)])
        return settled(reader, texts, saved.order)

    def _has_short_year(self, text: str) -> bool:
        with suppress(ValueError):
            year = self.reader.fields_of(text)[0].year
            return year is not None and len(year) < YEAR_DIGITS
        return "%y" in (self.reader.input_format or "")

    def _open_calendar(self) -> HolidayCalendar:
        saved, typed = self.saved, self._working.holidays
        kept = self._using("--holidays", self._saved_holidays_kept())
        # The flags are about the files in the command, or else about the saved ones.
        is_for_saved = any(self._file_options) and not any(map(is_file, typed))
        if is_for_saved and not any(map(is_file, kept)):
            raise click.UsageError(NO_FILE_FOR_OPTIONS)
        holidays = dict.fromkeys(kept, self._file_options if is_for_saved else saved.file_options)
        holidays |= dict.fromkeys(typed, self._file_options)
        weekend = self._working.weekend or self._using(
            "--weekend", [saved.weekend] if saved.weekend else []
        )
        return HolidayCalendar(holidays, ",".join(weekend), self._holiday_reader, saved.order)

    def _saved_holidays_kept(self) -> Iterable[str]:
        """A file adds to what is saved, a place replaces the saved places, and none drops all."""
        typed, saved = self._working.holidays, self.saved.holidays
        if not saved or NO_HOLIDAYS in map(str.lower, typed):
            return ()
        return saved if all(map(is_file, typed)) else filter(is_file, saved)

    def _using(self, flag: str, values: Iterable[str]) -> list[str]:
        values = list(values)
        flags = " ".join(f"{flag} {value}" for value in values)
        if flags and flags not in self._said:
            self._said.add(flags)
            note(f"Using the saved default {flags}.")
        return values


def as_record(day: date) -> dict[str, object]:
    year, week, _ = day.isocalendar()
    weekday = WEEKDAYS[day.weekday()]
    places = {"iso_year": year, "iso_week": week, "day_of_year": day_of_year(day)}
    return {"date": str(day), "day_of_week": weekday, **places}


def holiday_records(holidays: Mapping[date, str]) -> list[dict[str, str]]:
    return [{"date": str(day), "name": name} for day, name in holidays.items()]


def skipped_lines(holidays: Mapping[date, str]) -> list[str]:
    return ["Holidays skipped:", *(f"  {line}" for line in named(holidays))] if holidays else []


def _checked_pattern(
    _context: click.Context, _option: click.Parameter, pattern: str | None
) -> str | None:
    if pattern is not None:
        if "%" not in pattern or not re.sub(r"[^\S\r]", " ", pattern).isprintable():
            raise click.BadParameter("write a pattern such as %d.%m.%Y")
        formatted(date.min, pattern)
    return pattern


order_option = click.option(
    "--order", type=click.Choice(ORDERS, False), help="For numbers with the year last."
)
years_from_option = click.option(
    "--years-from", type=int, metavar="YEAR", help="Two-digit years lie in the 100 from this."
)
holidays_option = click.option(
    "--holidays",
    metavar="PLACE|FILE",
    multiple=True,
    help="Such as US, GB-ENG, DE-BY, NYSE, a file of dates, or none. Repeat it for more.",
)
weekend_option = click.option(
    "--weekend",
    metavar="DAYS",
    multiple=True,
    help="Such as fri,sat or none.  [default: the place's own, or sat,sun]",
)
inclusive_option = click.option("--inclusive", is_flag=True, help="Count the first day too.")
roll_option = click.option(
    "--roll", type=click.Choice(ROLLS, False), help="Move a day off to the nearest working day."
)
format_option = click.option(
    "--format",
    "pattern",
    metavar="PATTERN",
    callback=_checked_pattern,
    help="Write dates as such as %d.%m.%Y.",
)
reading_options = bundled(
    "reading",
    ReadingOptions,
    order_option,
    years_from_option,
    click.option("--language", metavar="CODE", help="Of the month names, such as de or pl."),
    click.option(
        "--input-format", metavar="FORMAT", help="excel, unix, unix-ms or such as %d.%m.%Y."
    ),
)
week_options = bundled("working", WeekOptions, weekend_option, holidays_option)
