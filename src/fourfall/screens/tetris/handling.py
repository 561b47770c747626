"""The page on which the handling is set, with a small well in which to feel it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from fourfall._support.checks import quoted
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.dialogs import PromptPage
from fourfall.screens.inputs import Input
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris import keymap
from fourfall.screens.tetris.keymap import Shortcut
from fourfall.screens.tetris.round import Side
from fourfall.screens.tetris.sources import Keys
from fourfall.screens.text_editor import TextEditor
from fourfall.storage.settings import INSTANT, SECOND
from fourfall.tetris import Game, Mode

ROWS = 14
PLAYERS = {"": "You", SECOND: "Second person"}
LONGEST_NUMBER = 6


class Dial(NamedTuple):
    """`values` are what its slider offers. Larger ones can be typed."""

    label: str
    values: Sequence[int]
    unit: str
    has_instant: bool = False

    def in_words(self, value: int) -> str:
        return "Instant" if self.has_instant and value == INSTANT else f"{value}{self.unit}"


DIALS = {
    "das": Dial("Delay before repeat (DAS)", range(401), " ms"),
    "arr": Dial("Repeat interval (ARR)", range(101), " ms", has_instant=True),
    "das_cut": Dial("DAS cut delay", range(201), " ms"),
    "soft_drop_factor": Dial("Soft-drop speed", (*range(1, 41), INSTANT), "×", has_instant=True),
    "hard_drop_guard": Dial("Hard-drop guard", range(401), " ms"),
}


class HandlingPage(Page):
    """While the player `is_trying`, the keys move the piece. The mouse still works the dials."""

    title = "Settings"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._player, self.is_trying = "", False
        keys = Keys(lambda event: keymap.action_for(self.profile.settings, event))
        self.side = Side(Game(mode=Mode.ZEN, rows=ROWS), keys, stage.play_sound)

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
        return [player, *(self._option(self._player + name, dial) for name, dial in DIALS.items())]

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
        self.side.source.let_go(self.side.game)

    def _try(self) -> None:
        self.is_trying = True

    def _choose(self, player: str) -> None:
        self._player = player

    def _option(self, name: str, dial: Dial) -> Option:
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
