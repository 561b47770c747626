"""The views of the Learn page and of the puzzles' themes. Both are rows of cards."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from fourfall.screens.commands import Command
from fourfall.screens.connect4.learn import DONE, UP_NEXT, LearnPage
from fourfall.screens.connect4.puzzles.themes import ThemesPage
from fourfall.screens.pages import Page
from fourfall.screens.palette import ACCENT, GOOD, PANEL, TEXT, mix
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, around, columns
from fourfall.window.ui.parts import two_lines
from fourfall.window.ui.theme import CONTROL_HEIGHT, GAP, MARGIN, SMALL_GAP, STRONG, TITLE
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Card

WIDEST, HEIGHT, CARD_HEIGHT, CARDS_IN_A_ROW = 1080, 580, 88, 4
THEMES_HEIGHT = 360
BADGE, BADGE_TINT = 40, 0.16


class LearnView(View[LearnPage]):
    @property
    def first_focus(self) -> str:
        return next((c.name for c in self.page.lessons() if c.detail == UP_NEXT), "")

    def draw(self, canvas: Canvas) -> None:
        page, room = self.page, self.header(canvas)
        flow = Flow(around(room.center, min(room.w, WIDEST), HEIGHT))
        _draw_section(self, canvas, flow, "Lessons", page.lessons())
        _draw_section(self, canvas, flow, "Practice", page.practice())
        _draw_section(self, canvas, flow, "Puzzles", page.puzzles())


class ThemesView(View[ThemesPage]):
    @property
    def first_focus(self) -> str:
        return self.page.themes[0].name

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas)
        flow = Flow(around(room.center, min(room.w, WIDEST), THEMES_HEIGHT))
        canvas.label("How hard?", flow.take(TITLE.line, SMALL_GAP), TITLE)
        self.option_row(canvas, flow.take(CONTROL_HEIGHT, MARGIN))
        _draw_section(self, canvas, flow, "Choose a theme", self.page.themes)


def _draw_section(
    view: View[Page], canvas: Canvas, flow: Flow, title: str, commands: Sequence[Command]
) -> None:
    canvas.label(title, flow.take(TITLE.line, SMALL_GAP), TITLE)
    cells: list[FRect] = []
    while len(cells) < len(commands):
        count = min(len(commands), CARDS_IN_A_ROW)
        cells += columns(flow.take(CARD_HEIGHT, GAP), count, GAP)
    for number, (command, cell) in enumerate(zip(commands, cells, strict=False), start=1):
        face = partial(_draw_card, command, number)
        is_next = command.detail == UP_NEXT
        view.add(canvas, Card(cell, command.name, view.runner(command), face, is_next))
    flow.take(SMALL_GAP)


def _draw_card(command: Command, number: int, canvas: Canvas, rect: FRect) -> None:
    """A card with no icon shows its number."""
    flow = Flow(rect.inflate(-GAP - SMALL_GAP, 0))
    badge = around(flow.left(BADGE, SMALL_GAP).center, BADGE)
    colour = GOOD if command.detail == DONE else ACCENT
    canvas.box(badge, mix(PANEL, colour, BADGE_TINT), BADGE / 2)
    if command.icon:
        canvas.icon(command.icon, badge.center, colour)
    else:
        canvas.label(str(number), badge, STRONG, TEXT, CENTRE)
    two_lines(canvas, flow.rest, command.name, command.detail)
