"""The chip that names whoever is playing, and the list of people that it opens."""

from functools import partial

from pygame import FRect

from fourfall.screens.commands import Place
from fourfall.screens.pages import Page
from fourfall.screens.palette import ACCENT, MUTED
from fourfall.screens.people import PeoplePage, people_command
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, around
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.parts import dialog
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    GAP,
    HEADER_HEIGHT,
    MARGIN,
    SMALL_GAP,
    STRONG,
)
from fourfall.window.ui.view import View
from fourfall.window.ui.widgets import Card

WIDTH, ROW_HEIGHT, MOST_ROWS = 700, 48, 7
ICON, LONGEST_CHIP_NAME = 22, 170


def add_person_chip(view: View[Page], canvas: Canvas) -> None:
    """In the header, beside the tools."""
    command = people_command(view.page)
    tools = sum(each.place is Place.TOOL for each in view.page.commands())
    bar = Flow(Flow(canvas.area).take(HEADER_HEIGHT + SMALL_GAP))
    bar.right(MARGIN - SMALL_GAP + tools * CONTROL_HEIGHT)
    width = min(canvas.width_of(command.detail, STRONG) + 1, LONGEST_CHIP_NAME)
    width += 2 * (ICON + SMALL_GAP) + GAP + SMALL_GAP
    rect = around(bar.right(width).center, width, CONTROL_HEIGHT)
    chip = Card(rect, command.name, view.runner(command), partial(_chip, command.detail))
    chip.radius = CONTROL_HEIGHT / 2
    view.add(canvas, chip)


def _chip(name: str, canvas: Canvas, rect: FRect) -> None:
    flow = Flow(rect.inflate(-GAP - SMALL_GAP, 0))
    canvas.icon("person", flow.left(ICON, SMALL_GAP).center, ACCENT)
    canvas.icon("down", flow.right(ICON, SMALL_GAP).center, MUTED)
    canvas.label(name, flow.rest, STRONG)


class PeopleView(View[PeoplePage]):
    def __init__(self, page: PeoplePage) -> None:
        super().__init__(page)
        self._scroll = Scroll()

    @property
    def first_focus(self) -> str:
        return self.page.options()[0].name

    def draw(self, canvas: Canvas) -> None:
        page, (people,) = self.page, self.page.options()
        height = min(people.count, MOST_ROWS) * ROW_HEIGHT
        flow = dialog(canvas, page.title, WIDTH, BODY.line + height + CONTROL_HEIGHT + 2 * GAP)
        canvas.label(" ".join(page.text()), flow.take(BODY.line, GAP), BODY, MUTED, CENTRE)
        listing = Listing(
            flow.take(height),
            people.name,
            count=people.count,
            selected=people.index,
            state=self._scroll,
            draw_item=self._draw_person,
            on_select=people.choose,
            on_open=page.close,
            row_height=ROW_HEIGHT,
        )
        self.add(canvas, listing)
        self.buttons(canvas, flow.bottom(CONTROL_HEIGHT))

    def _draw_person(self, canvas: Canvas, rect: FRect, index: int) -> None:
        (people,), flow = self.page.options(), Flow(rect.inflate(-2 * GAP, 0))
        canvas.icon("person", flow.left(ICON, GAP).center, MUTED)
        if index == people.index:
            canvas.icon("tick", flow.right(ICON, GAP).center, ACCENT)
        canvas.label(people.label_at(index), flow.rest, STRONG)
