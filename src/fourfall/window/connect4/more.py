"""The menu of a board page: the button with three dots, and the list that drops from it."""

from collections.abc import Callable
from dataclasses import dataclass

from fourfall.screens.commands import Command
from fourfall.screens.connect4.board import MorePage
from fourfall.screens.pages import BACK
from fourfall.screens.palette import ACCENT, LINE, MUTED, PANEL, TEXT, mix
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Flow, around, rows
from fourfall.window.ui.parts import DIMMED, caps_width, key_caps, panel
from fourfall.window.ui.theme import (
    CONTROL_HEIGHT,
    GAP,
    HEADER_HEIGHT,
    MARGIN,
    PANEL_RADIUS,
    SMALL_GAP,
    STRONG,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Button, Look, Widget

WIDTH, ICON = 330, 22


class MoreButton(Button):
    def draw(self, canvas: Canvas, look: Look) -> None:
        super().draw(canvas, look)
        dots = "".join(f'<circle cx="{x}" cy="50" r="6.5" fill="{TEXT}"/>' for x in (28, 50, 72))
        canvas.svg(dots, self.rect)


@dataclass
class _Outside(Widget):
    """A click anywhere but on a command closes the menu."""

    close: Callable[[], object]

    def activate(self) -> None:
        self.close()

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.dim(DIMMED)


@dataclass
class _Row(Widget):
    command: Command
    run: Callable[[], object]

    def activate(self) -> None:
        self.run()

    def draw(self, canvas: Canvas, look: Look) -> None:
        command, flow = self.command, Flow(self.rect.inflate(-GAP - SMALL_GAP, 0))
        if look.pointer:
            canvas.box(self.rect, mix(PANEL, ACCENT, 0.12), self.radius)
        ink, icon = TEXT if self.enabled else mix(MUTED, PANEL, 0.4), flow.left(ICON, GAP)
        if command.icon:
            canvas.icon(command.icon, icon.center, ink, ICON)
        caps = command.hint.caps
        key_caps(canvas, caps, flow.right(caps_width(canvas, caps)).midleft)
        canvas.label(self.name, flow.rest, STRONG, ink)


class MoreView(View[MorePage]):
    @property
    def first_focus(self) -> str:
        return next((command.name for command in self.page.choices() if command.enabled), "")

    def draw(self, canvas: Canvas) -> None:
        commands = self.page.choices()
        self.add(canvas, _Outside(canvas.area, BACK, self.page.close, focusable=False))
        corner = canvas.area.right - MARGIN + GAP, HEADER_HEIGHT - SMALL_GAP
        rect = around(corner, WIDTH, len(commands) * CONTROL_HEIGHT + GAP).move_to(topright=corner)
        panel(canvas, rect)
        canvas.box(rect, LINE, PANEL_RADIUS, outline=1)
        cells = rows(rect.inflate(-GAP, -GAP), len(commands))
        for command, cell in zip(commands, cells, strict=True):
            run = self.runner(command)
            self.add(canvas, _Row(cell, command.name, command, run, enabled=command.enabled))
