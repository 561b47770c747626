"""The date calculator's page: the span between two dates, a date plus an amount, and a quiz."""

import random
from calendar import Calendar
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from fourfall.dates import mental, places
from fourfall.dates.amounts import Amount
from fourfall.dates.errors import DateError
from fourfall.dates.gregorian import WEEKDAYS, counted, in_words, place_in_year
from fourfall.dates.parsing import ORDER_NAMES, DateReader
from fourfall.dates.phrases import Week
from fourfall.dates.spans import AT_WORK, Difference
from fourfall.dates.workdays import ROLLS, WorkingWeek
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.dates.context import (
    HolidayCalendar,
    for_saving,
    in_both_orders,
    is_file,
    read_typed,
    settled,
    skipped_by,
)
from fourfall.screens.pages import Page, Stage
from fourfall.screens.profile import Profile
from fourfall.screens.text_editor import TextEditor
from fourfall.storage import date_defaults
from fourfall.storage.date_defaults import NO_FILE_OPTIONS, DateDefaults
from fourfall.storage.settings import LONGEST_LINE


def sentence(error: Exception) -> str:
    """The text is in view, and a screen has no flags to offer."""
    reason = error.reason if isinstance(error, DateError) else str(error)
    return f"{reason[:1].upper()}{reason[1:]}{'' if reason.endswith('?') else '.'}"


class DateField:
    """While its order is all that is in doubt, `choices` holds its date in each order."""

    def __init__(self, name: str, day: date, on_change: Callable[[], None]) -> None:
        self.name, self.editor, self.on_change = name, TextEditor(), on_change
        self.show(day)

    def show(self, day: date) -> None:
        self.day, self.error = day, ""
        self.choices: dict[str, date] = {}
        self.editor.set(in_words(day, weekday=False))

    def pick(self, day: date) -> None:
        self.show(day)
        self.on_change()

    def tidy(self) -> None:
        if not self.error:
            self.show(self.day)

    def read(self, reader: DateReader, week: Week) -> None:
        try:
            self.day = read_typed(self.editor.text, reader, week)
            self.error, self.choices = "", {}
        except ValueError as error:
            self.error, self.choices = sentence(error), in_both_orders(self.editor.text, reader)


class HolidayField:
    """Places and files, with commas between them. The commands use them as a saved default."""

    name = "Holidays"

    def __init__(self, profile: Profile) -> None:
        self._profile, self.editor = profile, TextEditor(longest=LONGEST_LINE)
        self._week, self.error = WorkingWeek(), ""
        self.suggestions: list[tuple[str, str]] = []
        self.editor.set(", ".join(profile.settings.date_holidays))
        self.apply()
        try:
            date_defaults.read(profile.settings_path)
        except (ValueError, OSError) as error:
            self.error = f"Mend the settings. {error}."

    def week(self) -> WorkingWeek:
        """Working days are never counted without holidays that were asked for."""
        if self.error:
            raise ValueError("mend the holidays to count working days")
        return self._week

    def suggest(self) -> None:
        typed = self.editor.text.rpartition(",")[2].strip()
        self.suggestions, self.error = places.suggestions(typed) if typed else [], ""
        if not self.editor.text.strip():
            self.apply()

    def choose(self, code: str) -> None:
        before, comma, _ = self.editor.text.rpartition(",")
        self.editor.set(f"{before}{comma} {code}".strip())
        self.apply()

    def apply(self) -> None:
        names = [name.strip() for name in self.editor.text.split(",") if name.strip()]
        saved = DateDefaults.of(self._profile.settings)
        try:
            holidays = {
                name: saved.file_options if name in saved.holidays else NO_FILE_OPTIONS
                for name in map(for_saving, names)
            }
            reader = DateReader(years_from=saved.years_from)
            calendar = HolidayCalendar(holidays, saved.weekend, reader, saved.order)
            self._save(saved, tuple(holidays))
        except (ValueError, OSError) as error:
            self.error, self.suggestions = sentence(error), []
        else:
            self._week, self.error, self.suggestions = calendar.week, "", []

    def _save(self, saved: DateDefaults, names: tuple[str, ...]) -> None:
        """The options for reading the saved files go when those files do."""
        is_kept = any(is_file(name) for name in names if name in saved.holidays)
        options = saved.file_options if is_kept else NO_FILE_OPTIONS
        before = saved.as_settings()
        after = saved._replace(holidays=names, file_options=options).as_settings()
        self._profile.change(**{name: new for name, new in after.items() if new != before[name]})


class Quiz:
    def __init__(self) -> None:
        self._chance = random.Random()
        self.day: date | None = None  # while it waits for an answer
        self.verdict, self.was_right = "", False
        self._right = self._asked = 0

    def ask(self) -> None:
        self.day, self.verdict = mental.random_day(self._chance, *mental.QUIZ_YEARS), ""

    def answer(self, weekday: str) -> None:
        if self.day:
            actual, self.day = WEEKDAYS[self.day.weekday()], None
            self.was_right = weekday == actual
            self._right, self._asked = self._right + self.was_right, self._asked + 1
            opening = "Right!" if self.was_right else f"No, it is a {actual}."
            self.verdict = f"{opening} That makes {self._right} of {self._asked}."


FIRST_SPAN, FIRST_AMOUNT = "100d", "30 days"


