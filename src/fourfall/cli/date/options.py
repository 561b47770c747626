"""Options that the date commands share."""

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
    weekend: str | None
    holidays: str | None

    def week(self) -> WorkingWeek:
        if (self.holidays or "").upper() in ("GB", "UK"):  # these leave out Easter Monday
            note("That counts only UK-wide holidays. Use GB-ENG, GB-WLS, GB-SCT or GB-NIR for all.")
        return WorkingWeek(USUAL_WEEKEND if self.weekend is None else self.weekend, self.holidays)


holidays_option = click.option(
    "--holidays", metavar="PLACE", help="The public holidays of such as US, GB-ENG or DE-BY."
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
    click.option("--weekend", metavar="DAYS", help="Such as fri,sat or none.  [default: sat,sun]"),
    holidays_option,
)
