"""The Dates page: its tabs, two panels with calendars, and two beneath them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from pygame import FRect

from fourfall.dates.amounts import Amount
from fourfall.dates.gregorian import MONTHS, in_words
from fourfall.dates.parsing import ORDER_NAMES
from fourfall.screens.dates.page import DateField, DateResult, DatesPage, Tab
from fourfall.screens.palette import ACCENT, BAD
from fourfall.window.dates import panels
from fourfall.window.dates.month import Month
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.field import TextField
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    CONTROL_HEIGHT,
    GAP,
    ICON_BUTTON,
    SMALL,
    SMALL_GAP,
    STRONG,
    TITLE,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button, icon_button

WIDTH, HEIGHT, RESULTS_HEIGHT, TABS_WIDTH = 1000, 700, 216, 420
ORDER_WIDTH, QUESTION_WIDTH, CHOICE_HEIGHT = 230, 72, 32
READING_HEIGHT, MONTH_BAR_HEIGHT = 38, 34
DAY_STEPS = (("A day earlier", "minus", "-1d"), ("A day later", "plus", "1d"))
# Each has its place from the left, or from the right if that is negative.
MONTH_STEPS = (
    (0.5, "A year earlier", "far back", "-1y"),
    (1.5, "A month earlier", "back", "-1m"),
    (-1.5, "A month later", "forward", "1m"),
    (-0.5, "A year later", "far forward", "1y"),
)


class DatesView(View[DatesPage]):
    def __init__(self, page: DatesPage) -> None:
        super().__init__(page)
        self._month_has_keys = False

    @property
    def first_focus(self) -> str:
        return self.page.fields[0].name

    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, self.header(canvas).inflate(0, 2 * GAP)
        flow = Flow(around(room.move(0, SMALL_GAP).center, min(WIDTH, room.w), min(HEIGHT, room.h)))
        tabs = flow.take(CONTROL_HEIGHT, SMALL_GAP)
        self.add_option(canvas, around(tabs.center, TABS_WIDTH, tabs.h), page.options()[0])
        if order := page.order_option():
            width = min(ORDER_WIDTH, (tabs.w - TABS_WIDTH) / 2 - GAP)
            self.add_option(canvas, Flow(tabs).right(width), order)
        bottom = flow.bottom(RESULTS_HEIGHT, GAP)
        (left, right), (start, end) = columns(flow.rest, 2, GAP), page.fields
        if page.tab is Tab.MENTAL:
            self._draw_entry(canvas, left, start, "A date", start.day)
            panels.draw_working(canvas, right, start.day)
            panels.draw_quiz(self, canvas, bottom)
            return
        answer = page.answer()
        self._draw_entry(canvas, left, start, start.name, answer.day or start.day)
        if page.tab is Tab.ADD:
            self._draw_amount(canvas, panel(canvas, right, "Add"), answer)
        else:
            self._draw_entry(canvas, right, end, end.name, start.day)
        holidays, result = columns(bottom, 2, GAP)
        panels.draw_holidays(self, canvas, holidays, answer)
        panels.draw_answer(self, canvas, result, answer)

    def _draw_entry(
        self, canvas: Canvas, rect: FRect, entry: DateField, caption: str, other: date
    ) -> None:
        flow, name = panel(canvas, rect, caption), entry.name
        row = Flow(flow.take(CONTROL_HEIGHT, 6))
        buttons = columns(row.right(2 * CONTROL_HEIGHT + SMALL_GAP, SMALL_GAP), 2, SMALL_GAP)
        hint, is_wrong = (
            "Such as 28 Oct 1929, or next friday",
            bool(entry.error) and not entry.choices,
        )
        self.add(
            canvas,
            TextField(
                row.rest, name, entry.editor, entry.on_change, self.page.tidy, hint, is_wrong
            ),
        )
        for button, (words, icon, amount) in zip(buttons, DAY_STEPS, strict=True):
            step = partial(self._step, entry.day, entry.pick, amount)
            self.add(canvas, Button(button, f"{name}: {words}", step, icon, label="", tip=words))
        if entry.choices:
            self._draw_choices(canvas, flow, entry)
        else:
            _draw_reading(canvas, flow, entry.day, entry.error)
        self._draw_month(canvas, flow, name, (entry.day, other), entry.pick)

    def _draw_choices(self, canvas: Canvas, flow: Flow, entry: DateField) -> None:
        row = Flow(flow.take(READING_HEIGHT).inflate(0, CHOICE_HEIGHT - READING_HEIGHT))
        canvas.label("Which?", row.left(QUESTION_WIDTH), STRONG, ACCENT)
        cells = columns(row.rest, len(entry.choices), SMALL_GAP)
        for (order, day), cell in zip(entry.choices.items(), cells, strict=True):
            name, words = f"{entry.name}: {ORDER_NAMES[order]}", in_words(day, weekday=False)
            choose = partial(self.page.choose_order, order)
            self.add(canvas, Button(cell, name, choose, label=words))

    def _draw_amount(self, canvas: Canvas, flow: Flow, answer: DateResult) -> None:
        page, hint = self.page, "Such as 90 days, -2 weeks or 10 workdays"
        field = TextField(
            flow.take(CONTROL_HEIGHT, 6), "Amount", page.amount, str, placeholder=hint
        )
        field.is_wrong = bool(answer.error) and not page.fields[0].error
        self.add(canvas, field)
        start = page.fields[0].day
        _draw_reading(canvas, flow, answer.day, "")
        self._draw_month(canvas, flow, "Result", (answer.day or start, start), page.aim_at)

    def _draw_month(
        self,
        canvas: Canvas,
        flow: Flow,
        name: str,
        days: tuple[date, date],
        pick: Callable[[date], None],
    ) -> None:
        """It shows the first of the two days."""
        bar, day = flow.take(MONTH_BAR_HEIGHT), days[0]
        step = partial(self._step, day, pick)
        canvas.text(f"{MONTHS[day.month - 1]} {day.year}", bar.center, STRONG, align=CENTRE)
        for place, words, icon, amount in MONTH_STEPS:
            x = (bar.left if place > 0 else bar.right) + place * ICON_BUTTON
            button = icon_button((x, bar.centery), words, icon, partial(step, amount))
            self.add(canvas, replace(button, name=f"{name}: {words}"))
        name, days_off = f"{name} month", self.page.days_off(day)
        has_keys = self._month_has_keys and self.form.focus == name
        self.add(
            canvas,
            Month(flow.rest, name, day, days, days_off, pick, step, has_keys, self._toggle_keys),
        )

    def _step(self, day: date, pick: Callable[[date], None], amount: str) -> None:
        self.page.stage.attempt(lambda: pick(Amount.parse(amount).added_to(day)))

    def _toggle_keys(self) -> None:
        self._month_has_keys = not self._month_has_keys


def _draw_reading(canvas: Canvas, flow: Flow, day: date | None, error: str) -> None:
    rect = flow.take(READING_HEIGHT).inflate(-4, 0)
    if error:
        canvas.paragraph(error, rect, SMALL, BAD)
    elif day:
        canvas.text(in_words(day), rect.midleft, TITLE, ACCENT)
