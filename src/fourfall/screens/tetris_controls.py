"""The settings pages for Tetris's controls: the keys, and the handling with a well to try it in."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.dialogs import PromptPage
from fourfall.screens.inputs import CLICK, PAD, POINT, Input, key_cap
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris_well import keymap
from fourfall.screens.tetris_well.keymap import (
    KEYS_PER_CONTROL,
    LABELS,
    SHARED,
    Control,
    KeySet,
    Shortcut,
)
from fourfall.screens.tetris_well.round import RoundSide
from fourfall.screens.tetris_well.sources import HumanInput
from fourfall.screens.text_editor import TextEditor
from fourfall.storage.settings import INSTANT, SECOND
from fourfall.tetris import Game, Mode

NO_KEY = "–"
OWNERS = {KeySet.USUAL: "", KeySet.FIRST: "Left well", KeySet.SECOND: "Right well"}
ROWS = 14
PLAYERS = {"": "You", SECOND: "Second person"}
LONGEST_NUMBER = 6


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


class HandlingSlider(NamedTuple):
    """One slider of the page. It offers the `values`, and larger ones can be typed."""

    label: str
    values: Sequence[int]
    unit: str
    has_instant: bool = False

    def in_words(self, value: int) -> str:
        return "Instant" if self.has_instant and value == INSTANT else f"{value}{self.unit}"


SLIDERS = {
    "das": HandlingSlider("Delay before repeat (DAS)", range(401), " ms"),
    "arr": HandlingSlider("Repeat interval (ARR)", range(101), " ms", has_instant=True),
    "das_cut": HandlingSlider("DAS cut delay", range(201), " ms"),
    "soft_drop_factor": HandlingSlider(
        "Soft-drop speed", (*range(1, 41), INSTANT), "×", has_instant=True
    ),
    "hard_drop_guard": HandlingSlider("Hard-drop guard", range(401), " ms"),
}


class HandlingPage(Page):
    """While the player `is_trying`, the keys move the piece. The mouse still moves the sliders."""

    title = "Settings"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._player, self.is_trying = "", False
        keys = HumanInput(lambda event: keymap.action_for(self.profile.settings, event))
        self.side = RoundSide(Game(mode=Mode.ZEN, rows=ROWS), keys, stage.play_sound)

    @property
    def subtitle(self) -> str:
        return "Handling"

    @property
    def is_moving(self) -> bool:
        return self.is_trying

    def text(self) -> list[str]:
        return list(filter(None, [self.stage.host.note()]))

    def options(self) -> list[Option]:
        player = Option.of("Player", list(PLAYERS), self._player, self._choose, PLAYERS.__getitem__)
        return [
            player,
            *(self._option(self._player + name, dial) for name, dial in SLIDERS.items()),
        ]

    def commands(self) -> list[Command]:
        if self.is_trying:
            done = Command("Done", self.interrupted, ("escape", "tab"), place=Place.PRIMARY)
            return [done, self.back()]
        return [Command("Try it", self._try, icon="play", place=Place.PRIMARY), self.back()]

    def claims(self, event: Input) -> bool:
        return self.is_trying

    def handle(self, event: Input) -> bool:
        control = keymap.control_for(self.profile.settings, event)
        if not (self.is_trying and (control or event.is_release)):
            return super().handle(event)
        if control is Shortcut.PAUSE and event.is_press:
            self.interrupted()
        self.side.source.handle(self.side.game, event, is_frozen=False)
        self.advance(0)
        return True

    def advance(self, milliseconds: int) -> None:
        if self.is_trying:
            self.side.game.set_handling(self.profile.settings.handling_of(self._player))
            self.side.advance(milliseconds)

    def interrupted(self) -> None:
        self.is_trying = False
        self.side.source.release_keys(self.side.game)

    def _try(self) -> None:
        self.is_trying = True

    def _choose(self, player: str) -> None:
        self._player = player

    def _option(self, name: str, dial: HandlingSlider) -> Option:
        value = getattr(self.profile.settings, name)
        option = Option.of(dial.label, dial.values, value, self.profile.setter(name), dial.in_words)
        about = "Type a whole number" + (", or 0 for instant." if dial.has_instant else ".")
        editor, take = TextEditor(str(value), longest=LONGEST_NUMBER), partial(self._take, name)
        ask = self.opener(lambda stage: PromptPage(stage, dial.label, about, editor, take))
        return replace(option, ask=ask)

    def _take(self, name: str, text: str) -> None:
        if not text.isdecimal():
            raise ValueError(f"{quoted(text)} is not a whole number")
        self.profile.change(**{name: int(text)})
