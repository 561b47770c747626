"""The view of an invitation: its link, and the link's QR code."""

from pygame import FRect

from fourfall.net import qr
from fourfall.screens.online import LobbyPage
from fourfall.screens.palette import ACCENT, BACKGROUND, MUTED, WELL
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, around
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    CONTROL_RADIUS,
    GAP,
    HEADING,
    LARGE_CONTROL_HEIGHT,
    LEAD,
    MARGIN,
    MENU_WIDTH,
    PADDING,
)
from fourfall.window.ui.view import View

HEIGHT, CODE, PLAIN_WIDTH, PLAIN_HEIGHT = 460, 320, 560, 250
PAPER = "#ffffff"


class LobbyView(View[LobbyPage]):
    def draw(self, canvas: Canvas) -> None:
        page, centre = self.page, self.header(canvas).center
        size = (MENU_WIDTH, HEIGHT) if page.link else (PLAIN_WIDTH, PLAIN_HEIGHT)
        flow = Flow(panel(canvas, around(centre, *size)).rest.inflate(-PADDING, -PADDING))
        if page.link:
            field = flow.bottom(LARGE_CONTROL_HEIGHT, GAP)
            canvas.box(field, WELL, CONTROL_RADIUS)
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
                canvas.fill(FRect(left + x * size, top + y * size, size, size), BACKGROUND)
