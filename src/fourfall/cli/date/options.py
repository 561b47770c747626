"""Options that the date commands share."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import click

from fourfall.cli.output import note
from fourfall.cli.usage import bundled
from fourfall.dates.parsing import ORDERS, Reader
from fourfall.dates.workdays import USUAL_WEEKEND, WorkingWeek
from fourfall.play.today import read_typed


class ReadingOptions(NamedTuple):
    order: str | None
    years_from: int | None

    def read(self, text: str) -> date:
        return read_typed(text, Reader(*self))


class WeekOptions(NamedTuple):
    weekend: tuple[str, ...]
    holidays: tuple[str, ...]

    def week(self) -> WorkingWeek:
        weekend = ",".join(dict.fromkeys(self.weekend)) if self.weekend else USUAL_WEEKEND
        return WorkingWeek(weekend, self.holidays)


def note_regions(week: WorkingWeek, years: Iterable[int] = ()) -> None:
    """A country alone can leave out days that most of its people have off."""
    for country, regions in week.regions_left_out(years).items():
        note(
            f"{country} counts only nationwide holidays. "
            f"For all of a region's, name it: such as {', '.join(regions)}."
        )


holidays_option = click.option(
    "--holidays",
    metavar="PLACE",
    multiple=True,
    help="The days off of such as US, GB-ENG or DE-BY. Repeat it for more places.",
)
inclusive_option = click.option("--inclusive", is_flag=True, help="Count the first day too.")
reading_options = bundled(
    "reading",
    ReadingOptions,
    click.option(
        "--order", type=click.Choice(ORDERS, False), help="For numbers with the year last."
    ),
    click.option(
        "--years-from", type=int, metavar="YEAR", help="Two-digit years lie in the 100 from this."
    ),
)
week_options = bundled(
    "working",
    WeekOptions,
    click.option(
        "--weekend",
        metavar="DAYS",
        multiple=True,
        help="Such as fri,sat or none.  [default: the place's own, or sat,sun]",
    ),
    holidays_option,
)
