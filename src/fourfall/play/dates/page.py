"""The date calculator's page: the span between two dates, a date plus an amount, and a quiz."""

from calendar import Calendar
from contextlib import suppress
from datetime import date
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from fourfall.dates.amounts import Amount
from fourfall.dates.difference import Difference
from fourfall.dates.gregorian import counted, in_words, place_in_year
from fourfall.dates.workdays import ROLLS
from fourfall.play.commands import Command, Option, Place
from fourfall.play.dates.fields import DateField, HolidayField, sentence
from fourfall.play.dates.office import skipped_by
from fourfall.play.dates.quiz import Quiz
from fourfall.play.editor import Editor
from fourfall.play.pages import Page, Stage

FIRST_SPAN, FIRST_AMOUNT = "100d", "30 days"


class Tab(StrEnum):
    BETWEEN = "Days between"
    ADD = "Add to a date"
    MENTAL = "In your head"


class Answer(NamedTuple):
    """With an `error`, it has nothing else."""

    headline: str = ""
    details: tuple[tuple[str, str], ...] = ()
    skipped: tuple[tuple[date, str], ...] = ()
    day: date | None = None
    error: str = ""


class DatesPage(Page):
    title = "Dates"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.holidays, self.quiz = HolidayField(self.profile), Quiz()
        start, end = (DateField(n, date.today(), self.holidays.read_date) for n in ("From", "To"))
        end.step(FIRST_SPAN)
        self.fields, self.amount = (start, end), Editor()
        self.amount.set(FIRST_AMOUNT)
        self.tab, self._inclusive = Tab.BETWEEN, False
        self._roll: str | None = None

    @property
    def subtitle(self) -> str:
        return "Type a date, or pick one"

    def answer(self) -> Answer:
        try:
            return self._sum() if self.tab is Tab.ADD else self._span()
        except ValueError as error:
            return Answer(error=sentence(error))

    def days_off(self, month: date) -> dict[date, str]:
        """With the names of the holidays. It is empty for a year whose holidays are not known."""
        week, numbers = self.holidays.week, Calendar().itermonthdays(month.year, month.month)
        with suppress(ValueError):
            names = week.holidays_in(month.year)
            days = [month.replace(day=number) for number in numbers if number]
            return {d: names.get(d, "") for d in days if d in names or week.is_weekend(d)}
        return {}

    def aim_at(self, day: date) -> None:
        """Make the amount whatever leads to this day."""
        self.amount.set(counted((day - self.fields[0].day).days, "day").replace(",", ""))

    def guess(self, weekday: str) -> None:
        if day := self.quiz.day:
            self.quiz.answer(weekday)
            self.fields[0].pick(day)

    def options(self) -> list[Option]:
        tabs = Option.of("Calculate", list(Tab), self.tab, partial(setattr, self, "tab"))
        inclusive = Option.switch(
            "Count both days", self._inclusive, partial(setattr, self, "_inclusive")
        )
        roll = Option.of(
            "On a day off", [None, *ROLLS], self._roll, partial(setattr, self, "_roll"), _roll_label
        )
        return [tabs, *{Tab.BETWEEN: [inclusive], Tab.ADD: [roll]}.get(self.tab, [])]

    def commands(self) -> list[Command]:
        tools = []
        if self.tab is Tab.BETWEEN:
            tools.append(Command("Swap the dates", self._swap, icon="swap", place=Place.TOOL))
        if self.tab is not Tab.MENTAL and self.stage.host.clipboard:
            tools.append(
                Command("Copy the result", self._copy, ("ctrl c",), icon="copy", place=Place.TOOL)
            )
        return [*tools, self.back()]

    def _span(self) -> Answer:
        (start, end), week = self.fields, self.holidays.week
        if start.error or end.error:
            raise ValueError("mend the date above to see the span")
        words = Difference.of(start.day, end.day, week, self._inclusive).in_words()
        skipped = week.skipped(start.day, end.day, self._inclusive)
        return Answer(words.pop("Days"), tuple(words.items()), tuple(skipped.items()), end.day)

    def _sum(self) -> Answer:
        start, week = self.fields[0], self.holidays.week
        if start.error:
            raise ValueError("mend the date above to see the result")
        amount = Amount.parse(self.amount.text)
        day = amount.added_to(start.day, lambda: week, self._roll)
        details = (("You asked for", str(amount)), ("In the year", place_in_year(day)))
        skipped = skipped_by(amount, start.day, self._roll, week)
        return Answer(in_words(day, weekday=False), details, tuple(skipped.items()), day)

    def _copy(self) -> None:
        answer, clipboard = self.answer(), self.stage.host.clipboard
        if clipboard and not answer.error:
            clipboard.copy(answer.headline)
        self.stage.toast(answer.error or f"Copied {answer.headline}")

    def _swap(self) -> None:
        start, end = self.fields
        first, second = start.day, end.day
        start.pick(second)
        end.pick(first)


def _roll_label(roll: str | None) -> str:
    return f"Roll {roll}" if roll else "Stay"
