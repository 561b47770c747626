"""The Dates page: its tabs, two panels with calendars, and two beneath them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from pygame import FRect

from fourfall.dates import mental
from fourfall.dates.amounts import Amount
from fourfall.dates.gregorian import MONTHS, WEEK, WEEKDAYS, in_words
from fourfall.dates.parsing import ORDER_NAMES
from fourfall.screens.dates.context import named
from fourfall.screens.dates.page import DateField, DateResult, DatesPage, Tab
from fourfall.screens.palette import ACCENT, BAD, GOOD, MUTED, TEXT
from fourfall.window.dates.month import Month
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.controls import TextField
from fourfall.window.ui.layout import Flow, around, columns, rows, stacked
from fourfall.window.ui.parts import CAPTION_GAP, CAPTION_HEIGHT, panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    HEADING,
    HEADLINE,
    ICON_BUTTON,
    LABEL,
    LARGE_CONTROL_HEIGHT,
    LEAD,
    NOTE,
    SMALL,
    SMALL_GAP,
    STRONG,
    TITLE,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button, icon_button

LINES_OF_HOLIDAYS, HEADLINE_HEIGHT = 4, 52
SWITCH_WIDTH, OPTION_HEIGHT, BUTTON_WIDTH = 194, 34, 220
NO_HOLIDAYS = (
    "No holidays are chosen, so only the weekend is off. Type a country, or a file's path."
)


def draw_holidays(view: View[DatesPage], canvas: Canvas, rect: FRect, answer: DateResult) -> None:
    field = view.page.holidays
    flow, hint = panel(canvas, rect, field.name), "Such as England, US or DE-BY"
    row = flow.take(CONTROL_HEIGHT, SMALL_GAP)
    view.add(
        canvas,
        TextField(
            row, field.name, field.editor, field.suggest, field.apply, hint, bool(field.error)
        ),
    )
    if field.suggestions:
        lines = rows(flow.rest, max(len(field.suggestions), 3))
        for (code, name), line in zip(field.suggestions, lines, strict=False):
            choose = partial(field.choose, code)
            view.add(canvas, Button(line.inflate(0, -2), code, choose, label=f"{name} ({code})"))
    elif problem := field.error or answer.doubt:
        canvas.paragraph(problem, flow.rest, NOTE, BAD)
    elif not field.editor.text:
        canvas.paragraph(NO_HOLIDAYS, flow.rest, NOTE, MUTED)
    elif not answer.error:
        skipped = named(dict(answer.skipped), LINES_OF_HOLIDAYS) or ["No holiday is skipped."]
        for words, line in zip(skipped, rows(flow.rest, LINES_OF_HOLIDAYS), strict=False):
            canvas.label(words, line, SMALL, MUTED)


def draw_answer(view: View[DatesPage], canvas: Canvas, rect: FRect, answer: DateResult) -> None:
    _, option = view.page.options()
    flow = panel(canvas, rect, "Between them" if option.is_switch else "The result")
    if option.is_switch:
        caption = flow.rest.move_to(h=CAPTION_HEIGHT, bottom=flow.rest.top - CAPTION_GAP)
        view.add_option(
            canvas,
            around(Flow(caption).right(SWITCH_WIDTH).center, SWITCH_WIDTH, OPTION_HEIGHT),
            option,
        )
    else:
        view.add_named_option(canvas, flow.bottom(OPTION_HEIGHT), option)
    if answer.error:
        canvas.paragraph(answer.error, flow.rest, BODY, MUTED)
        return
    canvas.label(answer.headline, flow.take(HEADLINE_HEIGHT), HEADLINE)
    for (name, figure), row in zip(
        answer.details, rows(flow.rest, len(answer.details)), strict=True
    ):
        line = Flow(row)
        line.left(canvas.label(name, row, NOTE, MUTED), GAP)
        canvas.label(figure, line.rest, LABEL, TEXT, RIGHT)


def draw_working(canvas: Canvas, rect: FRect, day: date) -> None:
    flow = panel(canvas, rect, f"The weekday of {in_words(day, weekday=False)}, in your head")
    steps = mental.explain(day)
    for step, row in zip(steps, rows(flow.rest, len(steps)), strict=True):
        name, working = stacked(row, NOTE.line, LEAD.line)
        canvas.label(step.name, name, NOTE, MUTED)
        canvas.label(step.working, working, LEAD, ACCENT if step is steps[-1] else TEXT)


def draw_quiz(view: View[DatesPage], canvas: Canvas, rect: FRect) -> None:
    flow, quiz = panel(canvas, rect, "Quiz"), view.page.quiz
    controls = flow.bottom(LARGE_CONTROL_HEIGHT, SMALL_GAP)
    if quiz.day:
        question = f"Which weekday is {in_words(quiz.day, weekday=False)}?"
        canvas.label(question, flow.rest, HEADING, ACCENT, CENTRE)
        for name, cell in zip(WEEKDAYS, columns(controls, WEEK, SMALL_GAP), strict=True):
            view.add(canvas, Button(cell, name, partial(view.page.guess, name)))
        return
    if quiz.verdict:
        canvas.label(quiz.verdict, flow.rest, HEADING, GOOD if quiz.was_right else BAD, CENTRE)
    else:
        canvas.label(
            "Work out a random date's weekday, and then see the steps.",
            flow.rest,
            STRONG,
            MUTED,
            CENTRE,
        )
    view.add(
        canvas,
        Button(
            around(controls.center, BUTTON_WIDTH, controls.h), "Quiz me", quiz.ask, kind="primary"
        ),
    )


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
            draw_working(canvas, right, start.day)
            draw_quiz(self, canvas, bottom)
            return
        answer = page.answer()
        self._draw_entry(canvas, left, start, start.name, answer.day or start.day)
        if page.tab is Tab.ADD:
            self._draw_amount(canvas, panel(canvas, right, "Add"), answer)
        else:
            self._draw_entry(canvas, right, end, end.name, start.day)
        holidays, result = columns(bottom, 2, GAP)
        draw_holidays(self, canvas, holidays, answer)
        draw_answer(self, canvas, result, answer)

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
