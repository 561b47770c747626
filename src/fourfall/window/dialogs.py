"""The views of pages that lie over another."""

from fourfall.play.dialogs import HelpPage
from fourfall.play.pages import Page
from fourfall.play.palette import MUTED
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, columns, rows
from fourfall.window.ui.parts import DIALOG_PADDING, caps_width, dialog, key_caps
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP, LABEL, MARGIN, SMALL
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
