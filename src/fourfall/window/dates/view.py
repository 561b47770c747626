"""Two dates, the weekday of each, and the span between them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from fourfall.dates import mental
from fourfall.dates.gregorian import MONTHS, in_words
from fourfall.play.dates import DateField, DatesPage
from fourfall.play.palette import ACCENT, BAD, MUTED, TEXT
from fourfall.window.dates.month import Month
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.field import TextField
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    HEADLINE,
    LABEL,
    NOTE,
    SMALL,
    STRONG,
    TITLE,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button, icon_button

WIDTH, HEIGHT, RESULTS_HEIGHT = 1000, 684, 216


class DatesView(View[DatesPage]):
    def __init__(self, page: DatesPage) -> None:
        super().__init__(page)
        self._month_has_keys = False

    @property
    def first_focus(self) -> str:
        return self.page.fields[0].name

    @property
    def active(self) -> DateField:
        return self.page.fields[self.form.focus.startswith(self.page.fields[1].name)]

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas).inflate(0, GAP)
        flow = Flow(around(room.move(0, 8).center, min(WIDTH, room.w), min(HEIGHT, room.h)))
        top = flow.take(flow.rest.h - RESULTS_HEIGHT - GAP, GAP)
        for entry, rect in zip(self.page.fields, columns(top, 2, GAP), strict=True):
            self._draw_entry(canvas, panel(canvas, rect, entry.name), entry)
        left, right = columns(flow.rest, 2, GAP)
        self._draw_working(canvas, left, self.active)
        self._draw_span(canvas, panel(canvas, right, "Between them"))

    def _draw_entry(self, canvas: Canvas, flow: Flow, entry: DateField) -> None:
        def step(amount: str) -> None:
            self.page.stage.attempt(partial(entry.step, amount))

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
            canvas.text(in_words(entry.day), reading.midleft, TITLE, ACCENT)
        self._draw_month(canvas, flow, entry, step)

    def _draw_month(
        self, canvas: Canvas, flow: Flow, entry: DateField, step: Callable[[str], None]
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
        between = self.page.fields[0].day, self.page.fields[1].day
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

    def _draw_working(self, canvas: Canvas, rect: FRect, entry: DateField) -> None:
        flow = panel(
            canvas, rect, f"The weekday of {in_words(entry.day, weekday=False)}, in your head"
        )
        steps = mental.explain(entry.day)
        height = flow.rest.h / len(steps)
        for step in steps:
            row = flow.take(height)
            canvas.text(step.name, row.midleft, NOTE, MUTED)
            colour = ACCENT if step is steps[-1] else TEXT
            canvas.text(step.working, (row.left + 100, row.centery), NOTE, colour)

    def _draw_span(self, canvas: Canvas, flow: Flow) -> None:
        toggle = FRect(flow.rest.right - 190, flow.rest.top - 34, 194, 32)
        self.add_option(canvas, toggle, self.page.options()[0])
        try:
            words = self.page.span()
        except ValueError as error:
            canvas.paragraph(f"{str(error).capitalize()}.", flow.rest.move(0, 16), BODY, MUTED)
            return
        canvas.text(words.pop("Days"), flow.take(56, 10).midleft, HEADLINE)
        for name, figure in words.items():
            row = flow.take(28)
            canvas.text(name, row.midleft, NOTE, MUTED)
            canvas.text(figure, row.midright, LABEL, TEXT, RIGHT)

    def _toggle_month_keys(self) -> None:
        self._month_has_keys = not self._month_has_keys
