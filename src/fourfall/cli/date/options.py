"""Options that the date commands share, and the saved defaults that stand behind them."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

import click

from fourfall._folders import settings_path
from fourfall.cli.output import note
from fourfall.cli.usage import bundled
from fourfall.dates.fields import SETTLED
from fourfall.dates.formats import formatted
from fourfall.dates.gregorian import WEEKDAYS, day_of_year
from fourfall.dates.parsing import ORDERS, Reader
from fourfall.dates.workdays import ROLLS, WorkingWeek
from fourfall.play.dates.office import HolidayCalendar, named
from fourfall.play.dates.today import read_typed
from fourfall.storage import date_defaults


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

    def __init__(self, reading: ReadingOptions, working: WeekOptions) -> None:
        self.reader, self._working = Reader(*reading), working
        self.saved = date_defaults.read(settings_path())
        self._said: set[str] = set()
        self._office: HolidayCalendar | None = None
        for problem in self.saved.problems:
            note(problem)
        if self.saved.order not in ("", *ORDERS):
            note("The saved date_order is neither dmy nor mdy, and is ignored.")
            self.saved = self.saved._replace(order="")

    @property
    def holiday_names(self) -> tuple[str, ...]:
        return (*self._working.holidays, *self.saved.holidays)

    def read(self, text: str) -> date:
        reader, order = self.reader, self.saved.order
        if order and not reader.order and reader.orders_that_fit(text) not in ([], [SETTLED]):
            self._using("--order", [order])
            reader = reader.in_order(order)
        return read_typed(text, reader, self.week)

    def week(self) -> WorkingWeek:
        self._office = self._office or self._open_office()
        return self._office.week

    def warn(self, years: Iterable[int] = ()) -> None:
        for warning in self._office.warnings(years) if self._office else ():
            note(warning)

    def check_flags(self) -> None:
        """A mistake in them is refused even if working days turn out not to matter."""
        if any(self._working):
            self.week()

    def _open_office(self) -> HolidayCalendar:
        saved = self.saved
        holidays = self._working.holidays or self._using("--holidays", saved.holidays)
        weekend = self._working.weekend or self._using(
            "--weekend", [saved.weekend] if saved.weekend else []
        )
        reader = Reader(self.reader.order, self.reader.years_from, self.reader.language)
        return HolidayCalendar(holidays, ",".join(weekend), reader, saved.order, note)

    def _using(self, flag: str, values: Iterable[str]) -> list[str]:
        flags = " ".join(f"{flag} {value}" for value in values)
        if flags and flags not in self._said:
            self._said.add(flags)
            note(f"Using the saved default {flags}.")
        return list(values)


def as_record(day: date) -> dict[str, object]:
    year, week, _ = day.isocalendar()
    weekday = WEEKDAYS[day.weekday()]
    places = {"iso_year": year, "iso_week": week, "day_of_year": day_of_year(day)}
    return {"date": str(day), "day_of_week": weekday, **places}


def holiday_records(holidays: Mapping[date, str]) -> list[dict[str, str]]:
    return [{"date": str(day), "name": name} for day, name in holidays.items()]


def print_skipped(holidays: Mapping[date, str]) -> None:
    if holidays:
        print("Holidays skipped:", *named(holidays), sep="\n  ")


def _checked_pattern(
    _context: click.Context, _option: click.Parameter, pattern: str | None
) -> str | None:
    if pattern is not None:
        if "%" not in pattern:
            raise click.BadParameter("write a pattern such as %d.%m.%Y")
        formatted(date.min, pattern)
    return pattern


order_option = click.option(
    "--order", type=click.Choice(ORDERS, False), help="For numbers with the year last."
)
holidays_option = click.option(
    "--holidays",
    metavar="PLACE|FILE",
    multiple=True,
    help="Such as US, GB-ENG, DE-BY, a file of dates, or none. Repeat it for more.",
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
    click.option(
        "--years-from", type=int, metavar="YEAR", help="Two-digit years lie in the 100 from this."
    ),
    click.option("--language", metavar="CODE", help="Of the month names, such as de or pl."),
    click.option(
        "--input-format", metavar="FORMAT", help="excel, unix, unix-ms or such as %d.%m.%Y."
    ),
)
week_options = bundled("working", WeekOptions, weekend_option, holidays_option)
