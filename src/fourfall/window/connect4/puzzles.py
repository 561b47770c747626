"""The view of the menu of puzzles."""

from fourfall.screens.connect4.puzzles.menu import PuzzlesMenu
from fourfall.screens.palette import MUTED
from fourfall.window.dialogs import DIALOG_WIDTH
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.parts import dialog
from fourfall.window.ui.theme import BODY, CONTROL_HEIGHT, GAP
from fourfall.window.ui.view import View


class PuzzlesMenuView(View[PuzzlesMenu]):
    def draw(self, canvas: Canvas) -> None:
        commands = self.page.commands()
        height = BODY.line + len(commands) * (GAP + CONTROL_HEIGHT)
        flow = dialog(canvas, self.page.title, DIALOG_WIDTH, height)
        canvas.paragraph(" ".join(self.page.text()), flow.take(BODY.line, GAP), BODY, MUTED, CENTRE)
        for command in commands:
            self.buttons(canvas, flow.take(CONTROL_HEIGHT, GAP), [command])
