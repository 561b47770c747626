"""The base of every view. A view draws one page, and adds widgets for its commands and options."""

from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import FRect

from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.pages import BACK, Page
from fourfall.screens.palette import MUTED
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.controls import option_widget
from fourfall.window.ui.form import Form
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.parts import panel, two_lines
from fourfall.window.ui.theme import (
    CONTROL_HEIGHT,
    GAP,
    HEADER_HEIGHT,
    ICON_BUTTON,
    LABEL,
    MARGIN,
    NOTE,
    SMALL_GAP,
    TITLE,
)
from fourfall.window.ui.widgets import Button, Widget, icon_button

Shown_co = TypeVar("Shown_co", bound=Page, covariant=True)

OFFER_BUTTON_WIDTH, OPTION_NAME_WIDTH = 160, 100


class View(Generic[Shown_co]):
    """Override `draw`."""

    def __init__(self, page: Shown_co) -> None:
        self.page, self.form = page, Form()

    @property
    def first_focus(self) -> str:
        """The widget that has the focus when no other does."""
        return next((c.name for c in self.page.commands() if c.place is Place.PRIMARY), "")

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def add(self, canvas: Canvas, *widgets: Widget) -> None:
        for widget in widgets:
            self.form.add(canvas, widget)

    def add_option(self, canvas: Canvas, rect: FRect, option: Option) -> None:
        self.add(canvas, option_widget(rect, option))

    def add_named_option(self, canvas: Canvas, rect: FRect, option: Option) -> None:
        """With its name beside it, if its widget does not show that."""
        row = Flow(rect)
        if not (option.is_switch or option.is_number):
            canvas.label(option.name, row.left(OPTION_NAME_WIDTH), LABEL, MUTED)
        self.add_option(canvas, row.rest, option)

    def option_row(self, canvas: Canvas, rect: FRect) -> None:
        """The page's pickers side by side, each as wide as its values need."""
        options, flow = self.page.options(), Flow(rect)
        each = (rect.w - GAP * (len(options) - 1)) / sum(option.count for option in options)
        for option in options:
            self.add_option(canvas, flow.left(each * option.count, GAP), option)

    def runner(self, command: Command) -> partial[None]:
        return partial(self.page.stage.run, command)

    def header(self, canvas: Canvas) -> FRect:
        """Draw the way back, the title and the tools. Returns the room below them."""
        bar = self.toolbar(canvas)
        back = bar.left(ICON_BUTTON)
        self.add(canvas, icon_button(back.center, BACK, "back", self.runner(self.page.back())))
        bar.left(canvas.label(self.page.title, bar.rest, TITLE), GAP)
        canvas.label(self.page.subtitle, bar.rest.move(0, 1), NOTE, MUTED)
        room = Flow(canvas.area.inflate(-2 * MARGIN, 0))
        room.take(HEADER_HEIGHT)
        room.bottom(MARGIN)
        return room.rest

    def toolbar(self, canvas: Canvas) -> Flow:
        """Draw the tools. Returns the rest of their row."""
        top = Flow(canvas.area.inflate(-2 * (MARGIN - GAP), 0)).take(HEADER_HEIGHT + SMALL_GAP)
        bar = Flow(top)
        tools = [command for command in self.page.commands() if command.place is Place.TOOL]
        cells = columns(bar.right(len(tools) * CONTROL_HEIGHT, GAP), len(tools) or 1, 0)
        for tool, cell in zip(tools, cells, strict=False):
            self.add(canvas, icon_button(cell.center, tool.name, tool.icon, self.runner(tool)))
        return bar

    def buttons(self, canvas: Canvas, rect: FRect, commands: Sequence[Command] = ()) -> None:
        """A row of these commands, or of all that are buttons."""
        commands = commands or [command for command in self.page.commands() if command.is_button]
        flow, wide = Flow(rect), [c for c in commands if c.place is not Place.STEP]
        cells = [flow.left(rect.h, SMALL_GAP) for c in commands if c.place is Place.STEP]
        cells += columns(flow.rest, len(wide) or 1, SMALL_GAP)
        for command, cell in zip(commands, cells, strict=False):
            button = Button(cell, command.name, self.runner(command), command.icon)
            button.kind = "primary" if command.place is Place.PRIMARY else "plain"
            button.enabled = command.enabled
            if command.place is Place.STEP:
                button.label, button.tip = "", command.name
            self.add(canvas, button)

    def offer(self, canvas: Canvas, rect: FRect, resume: Command) -> None:
        """A strip that offers a game that was left halfway."""
        flow = panel(canvas, rect)
        button = around(
            flow.right(OFFER_BUTTON_WIDTH, GAP).center, OFFER_BUTTON_WIDTH, CONTROL_HEIGHT
        )
        two_lines(canvas, flow.rest, "You left a game unfinished", resume.detail)
        self.add(canvas, Button(button, resume.name, self.runner(resume), kind="primary"))
