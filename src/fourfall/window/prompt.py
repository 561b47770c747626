"""The view of a dialog that asks for one line of text."""

from fourfall.play.palette import MUTED
from fourfall.play.prompt import PromptPage
from fourfall.window.dialogs import DIALOG_WIDTH
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.field import TextField
from fourfall.window.ui.parts import DIALOG_PADDING, dialog
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP, LARGE_CONTROL_HEIGHT
from fourfall.window.ui.view import View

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
