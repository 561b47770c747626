"""The view of a list of stored games."""

from pygame import FRect

from fourfall.play.dates.today import short_date
from fourfall.play.lists import ListPage
from fourfall.play.palette import MUTED
from fourfall.window import artwork
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.parts import panel, two_lines
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP, LIST_WIDTH
from fourfall.window.ui.view import View

HEIGHT, DISC, DATE_WIDTH, BUTTON_WIDTH = 604, 28, 110, 180


class ListView(View[ListPage]):
    row_height = 56

    def __init__(self, page: ListPage) -> None:
        super().__init__(page)
        self._scroll = Scroll()

    @property
    def first_focus(self) -> str:
        return "Games" if self.page.entries else ""

    def draw(self, canvas: Canvas) -> None:
        page, flow = self.page, Flow(around(self.header(canvas).center, LIST_WIDTH, HEIGHT))
        if page.options():
            self.option_row(canvas, flow.take(CONTROL_HEIGHT, GAP))
        buttons = [command for command in page.commands() if command.is_button]
        footer, inside = flow.bottom(CONTROL_HEIGHT, GAP), panel(canvas, flow.rest)
        if not page.entries:
            canvas.label(page.when_empty, inside.rest, BODY, MUTED, CENTRE)
            return
        self.draw_titles(canvas, inside)
        listing = Listing(
            inside.rest,
            "Games",
            count=len(page.entries),
            selected=page.selected,
            state=self._scroll,
            draw_item=self.draw_entry,
            on_select=page.select,
            on_open=self.runner(buttons[-1]),
            row_height=self.row_height,
        )
        self.add(canvas, listing)
        self.buttons(canvas, Flow(footer).right(len(buttons) * BUTTON_WIDTH), buttons)

    def draw_titles(self, canvas: Canvas, flow: Flow) -> None:
        """A table has them."""

    def draw_entry(self, canvas: Canvas, rect: FRect, index: int) -> None:
        entry, flow = self.page.entries[index], Flow(rect.inflate(-2 * GAP, 0))
        if entry.disc:
            canvas.svg(artwork.disc(entry.disc), around(flow.left(DISC, GAP).center, DISC))
        canvas.label(short_date(entry.played), flow.right(DATE_WIDTH), BODY, MUTED, RIGHT)
        two_lines(canvas, flow.rest, entry.title, entry.detail)