class Tab(StrEnum):
    BETWEEN = "Days between"
    ADD = "Add to a date"
    MENTAL = "In your head"


class DateResult(NamedTuple):
    """With an `error`, it has nothing else. A `doubt` says why working days are not counted."""

    headline: str = ""
    details: tuple[tuple[str, str], ...] = ()
    skipped: tuple[tuple[date, str], ...] = ()
    day: date | None = None
    error: str = ""
    doubt: str = ""


class DatesPage(Page):
    title = "Dates"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.holidays, self.quiz = HolidayField(self.profile), Quiz()
        today = date.today()
        start = DateField("From", today, self._read_fields)
        end = DateField("To", Amount.parse(FIRST_SPAN).added_to(today), self._read_fields)
        self.fields, self.amount = (start, end), TextEditor()
        self.amount.set(FIRST_AMOUNT)
        self.tab, self._inclusive = Tab.BETWEEN, False
        self._roll: str | None = None

    @property
    def subtitle(self) -> str:
        return "Type a date, or pick one"

    def answer(self) -> DateResult:
        try:
            return self._sum() if self.tab is Tab.ADD else self._span()
        except ValueError as error:
            return DateResult(error=sentence(error))

    def days_off(self, month: date) -> dict[date, str]:
        """With the names of the holidays. It is empty for a year whose holidays are not known."""
        numbers = Calendar().itermonthdays(month.year, month.month)
        with suppress(ValueError):
            week = self.holidays.week()
            names = week.holidays_in(month.year)
            days = [month.replace(day=number) for number in numbers if number]
            return {d: names.get(d, "") for d in days if d in names or week.is_weekend(d)}
        return {}

    def tidy(self) -> None:
        """Put both dates in words, since one may have settled the order of the other."""
        for field in self.fields:
            field.tidy()

    def choose_order(self, order: str) -> None:
        self.profile.change(date_order=order)
        self._read_fields()
        if self.holidays.error:  # A file of holidays may have lacked just this.
            self.holidays.apply()

    def order_option(self) -> Option | None:
        """For changing the order, once one has been chosen."""
        if not (order := self.profile.settings.date_order):
            return None
        return Option.of(
            "Order", list(ORDER_NAMES), order, self.choose_order, ORDER_NAMES.__getitem__
        )

    def aim_at(self, day: date) -> None:
        """Make the amount whatever leads to this day."""
        self.amount.set(counted((day - self.fields[0].day).days, "day").replace(",", ""))

    def guess(self, weekday: str) -> None:
        if day := self.quiz.day:
            self.quiz.answer(weekday)
            self.fields[0].pick(day)

    def options(self) -> list[Option]:
        tabs = Option.of("Calculate", list(Tab), self.tab, self._open_tab)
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

    def _open_tab(self, tab: Tab) -> None:
        self.tidy()
        self.tab = tab
        self._read_fields()

    def _read_fields(self) -> None:
        """The dates in view settle each other's order."""
        fields = self.fields if self.tab is Tab.BETWEEN else self.fields[:1]
        saved, texts = self.profile.settings, [field.editor.text for field in fields]
        try:
            reader = DateReader(years_from=saved.date_years_from or None)
            reader = settled(reader, texts, saved.date_order)
        except ValueError as error:
            for field in fields:
                field.error, field.choices = sentence(error), {}
        else:
            for field in fields:
                field.read(reader, self.holidays.week)

    def _span(self) -> DateResult:
        start, end = self.fields
        _require(self.fields, "the span")
        days, doubt = (start.day, end.day), ""
        try:
            week = self.holidays.week()
            words = Difference.of(*days, week, self._inclusive).in_words()
            skipped = week.skipped(*days, self._inclusive)
        except ValueError as error:  # The other measures need no holidays.
            words = Difference.of(*days, WorkingWeek(), self._inclusive).in_words()
            words[AT_WORK], skipped, doubt = "not known", {}, sentence(error)
        headline = words.pop("Days")
        return DateResult(
            headline, tuple(words.items()), tuple(skipped.items()), end.day, doubt=doubt
        )

    def _sum(self) -> DateResult:
        start, week = self.fields[0], self.holidays.week
        _require([start], "the result")
        amount = Amount.parse(self.amount.text)
        day = amount.added_to(start.day, week, self._roll)
        details = (("You asked for", str(amount)), ("In the year", place_in_year(day)))
        skips = amount.working_days or self._roll
        skipped = skipped_by(amount, start.day, self._roll, week()) if skips else {}
        return DateResult(in_words(day, weekday=False), details, tuple(skipped.items()), day)

    def _copy(self) -> None:
        answer, clipboard = self.answer(), self.stage.host.clipboard
        if clipboard and not answer.error:
            clipboard.copy(answer.headline)
        self.stage.toast(answer.error or f"Copied {answer.headline}")

    def _swap(self) -> None:
        start, end = self.fields
        first, second = start.day, end.day
        start.show(second)
        end.show(first)


def _require(fields: Sequence[DateField], result: str) -> None:
    if any(field.choices for field in fields):
        raise ValueError(
            "choose above which date you mean. Later dates will be read in the same order"
        )
    if any(field.error for field in fields):
        raise ValueError(f"mend the date above to see {result}")


def _roll_label(roll: str | None) -> str:
    return f"Roll {roll}" if roll else "Stay"
