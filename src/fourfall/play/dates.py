"""The date calculator's page: two dates, and the span between them."""

from datetime import date

from fourfall.dates.amounts import Amount
from fourfall.dates.difference import Difference
from fourfall.dates.errors import DateError
from fourfall.dates.gregorian import in_words
from fourfall.dates.parsing import Reader
from fourfall.dates.workdays import WorkingWeek
from fourfall.play.commands import Command, Option, Place
from fourfall.play.editor import Editor
from fourfall.play.pages import Page, Stage
from fourfall.play.today import read_typed

FIRST_SPAN = "100d"


class DateField:
    """One date. While its text is no date, the last good one is kept."""

    def __init__(self, name: str, day: date) -> None:
        self.name, self.editor = name, Editor()
        self.pick(day)

    def pick(self, day: date) -> None:
        self.day, self.error = day, ""
        self.editor.set(in_words(day, weekday=False))

    def step(self, amount: str) -> None:
        self.pick(Amount.parse(amount).added_to(self.day, WorkingWeek()))

    def tidy(self) -> None:
        if not self.error:
            self.pick(self.day)

    def read(self) -> None:
        try:
            self.day, self.error = read_typed(self.editor.text, Reader()), ""
        except DateError as error:  # the text is in view, and a screen has no flags to offer
            self.error = f"{error.reason[:1].upper()}{error.reason[1:]}."


class DatesPage(Page):
    title = "Dates"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.fields = DateField("From", date.today()), DateField("To", date.today())
        self.fields[1].step(FIRST_SPAN)
        self._inclusive = False

    @property
    def subtitle(self) -> str:
        return "Type a date, or pick one"

    def span(self) -> dict[str, str]:
        """Raises ValueError with the reason if there is none to show."""
        start, end = self.fields
        if start.error or end.error:
            raise ValueError("mend the date above to see the span")
        return Difference.of(start.day, end.day, WorkingWeek(), self._inclusive).in_words()

    def options(self) -> list[Option]:
        return [Option.switch("Count both days", self._inclusive, self._set_inclusive)]

    def commands(self) -> list[Command]:
        return [Command("Swap the dates", self._swap, icon="swap", place=Place.TOOL), self.back()]

    def _set_inclusive(self, inclusive: bool) -> None:
        self._inclusive = inclusive

    def _swap(self) -> None:
        start, end = self.fields
        first, second = start.day, end.day
        start.pick(second)
        end.pick(first)
