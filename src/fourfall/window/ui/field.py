"""A field for one line of text."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from fourfall.screens.inputs import Input
from fourfall.screens.palette import ACCENT, BAD, LINE, MUTED, TEXT, WELL, mix
from fourfall.screens.text_editor import TextEditor
from fourfall.window.ui import clipboard
from fourfall.window.ui.canvas import Canvas
from fourfall.window.ui.layout import Point
from fourfall.window.ui.theme import LEAD
from fourfall.window.ui.widgets import Look, Widget

INSET = 14


@dataclass
class TextField(Widget):
    editor: TextEditor
    on_change: Callable[[], object]
    on_submit: Callable[[], object] = lambda: None
    placeholder: str = ""
    is_wrong: bool = False
    takes_text = True
    _stops: tuple[float, ...] = ()  # where the cursor can stand, as drawn

    def draw(self, canvas: Canvas, look: Look) -> None:
        editor, inside = self.editor, self.rect.inflate(-2 * INSET, 0)
        editor.selected |= not look.focused
        canvas.box(self.rect, WELL, self.radius)
        edge = BAD if self.is_wrong else ACCENT if look.focused else LINE
        canvas.box(self.rect, edge, self.radius, outline=2 if look.focused else 1)
        widths = [canvas.width_of(editor.text[:n], LEAD) for n in range(len(editor.text) + 1)]
        left = inside.left - max(widths[editor.cursor] - inside.w, 0)
        self._stops = tuple(left + width for width in widths)
        with canvas.clipped(inside.inflate(6, 0)):
            if look.focused and editor.selected and editor.text:
                canvas.box(
                    FRect(left - 2, inside.centery - 12, widths[-1] + 4, 24),
                    mix(WELL, ACCENT, 0.35),
                    3,
                )
            elif look.focused:
                canvas.fill(FRect(self._stops[editor.cursor], inside.centery - 11, 2, 22), ACCENT)
            colour = TEXT if editor.text else mix(MUTED, WELL, 0.3)
            canvas.text(editor.text or self.placeholder, (left, inside.centery), LEAD, colour)

    def draw_focus(self, canvas: Canvas) -> None:
        """Its own border shows that."""

    def click(self, at: Point) -> None:
        stops = self._stops
        self.editor.move(min(range(len(stops)), key=lambda n: abs(stops[n] - at[0]), default=0))

    def typed(self, text: str) -> None:
        self.editor.type(text)
        self.on_change()

    def key(self, key: Input) -> bool:
        before = self.editor.text
        if self.editor.handle(key):
            if self.editor.text != before:
                self.on_change()
        elif key.meaning == "ctrl c":
            clipboard.copy(self.editor.text)
        elif key.meaning == "ctrl v":
            self.typed(clipboard.paste())
        elif key.name == "return":
            self.on_submit()
        else:
            return len(key.meaning) == 1 or key.meaning == "space"  # these arrive as typed text
        return True
