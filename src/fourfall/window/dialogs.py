"""The views of dialogs, of lists of stored games, and of an invitation."""

from pygame import FRect

from fourfall.net import qr
from fourfall.screens.dates.context import short_date
from fourfall.screens.dialogs import HelpPage, PromptPage
from fourfall.screens.lists import ListPage
from fourfall.screens.online import LinkPage
from fourfall.screens.pages import Page
from fourfall.screens.palette import ACCENT, INK, INSET, MUTED, PAPER
from fourfall.window.ui import artwork
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.controls import TextField
from fourfall.window.ui.layout import Flow, around, columns, rows
from fourfall.window.ui.listing import Listing, Scroll
from fourfall.window.ui.parts import DIALOG_PADDING, caps_width, dialog, key_caps, panel, two_lines
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_HEIGHT,
    CONTROL_RADIUS,
    GAP,
    HEADING,
    LABEL,
    LARGE_CONTROL_HEIGHT,
    LEAD,
    MARGIN,
    MENU_WIDTH,
    PADDING,
    SMALL,
)
from fourfall.window.ui.view import View

DIALOG_WIDTH, HELP_WIDTH, KEY_ROW = 440, 680, 34


class DialogView(View[Page]):
    """Any page, as its title, its text, its options and its buttons."""

    def draw(self, canvas: Canvas) -> None:
        text = " ".join(self.page.text())
        height = len(canvas.wrap(text, BODY, DIALOG_WIDTH - 2 * DIALOG_PADDING)) * BODY.line
        options = self.page.options()
        controls = (1 + len(options)) * (CONTROL_HEIGHT + GAP) + GAP
        flow = dialog(
            canvas, self.page.title, HELP_WIDTH if options else DIALOG_WIDTH, height + controls
        )
        canvas.paragraph(text, flow.take(height, GAP), BODY, MUTED, CENTRE)
        for option in options:
            self.add_option(canvas, flow.take(CONTROL_HEIGHT, GAP), option)
        self.buttons(canvas, flow.bottom(CONTROL_HEIGHT))


class HelpView(View[HelpPage]):
    def draw(self, canvas: Canvas) -> None:
        page, count = self.page, -(-len(self.page.keys) // 2)
        lines = len(canvas.wrap(page.about, BODY, HELP_WIDTH - 2 * DIALOG_PADDING))
        heights = lines * BODY.line, count * KEY_ROW, 2 * SMALL.line, CONTROL_HEIGHT
        flow = dialog(canvas, page.title, HELP_WIDTH, sum(heights) + GAP * (len(heights) - 1))
        about, keys, gamepad, button = (flow.take(height, GAP) for height in heights)
        canvas.paragraph(page.about, about)
        cells = (cell for half in columns(keys, 2, MARGIN + GAP) for cell in rows(half, count))
        for (caps, label), cell in zip(page.keys, cells, strict=False):
            canvas.label(label, cell, LABEL)
            key_caps(canvas, caps, Flow(cell).right(caps_width(canvas, caps)).midleft)
        canvas.paragraph(page.gamepad, gamepad, SMALL, MUTED)
        self.buttons(canvas, button)


FIELD = "Text"


class PromptView(View[PromptPage]):
    @property
    def first_focus(self) -> str:
        return FIELD

    def draw(self, canvas: Canvas) -> None:
        page, about = self.page, " ".join(self.page.text())
        height = len(canvas.wrap(about, BODY, DIALOG_WIDTH - 2 * DIALOG_PADDING)) * BODY.line
        controls = LARGE_CONTROL_HEIGHT + CONTROL_HEIGHT + 2 * GAP
        flow = dialog(canvas, page.title, DIALOG_WIDTH, height + controls)
        canvas.paragraph(about, flow.take(height, GAP), BODY, MUTED, CENTRE)
        rect, accept = flow.take(LARGE_CONTROL_HEIGHT, GAP), self.runner(page.accept())
        self.add(canvas, TextField(rect, FIELD, page.editor, lambda: None, accept))
        self.buttons(canvas, flow.rest)


LIST_HEIGHT, DISC, DATE_WIDTH, BUTTON_WIDTH = 604, 28, 110, 180


class ListView(View[ListPage]):
    row_height = 56

    def __init__(self, page: ListPage) -> None:
        super().__init__(page)
        self._scroll = Scroll()

    @property
    def first_focus(self) -> str:
        return "Games" if self.page.entries else ""

    def draw(self, canvas: Canvas) -> None:
        room = around(self.header(canvas).center, MENU_WIDTH, LIST_HEIGHT)
        page, flow = self.page, Flow(room)
        if page.options():
            self.option_row(canvas, flow.take(CONTROL_HEIGHT, GAP))
        self.draw_progress(canvas, flow)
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

    def draw_progress(self, canvas: Canvas, flow: Flow) -> None:
        """Take room for it from the list."""

    def draw_titles(self, canvas: Canvas, flow: Flow) -> None:
        """A table has them."""

    def draw_entry(self, canvas: Canvas, rect: FRect, index: int) -> None:
        entry, flow = self.page.entries[index], Flow(rect.inflate(-2 * GAP, 0))
        if entry.disc:
            canvas.svg(artwork.disc(entry.disc), around(flow.left(DISC, GAP).center, DISC))
        canvas.label(short_date(entry.played), flow.right(DATE_WIDTH), BODY, MUTED, RIGHT)
        two_lines(canvas, flow.rest, entry.title, entry.detail)


LOBBY_HEIGHT, CODE, PLAIN_WIDTH, PLAIN_HEIGHT = 460, 320, 560, 250


class LinkView(View[LinkPage]):
    def draw(self, canvas: Canvas) -> None:
        page, centre = self.page, self.header(canvas).center
        size = (MENU_WIDTH, LOBBY_HEIGHT) if page.link else (PLAIN_WIDTH, PLAIN_HEIGHT)
        flow = Flow(panel(canvas, around(centre, *size)).rest.inflate(-PADDING, -PADDING))
        if page.link:
            field = flow.bottom(LARGE_CONTROL_HEIGHT, GAP)
            canvas.box(field, INSET, CONTROL_RADIUS)
            canvas.label(page.link, field.inflate(-2 * GAP, 0), LEAD, ACCENT, CENTRE)
            _draw_code(canvas, around(flow.left(CODE, MARGIN).center, CODE), page.link)
        self.buttons(canvas, flow.bottom(LARGE_CONTROL_HEIGHT))
        canvas.label(page.heading, flow.take(HEADING.line, GAP), HEADING)
        for text in page.text():
            flow.take(canvas.paragraph(text, flow.rest, LEAD, MUTED), GAP)


def _draw_code(canvas: Canvas, rect: FRect, link: str) -> None:
    """Its modules are whole pixels, so that a camera reads them easily."""
    canvas.box(rect, PAPER, CONTROL_RADIUS)
    modules = qr.modules(link)
    size = canvas.snapped((rect.w - GAP) / len(modules))
    left, top = map(canvas.snapped, around(rect.center, size * len(modules)).topleft)
    for y, row in enumerate(modules):
        for x, is_dark in enumerate(row):
            if is_dark:
                canvas.fill(FRect(left + x * size, top + y * size, size, size), INK)
