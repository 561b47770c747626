"""The Dates page's panels that hold no calendar."""

from datetime import date
from functools import partial

from pygame import FRect

from fourfall.dates import mental
from fourfall.dates.gregorian import WEEK, WEEKDAYS, in_words
from fourfall.screens.dates.context import named
from fourfall.screens.dates.page import DateResult, DatesPage
from fourfall.screens.palette import ACCENT, BAD, GOOD, MUTED, TEXT
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.field import TextField
from fourfall.window.ui.layout import Flow, around, columns, rows, stacked
from fourfall.window.ui.parts import CAPTION_GAP, CAPTION_HEIGHT, panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    HEADING,
    HEADLINE,
    LABEL,
    LARGE_CONTROL_HEIGHT,
    LEAD,
    NOTE,
    SMALL,
    SMALL_GAP,
    STRONG,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button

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
