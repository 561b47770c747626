"""The pages on which the keys of Tetris are chosen."""

from functools import partial

from fourfall.screens.commands import Command, Place
from fourfall.screens.inputs import CLICK, PAD, POINT, Input, key_cap
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris import keymap
from fourfall.screens.tetris.keymap import KEYS_PER_CONTROL, LABELS, SHARED, Control, KeySet

NO_KEY = "–"
OWNERS = {KeySet.USUAL: "", KeySet.FIRST: "Left well", KeySet.SECOND: "Right well"}


class KeysPage(Page):
    title = "Settings"
    sets: tuple[KeySet, ...] = (KeySet.USUAL,)

    def text(self) -> list[str]:
        return [self.clash()] if self.clash() else []

    def clashing_keys(self) -> list[str]:
        return [key_cap(key) for key in keymap.clashes(self.profile.settings, self.sets)]

    def clash(self) -> str:
        for key, users in keymap.clashes(self.profile.settings, self.sets).items():
            names = " and ".join(LABELS[control] for control in users)
            return f"{key_cap(key)} is set for {names}. Only the first works."
        return ""

    def bindings(self, keys: KeySet, control: Control) -> list[Command]:
        """A command for each of the control's keys, whose `detail` is that key."""
        binding, label = keys + control, ": ".join(filter(None, [OWNERS[keys], LABELS[control]]))
        caps = [*keymap.key_caps(self.profile.settings, binding), *[NO_KEY] * KEYS_PER_CONTROL]
        return [
            Command(
                f"{label} {slot + 1}",
                self.opener(partial(KeyPrompt, title=label, binding=binding, slot=slot)),
                place=Place.CARD,
                detail=caps[slot],
            )
            for slot in range(KEYS_PER_CONTROL)
        ]

    def reset(self) -> Command:
        reset = partial(keymap.reset_keys, self.profile, self.sets)
        return Command("Reset keys", reset, icon="restart")

    def commands(self) -> list[Command]:
        pairs = [self.bindings(keys, control) for keys in self.sets for control in keys.controls]
        return [*(key for pair in pairs for key in pair), self.reset(), self.back()]


class SharedKeysPage(KeysPage):
    sets = SHARED

    @property
    def subtitle(self) -> str:
        return "Keys for two people at one keyboard"


class KeyPrompt(Page):
    """Waits for the key to bind. Any key can be bound, so only the mouse or a gamepad cancels."""

    is_overlay = True

    def __init__(self, stage: Stage, title: str, binding: str, slot: int) -> None:
        super().__init__(stage)
        self.title, self._binding, self._slot = title, binding, slot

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
        keymap.rebind(self.profile, self._binding, self._slot, key)
        self.close()
