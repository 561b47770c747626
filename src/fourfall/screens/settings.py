"""The settings page. Each change is saved at once."""

from functools import partial
from itertools import chain

from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.names import name_commands
from fourfall.screens.pages import Page, Stage
from fourfall.screens.tetris_controls import HandlingPage, KeysPage, SharedKeysPage

GENERAL, TETRIS = "General", "Tetris"
VOLUMES = range(0, 101, 5)


def settings_command(page: Page, place: Place = Place.TOOL, *, has_tetris: bool = False) -> Command:
    make = partial(SettingsPage, has_tetris=has_tetris)
    return Command("Settings", page.opener(make), ("f2",), icon="settings", place=place)


class SettingsPage(KeysPage):
    """The general settings, and those of Tetris if it or the home page opened them."""

    def __init__(self, stage: Stage, *, has_tetris: bool = True) -> None:
        super().__init__(stage)
        self.has_tetris = has_tetris

    def text(self) -> list[str]:
        return super().text() if self.has_tetris else []

    def groups(self) -> dict[str, list[Option]]:
        volume = self.profile.settings.volume
        sound = [Option.of("Volume", VOLUMES, volume, self._set_volume, "{}%".format)]
        groups = {
            GENERAL: [
                *(sound if self.stage.host.play_sound else []),
                self._switch("Reduced motion", "reduced_motion"),
                *self.stage.host.options(),
            ],
            TETRIS: [
                self._switch("Ghost piece", "ghost"),
                self._switch("Patterns on the pieces", "patterns"),
                self._switch("Live statistics and pace", "live_statistics"),
            ],
        }
        return groups if self.has_tetris else {GENERAL: groups[GENERAL]}

    def options(self) -> list[Option]:
        return [option for group in self.groups().values() for option in group]

    def places(self) -> dict[str, list[Command]]:
        """The buttons under each group of options."""
        return {
            GENERAL: name_commands(self, Place.BUTTON),
            TETRIS: [
                Command("Handling", self.opener(HandlingPage), icon="settings"),
                Command("Keys for two people", self.opener(SharedKeysPage), icon="person"),
            ],
        }

    def commands(self) -> list[Command]:
        if not self.has_tetris:
            return [*self.places()[GENERAL], self.back()]
        return [*chain(*self.places().values()), *super().commands()]

    def _switch(self, label: str, name: str) -> Option:
        return Option.switch(label, getattr(self.profile.settings, name), self.profile.setter(name))

    def _set_volume(self, volume: int) -> None:
        self.profile.change(volume=volume)
        self.stage.play_sound("turn")
