"""The settings page. Each change is saved at once."""

from collections.abc import Callable, Sequence
from functools import partial

from fourfall.play.commands import Command, Option, Place
from fourfall.play.inputs import CLICK, PAD, POINT, Input, key_cap
from fourfall.play.pages import Page, Stage
from fourfall.play.tetris import keymap
from fourfall.play.tetris.keymap import KEYS_PER_CONTROL, LABELS, Control
from fourfall.storage.settings import INSTANT

# What the page offers. The settings file takes larger values too.
VOLUMES, DELAYS, INTERVALS = range(0, 101, 5), range(401), range(101)
SOFT_DROP_FACTORS = (*range(1, 41), INSTANT)
NO_KEY = "–"


def settings_command(page: Page, place: Place = Place.TOOL) -> Command:
    return Command("Settings", page.opener(SettingsPage), ("f2",), icon="settings", place=place)


class SettingsPage(Page):
    title = "Settings"

    def groups(self) -> dict[str, list[Option]]:
        volume = self.profile.settings.volume
        sound = [Option.of("Volume", VOLUMES, volume, self._set_volume, "{}%".format)]
        return {
            "Sound and display": [
                *(sound if self.stage.host.play_sound else []),
                self._switch("Reduced motion", "reduced_motion"),
                *self.stage.host.options(),
            ],
            "Tetris": [
                self._number("Delay before repeat (DAS)", "das", DELAYS, "{} ms".format),
                self._number("Repeat interval (ARR)", "arr", INTERVALS, _or_instant("{} ms")),
                self._number("Hard-drop guard", "hard_drop_guard", DELAYS, "{} ms".format),
                self._number(
                    "Soft-drop speed", "soft_drop_factor", SOFT_DROP_FACTORS, _or_instant("{}×")
                ),
                self._switch("Ghost piece", "ghost"),
                self._switch("Patterns on the pieces", "patterns"),
            ],
        }

    def options(self) -> list[Option]:
        return [option for group in self.groups().values() for option in group]

    def text(self) -> list[str]:
        return [line for line in (self.stage.host.note(), self.clash()) if line]

    def clash(self) -> str:
        for key, users in keymap.clashes(self.profile.settings).items():
            names = " and ".join(LABELS[control] for control in users)
            return f"{key_cap(key)} is set for {names}. Only the first works."
        return ""

    def bindings(self, control: Control) -> list[Command]:
        """A command for each of the control's keys, whose `detail` is that key."""
        caps = [*keymap.key_caps(self.profile.settings, control), *[NO_KEY] * KEYS_PER_CONTROL]
        return [
            Command(
                f"{LABELS[control]} {slot + 1}",
                self.opener(partial(KeyPrompt, control=control, slot=slot)),
                place=Place.CARD,
                detail=caps[slot],
            )
            for slot in range(KEYS_PER_CONTROL)
        ]

    def commands(self) -> list[Command]:
        reset = Command("Reset keys", partial(keymap.reset_keys, self.profile), icon="restart")
        return [*(key for control in LABELS for key in self.bindings(control)), reset, self.back()]

    def _switch(self, label: str, name: str) -> Option:
        return Option.switch(label, getattr(self.profile.settings, name), self.profile.setter(name))

    def _number(
        self, label: str, name: str, values: Sequence[int], wording: Callable[[int], str]
    ) -> Option:
        value = getattr(self.profile.settings, name)
        return Option.of(label, values, value, self.profile.setter(name), wording)

    def _set_volume(self, volume: int) -> None:
        self.profile.change(volume=volume)
        self.stage.play_sound("turn")


class KeyPrompt(Page):
    """Waits for the key to bind. Any key can be bound, so only the mouse or a gamepad cancels."""

    is_overlay = True

    def __init__(self, stage: Stage, control: Control, slot: int) -> None:
        super().__init__(stage)
        self.title, self._control, self._slot = LABELS[control], control, slot

    def claims(self, event: Input) -> bool:
        return True

    def text(self) -> list[str]:
        return ["Press the key to use."]

    def commands(self) -> list[Command]:
        return [Command("No key", partial(self._bind, None)), Command("Cancel", self.close)]

    def handle(self, event: Input) -> bool:
        if not event.is_press or event.name in (POINT, CLICK):
            return False
        if event.name.startswith(PAD) and event.meaning == "escape":
            self.close()
        else:  # A Latin name keeps working when the player switches the keyboard's layout.
            self._bind(event.exact if event.exact and event.exact.isascii() else event.name)
        return True

    def _bind(self, key: str | None) -> None:
        keymap.rebind(self.profile, self._control, self._slot, key)
        self.close()


def _or_instant(pattern: str) -> Callable[[int], str]:
    return lambda value: "Instant" if value == INSTANT else pattern.format(value)
