"""The settings screen. Each change is saved at once."""

from functools import partial

from pygame import FRect

from fourfall.play.palette import BAD, MUTED
from fourfall.play.tetris import controls
from fourfall.play.tetris.controls import KEYS_PER_CONTROL, LABELS, Control
from fourfall.storage.settings import ARR_RANGE, DAS_RANGE, FACTOR_RANGE, INSTANT
from fourfall.window.app import App
from fourfall.window.ui.canvas import CENTRE, Canvas, Flow, around, columns
from fourfall.window.ui.keys import Key
from fourfall.window.ui.screen import Dialog, Screen, panel
from fourfall.window.ui.theme import BODY, GAP, LABEL, SMALL
from fourfall.window.ui.widgets import Button, Slider, Toggle

WIDTH, HEIGHT = 980, 604
SLIDER_HEIGHT, TOGGLE_HEIGHT, KEY_ROW, KEY_WIDTH = 50, 38, 35, 104
INSTANT_NOTCH = FACTOR_RANGE.stop  # the soft-drop slider's last stop


class SettingsScreen(Screen):
    first_focus = "Volume"

    def draw(self, canvas: Canvas) -> None:
        room = self.header(canvas, "Settings")
        left, right = columns(around(room.center, min(WIDTH, room.w), HEIGHT), 2, GAP)
        flow = Flow(left)
        self._general(canvas, panel(canvas, flow.take(206, GAP), "Sound and display"))
        self._tetris(canvas, panel(canvas, flow.rest, "Tetris"))
        self._keys(canvas, panel(canvas, right, "Tetris keys"))

    def _toggle(self, flow: Flow, label: str, name: str) -> Toggle:
        value = getattr(self.profile.settings, name)
        return Toggle(flow.take(TOGGLE_HEIGHT, 2), label, value, self.setter(name))

    def _general(self, canvas: Canvas, flow: Flow) -> None:
        volume, app = self.profile.settings.volume, self.app
        rect = flow.take(SLIDER_HEIGHT, 8)
        self.add(
            canvas,
            Slider(rect, "Volume", volume, range(101), self._set_volume, f"{volume}%", 5),
            self._toggle(flow, "Reduced motion", "reduced_motion"),
            Toggle(
                flow.take(TOGGLE_HEIGHT), "Full screen", app.is_full_screen, app.set_full_screen
            ),
        )

    def _set_volume(self, volume: int) -> None:
        self.profile.change(volume=volume)
        self.app.play("turn")

    def _tetris(self, canvas: Canvas, flow: Flow) -> None:
        settings = self.profile.settings
        for label, name, values in (
            ("Delay before repeat (DAS)", "das", DAS_RANGE),
            ("Repeat interval (ARR)", "arr", ARR_RANGE),
            ("Hard-drop guard", "hard_drop_guard", DAS_RANGE),
        ):
            value, rect = getattr(settings, name), flow.take(SLIDER_HEIGHT, 10)
            shown = "Instant" if name == "arr" and not value else f"{value} ms"
            self.add(canvas, Slider(rect, label, value, values, self.setter(name), shown))
        factor, notches = settings.soft_drop_factor, range(1, INSTANT_NOTCH + 1)
        rect, shown = flow.take(SLIDER_HEIGHT, 8), f"{factor}×" if factor else "Instant"
        self.add(
            canvas,
            Slider(
                rect, "Soft-drop speed", factor or INSTANT_NOTCH, notches, self._set_factor, shown
            ),
            self._toggle(flow, "Ghost piece", "ghost"),
            self._toggle(flow, "Patterns on the pieces", "patterns"),
        )

    def _set_factor(self, notch: int) -> None:
        self.profile.change(soft_drop_factor=INSTANT if notch == INSTANT_NOTCH else notch)

    def _keys(self, canvas: Canvas, flow: Flow) -> None:
        clashes = controls.clashes(self.profile.settings)
        for control, label in LABELS.items():
            row = flow.take(KEY_ROW - 6, 6)
            canvas.text(label, row.move(4, 0).midleft, LABEL)
            keys = self.profile.settings.keys(control)
            for slot, key in enumerate([*keys, "", ""][:KEYS_PER_CONTROL]):
                x = row.right - (KEYS_PER_CONTROL - slot) * (KEY_WIDTH + 8) + 8
                button = Button(
                    FRect(x, row.top, KEY_WIDTH, row.h),
                    f"{label} {slot + 1}",
                    partial(self.app.open, KeyPrompt(self.app, control, slot)),
                    label=controls.key_cap(key) if key else "–",
                    colour=BAD if key in clashes else "" if key else MUTED,
                )
                self.add(canvas, button)
        flow.take(6)
        reset = FRect(
            flow.rest.right - 2 * KEY_WIDTH - 8, flow.rest.bottom - 36, 2 * KEY_WIDTH + 8, 36
        )
        self.add(
            canvas,
            Button(reset, "Reset keys", partial(controls.reset_keys, self.profile), "restart"),
        )
        for key, users in list(clashes.items())[:1]:
            names = " and ".join(LABELS[control] for control in users)
            warning = f"{controls.key_cap(key)} is set for {names}. Only the first works."
            canvas.paragraph(warning, flow.rest.move(4, 0), SMALL, BAD)


class KeyPrompt(Dialog):
    """Waits for the key to bind. Any key can be bound, so only the mouse or a gamepad cancels."""

    def __init__(self, app: App, control: Control, slot: int) -> None:
        super().__init__(app)
        self._control, self._slot = control, slot

    def key(self, key: Key) -> None:
        if key.is_down and not key.is_repeat:
            self.close() if key.meaning == "escape" and key.name != "escape" else self._bind(
                key.name
            )

    def draw(self, canvas: Canvas) -> None:
        flow = self.frame(canvas, LABELS[self._control], 420, 210)
        canvas.text("Press the key to use.", flow.take(24).center, BODY, MUTED, CENTRE)
        self.footer(
            canvas, flow, [("No key", "", partial(self._bind, None)), ("Cancel", "", self.close)]
        )

    def _bind(self, key: str | None) -> None:
        controls.rebind(self.profile, self._control, self._slot, key)
        self.close()
