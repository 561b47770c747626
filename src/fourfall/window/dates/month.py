"""A month to pick a day from."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date

from pygame import FRect

from fourfall.dates.gregorian import WEEK, WEEKDAYS
from fourfall.dates.parsing import CENTURY
from fourfall.screens.inputs import Input
from fourfall.screens.palette import (
    ACCENT,
    BAD,
    MUTED,
    ON_ACCENT,
    PANEL,
    TEXT,
    mix,
)
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Point, around
from fourfall.window.ui.theme import BODY, BUTTON, CAPTION, SMALL
from fourfall.window.ui.widgets import Look, Widget

ROWS = 7  # the names of the days, and up to six weeks
WEEK_COLUMN, DOT = -1, 4
KEY_STEPS = {
    "left": "-1d",
    "right": "1d",
    "up": "-1w",
    "down": "1w",
    "page up": "-1m",
    "page down": "1m",
}


@dataclass
class Month(Widget):
    """It shows the month of `day`, shades the days `between` two dates, and marks holidays."""

    day: date
    between: tuple[date, date]
    days_off: Mapping[date, str]  # A weekend's have no name.
    on_pick: Callable[[date], None]
    on_step: Callable[[str], None]
    has_keys: bool  # the arrows move the day, not the focus
    on_toggle_keys: Callable[[], None]

    def draw(self, canvas: Canvas, look: Look) -> None:
        for column, name in enumerate(WEEKDAYS):
            canvas.text(name[:2], self._cell(column, 0).center, CAPTION, MUTED, CENTRE)
        weeks = Calendar().monthdayscalendar(self.day.year, self.day.month)
        canvas.text("Wk", self._cell(WEEK_COLUMN, 0).center, SMALL, MUTED, CENTRE)
        for row, numbers in enumerate(weeks, start=1):
            year, week, _ = self.day.replace(day=max(numbers)).isocalendar()
            label = str(week) if year == self.day.year else f"{week} ’{year % CENTURY:02}"
            canvas.text(label, self._cell(WEEK_COLUMN, row).center, SMALL, MUTED, CENTRE)
        for day, cell in self._days().items():
            mark = around(cell.center, cell.w - 4, cell.h - 3)
            if day == self.day:
                canvas.box(mark, ACCENT, 8)
            elif look.pointer and cell.collidepoint(look.pointer):
                canvas.box(mark, mix(PANEL, ACCENT, 0.18), 8)
            elif min(self.between) <= day <= max(self.between):
                canvas.box(mark, mix(PANEL, ACCENT, 0.11), 8)
            if day == date.today() and day != self.day:
                canvas.box(mark, ACCENT, 8, outline=1)
            holiday = self.days_off.get(day)
            ink = BAD if holiday else TEXT if holiday is None else MUTED
            ink, style = (ON_ACCENT, BUTTON) if day == self.day else (ink, BODY)
            canvas.text(str(day.day), cell.center, style, ink, CENTRE)
            if holiday:
                canvas.box(around((mark.right - 2 * DOT, mark.top + 2 * DOT), DOT), ink, DOT / 2)
            if holiday and look.pointer and cell.collidepoint(look.pointer):
                self.tip = holiday

    def draw_focus(self, canvas: Canvas) -> None:
        if self.has_keys:
            canvas.box(self._days()[self.day].inflate(2, 3), TEXT, 11, outline=2)
        else:
            super().draw_focus(canvas)

    def activate(self) -> None:
        self.on_toggle_keys()

    def click(self, at: Point) -> None:
        for day, cell in self._days().items():
            if cell.collidepoint(at):
                self.on_pick(day)

    def scroll(self, steps: int) -> None:
        self.on_step(f"{-steps}m")

    def key(self, key: Input) -> bool:
        if self.has_keys and key.meaning in KEY_STEPS:
            self.on_step(KEY_STEPS[key.meaning])
            return True
        return super().key(key)

    def _cell(self, column: int, row: int) -> FRect:
        width, height = self.rect.w / (WEEK + 1), self.rect.h / ROWS
        return FRect(
            self.rect.x + (column - WEEK_COLUMN) * width, self.rect.y + row * height, width, height
        )

    def _days(self) -> dict[date, FRect]:
        weeks = Calendar().monthdayscalendar(self.day.year, self.day.month)
        return {
            self.day.replace(day=number): self._cell(column, row)
            for row, week in enumerate(weeks, start=1)
            for column, number in enumerate(week)
            if number
        }
