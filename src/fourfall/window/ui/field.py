"""A field for one line of text, and the clipboard."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pygame
from pygame import FRect

from fourfall.play.palette import ACCENT, BAD, LINE, MUTED, TEXT, WELL, mix
from fourfall.window.ui.canvas import Canvas, Point
from fourfall.window.ui.keys import Key
from fourfall.window.ui.theme import LABEL
from fourfall.window.ui.widgets import Look, Widget

MAX_LENGTH = 80
INSET = 14
STYLE = LABEL._replace(size=17)


def copy(text: str) -> None:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)


def pasted() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""


@dataclass
class Editor:
    """What a screen keeps for a field. While all is `selected`, typing replaces it."""

    text: str = ""
    cursor: int = 0
    selected: bool = True
    stops: tuple[float, ...] = ()  # where the cursor can stand, as last drawn

    def set(self, text: str) -> None:
        self.text, self.cursor, self.selected = text, len(text), True

    def replace(self, start: int, end: int, text: str) -> None:
        if self.selected:
            start, end = 0, len(self.text)
        text = text[: MAX_LENGTH - len(self.text) + end - start]
        self.text = self.text[:start] + text + self.text[end:]
        self.move(start + len(text))

    def move(self, cursor: int) -> None:
        self.cursor, self.selected = min(max(cursor, 0), len(self.text)), False


@dataclass
class TextField(Widget):
    editor: Editor
    on_change: Callable[[], object]
    on_submit: Callable[[], object] = lambda: None
    placeholder: str = ""
    is_wrong: bool = False
    takes_text = True

    def draw(self, canvas: Canvas, look: Look) -> None:
        editor, inside = self.editor, self.rect.inflate(-2 * INSET, 0)
        editor.selected |= not look.focused
        canvas.box(self.rect, WELL, self.radius)
        edge = BAD if self.is_wrong else ACCENT if look.focused else LINE
        canvas.box(self.rect, edge, self.radius, outline=2 if look.focused else 1)
        widths = [canvas.width_of(editor.text[:n], STYLE) for n in range(len(editor.text) + 1)]
        left = inside.left - max(widths[editor.cursor] - inside.w, 0)
        editor.stops = tuple(left + width for width in widths)
        with canvas.clipped(inside.inflate(6, 0)):
            if look.focused and editor.selected and editor.text:
                canvas.box(
                    FRect(left - 2, inside.centery - 12, widths[-1] + 4, 24),
                    mix(WELL, ACCENT, 0.35),
                    3,
                )
            elif look.focused:
                canvas.fill(FRect(editor.stops[editor.cursor], inside.centery - 11, 2, 22), ACCENT)
            colour = TEXT if editor.text else mix(MUTED, WELL, 0.3)
            canvas.text(editor.text or self.placeholder, (left, inside.centery), STYLE, colour)

    def draw_focus(self, canvas: Canvas) -> None:
        """Its own border shows that."""

    def click(self, at: Point) -> None:
        stops = self.editor.stops
        self.editor.move(min(range(len(stops)), key=lambda n: abs(stops[n] - at[0]), default=0))

    def typed(self, text: str) -> None:
        printable = "".join(filter(str.isprintable, text.replace("\t", " ")))
        self._edit(self.editor.cursor, self.editor.cursor, printable)

    def key(self, key: Key) -> bool:
        editor, cursor = self.editor, self.editor.cursor
        actions: dict[str, Callable[[], object]] = {
            "left": lambda: editor.move(0 if editor.selected else cursor - 1),
            "right": lambda: editor.move(len(editor.text) if editor.selected else cursor + 1),
            "home": lambda: editor.move(0),
            "end": lambda: editor.move(len(editor.text)),
            "backspace": lambda: self._edit(max(cursor - 1, 0), cursor, ""),
            "delete": lambda: self._edit(cursor, min(cursor + 1, len(editor.text)), ""),
            "ctrl a": lambda: editor.set(editor.text),
            "ctrl c": lambda: copy(editor.text),
            "ctrl v": lambda: self.typed(pasted()[:MAX_LENGTH]),
            "return": self.on_submit,
        }
        if key.meaning in actions and not key.name.startswith("pad "):
            actions[key.meaning]()
            return True
        return len(key.meaning) == 1 or key.meaning == "space"  # these arrive as typed text

    def _edit(self, start: int, end: int, text: str) -> None:
        self.editor.replace(start, end, text)
        self.on_change()
