"""Two dates, the weekday of each, and the span between them."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from pygame import FRect

from fourfall.dates import mental
from fourfall.dates.amounts import Amount
from fourfall.dates.difference import Difference
from fourfall.dates.gregorian import MONTHS, in_words
from fourfall.dates.parsing import Reader
from fourfall.dates.workdays import WorkingWeek
from fourfall.play.palette import ACCENT, BAD, MUTED, TEXT
from fourfall.play.today import read_typed
from fourfall.window.app import App
from fourfall.window.dates.month import Month
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas, Flow, around, columns
from fourfall.window.ui.field import Editor, TextField
from fourfall.window.ui.screen import Screen, panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    HEADLINE,
    LABEL,
    SMALL,
    STRONG,
    TITLE,
)
from fourfall.window.ui.widgets import Button, Toggle, icon_button

WIDTH, HEIGHT, RESULTS_HEIGHT = 1000, 684, 216
FIRST_SPAN = "100d"


class Entry:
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
        except ValueError as error:
            self.error = _without_flags(str(error))


class DatesScreen(Screen):
    first_focus = "From"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.entries = Entry("From", date.today()), Entry("To", date.today())
        self.entries[1].step(FIRST_SPAN)
        self.inclusive = self._month_has_keys = False

    @property
    def active(self) -> Entry:
        return self.entries[self.form.focus.startswith(self.entries[1].name)]

    def draw(self, canvas: Canvas) -> None:
        tools = [("Swap the dates", "swap", self._swap)]
        room = self.header(canvas, "Dates", "Type a date, or pick one", tools).inflate(0, 16)
        flow = Flow(around(room.move(0, 8).center, min(WIDTH, room.w), min(HEIGHT, room.h)))
        top = flow.take(flow.rest.h - RESULTS_HEIGHT - GAP, GAP)
        for entry, rect in zip(self.entries, columns(top, 2, GAP), strict=True):
            self._draw_entry(canvas, panel(canvas, rect, entry.name), entry)
        left, right = columns(flow.rest, 2, GAP)
        self._draw_working(canvas, left, self.active)
        self._draw_span(canvas, panel(canvas, right, "Between them"))

    def _draw_entry(self, canvas: Canvas, flow: Flow, entry: Entry) -> None:
        def step(amount: str) -> None:
            self.app.attempt(partial(entry.step, amount))

        row, name = flow.take(CONTROL_HEIGHT, 6), entry.name
        field = FRect(row.topleft, (row.w - 2 * (row.h + 8), row.h))
        hint = "Such as 28 Oct 1929"
        self.add(
            canvas,
            TextField(field, name, entry.editor, entry.read, entry.tidy, hint, bool(entry.error)),
        )
        for index, (words, icon, amount) in enumerate(
            [("A day earlier", "minus", "-1d"), ("A day later", "plus", "1d")]
        ):
            rect = FRect(field.right + 8 + index * (row.h + 8), row.top, row.h, row.h)
            self.add(
                canvas,
                Button(rect, f"{name}: {words}", partial(step, amount), icon, label="", tip=words),
            )
        reading = flow.take(38).inflate(-4, 0)
        if entry.error:
            canvas.paragraph(entry.error, reading, SMALL, BAD)
        else:
            canvas.text(in_words(entry.day), reading.midleft, TITLE._replace(size=18), ACCENT)
        self._draw_month(canvas, flow, entry, step)

    def _draw_month(
        self, canvas: Canvas, flow: Flow, entry: Entry, step: Callable[[str], None]
    ) -> None:
        bar, name = flow.take(40), entry.name
        canvas.text(
            f"{MONTHS[entry.day.month - 1]} {entry.day.year}", bar.center, STRONG, align=CENTRE
        )
        for x, words, icon, amount in (
            (bar.left + 20, "A year earlier", "far back", "-1y"),
            (bar.left + 60, "A month earlier", "back", "-1m"),
            (bar.right - 60, "A month later", "forward", "1m"),
            (bar.right - 20, "A year later", "far forward", "1y"),
        ):
            button = icon_button((x, bar.centery), words, icon, partial(step, amount))
            self.add(canvas, replace(button, name=f"{name}: {words}"))
        between = self.entries[0].day, self.entries[1].day
        has_keys = self._month_has_keys and self.form.focus == f"{name} month"
        self.add(
            canvas,
            Month(
                flow.rest,
                f"{name} month",
                entry.day,
                between,
                entry.pick,
                step,
                has_keys,
                self._toggle_month_keys,
            ),
        )

    def _draw_working(self, canvas: Canvas, rect: FRect, entry: Entry) -> None:
        flow = panel(
            canvas, rect, f"The weekday of {in_words(entry.day, weekday=False)}, in your head"
        )
        steps = mental.explain(entry.day)
        height = flow.rest.h / len(steps)
        for step in steps:
            row = flow.take(height)
            canvas.text(step.name, row.midleft, BODY._replace(size=14), MUTED)
            colour = ACCENT if step is steps[-1] else TEXT
            canvas.text(
                step.working, (row.left + 100, row.centery), LABEL._replace(size=14), colour
            )

    def _draw_span(self, canvas: Canvas, flow: Flow) -> None:
        start, end = self.entries
        toggle = FRect(flow.rest.right - 190, flow.rest.top - 34, 194, 32)
        self.add(canvas, Toggle(toggle, "Count both days", self.inclusive, self._set_inclusive))
        try:
            if start.error or end.error:
                raise ValueError("mend the date above to see the span")
            words = Difference.of(start.day, end.day, WorkingWeek(), self.inclusive).in_words()
        except ValueError as error:
            canvas.paragraph(f"{str(error).capitalize()}.", flow.rest.move(0, 16), BODY, MUTED)
            return
        canvas.text(words.pop("Days"), flow.take(56, 10).midleft, HEADLINE)
        for name, figure in words.items():
            row = flow.take(28)
            canvas.text(name, row.midleft, BODY._replace(size=14), MUTED)
            canvas.text(figure, row.midright, LABEL, TEXT, RIGHT)

    def _set_inclusive(self, inclusive: bool) -> None:
        self.inclusive = inclusive

    def _toggle_month_keys(self) -> None:
        self._month_has_keys = not self._month_has_keys

    def _swap(self) -> None:
        for entry, day in zip(self.entries, [e.day for e in reversed(self.entries)], strict=True):
            entry.pick(day)


def _without_flags(message: str) -> str:
    """The reason alone: the text is just above it, and a window has no flags to offer."""
    reason = re.sub(r"^.* is (?:not a date|ambiguous): | \(--order \w+\)|, or pass .*", "", message)
    return f"{reason[:1].upper()}{reason[1:]}."
