"""The widgets that set a value: pickers, toggles, sliders and a field for text."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from fourfall.screens.commands import Option
from fourfall.screens.inputs import SIDEWAYS, Input
from fourfall.screens.palette import (
    ACCENT,
    BAD,
    INSET,
    LINE,
    MUTED,
    ON_ACCENT,
    PANEL,
    RAISED,
    TEXT,
    mix,
    themed,
)
from fourfall.screens.text_editor import TextEditor
from fourfall.window.ui import clipboard
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, Point, around, columns
from fourfall.window.ui.theme import BODY, LABEL, LEAD, SMALL_GAP
from fourfall.window.ui.widgets import Look, Widget, hovered

TOGGLE_HEIGHT, SLIDER_HEIGHT = 38, 50
SWITCH_WIDTH, SWITCH_HEIGHT, KNOB, SMALL_KNOB, TRACK = 44, 26, 20, 16, 6


@dataclass
class _OptionWidget(Widget):
    option: Option

    def key(self, key: Input) -> bool:
        if key.meaning not in SIDEWAYS or self.option.is_switch:
            return super().key(key)
        self.option.choose(self.option.index + SIDEWAYS[key.meaning])
        return True


class Picker(_OptionWidget):
    """All the values in a row."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        canvas.box(self.rect, themed(RAISED, mix(PANEL, RAISED, 0.6)), self.radius)
        inside = self.rect.inflate(-SMALL_GAP, -SMALL_GAP)
        for index, cell in enumerate(columns(inside, self.option.count, 0)):
            is_chosen = index == self.option.index
            if is_chosen:
                canvas.box(cell, ACCENT, self.radius - 3)
            is_hovered = look.pointer and cell.collidepoint(look.pointer)
            ink = ON_ACCENT if is_chosen else TEXT if is_hovered else MUTED
            canvas.label(
                self.option.label_at(index), cell.inflate(-SMALL_GAP, 0), LABEL, ink, CENTRE
            )

    def click(self, at: Point) -> None:
        self.option.choose(int((at[0] - self.rect.x) / self.rect.w * self.option.count))

    def activate(self) -> None:
        self.option.cycle()


class Toggle(_OptionWidget):
    def activate(self) -> None:
        self.option.cycle()

    def draw(self, canvas: Canvas, look: Look) -> None:
        is_on, flow = bool(self.option.index), Flow(self.rect.inflate(-SMALL_GAP, 0))
        track = around(flow.right(SWITCH_WIDTH, SMALL_GAP).center, SWITCH_WIDTH, SWITCH_HEIGHT)
        canvas.label(self.name, flow.rest, LABEL)
        fill = ACCENT if is_on else LINE
        canvas.box(track, hovered(fill) if look.pointer else fill, track.h / 2)
        end = Flow(track).right(track.h) if is_on else Flow(track).left(track.h)
        canvas.box(around(end.center, KNOB), ON_ACCENT if is_on else MUTED, KNOB / 2)


class Slider(_OptionWidget):
    """If it is tall enough, its name and its value stand above its track."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        if self._has_words:
            words = Flow(self.rect.inflate(-SMALL_GAP, 0)).take(self.rect.h / 2)
            canvas.label(self.name, words, LABEL)
            canvas.label(self.option.shown, words, BODY, MUTED, RIGHT)
        track = self._track()
        x = track.left + track.w * self.option.index / max(self.option.count - 1, 1)
        bar = track.inflate(SMALL_GAP, 0)
        canvas.box(bar, LINE, TRACK / 2)
        canvas.box(bar.move_to(w=x - bar.left), ACCENT, TRACK / 2)
        canvas.box(
            around((x, bar.centery), KNOB if look.pointer else SMALL_KNOB),
            themed(ACCENT, TEXT),
            KNOB / 2,
        )

    def activate(self) -> None:
        if self.option.ask:
            self.option.ask()

    def click(self, at: Point) -> None:
        """The drag has done it."""

    def drag(self, at: Point) -> None:
        track = self._track()
        self.option.choose(round((at[0] - track.x) / track.w * (self.option.count - 1)))

    @property
    def _has_words(self) -> bool:
        return self.rect.h >= SLIDER_HEIGHT

    def _track(self) -> FRect:
        room = Flow(self.rect).bottom(self.rect.h / 2) if self._has_words else self.rect
        return around(room.center, room.w - KNOB, TRACK)


def option_widget(rect: FRect, option: Option) -> Widget:
    kind = Toggle if option.is_switch else Slider if option.is_number else Picker
    return kind(rect, option.name, option)


TEXT_MARGIN = 14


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
        editor, inside = self.editor, self.rect.inflate(-2 * TEXT_MARGIN, 0)
        editor.selected |= not look.focused
        canvas.box(self.rect, INSET, self.radius)
        edge = BAD if self.is_wrong else ACCENT if look.focused else LINE
        canvas.box(self.rect, edge, self.radius, outline=2 if look.focused else 1)
        widths = [canvas.width_of(editor.text[:n], LEAD) for n in range(len(editor.text) + 1)]
        left = inside.left - max(widths[editor.cursor] - inside.w, 0)
        self._stops = tuple(left + width for width in widths)
        with canvas.clipped(inside.inflate(6, 0)):
            if look.focused and editor.selected and editor.text:
                canvas.box(
                    FRect(left - 2, inside.centery - 12, widths[-1] + 4, 24),
                    mix(INSET, ACCENT, 0.3),
                    3,
                )
            elif look.focused:
                canvas.fill(FRect(self._stops[editor.cursor], inside.centery - 11, 2, 22), ACCENT)
            colour = TEXT if editor.text else MUTED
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
