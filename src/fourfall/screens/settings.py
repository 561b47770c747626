"""The settings page. Each change is saved at once."""

from itertools import chain

from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.names import name_commands
from fourfall.screens.pages import Page
from fourfall.screens.tetris_controls import HandlingPage, KeysPage, SharedKeysPage

GENERAL, TETRIS = "General", "Tetris"
VOLUMES = range(0, 101, 5)


def settings_command(page: Page, place: Place = Place.TOOL) -> Command:
    return Command("Settings", page.opener(SettingsPage), ("f2",), icon="settings", place=place)


class SettingsPage(KeysPage):
    def groups(self) -> dict[str, list[Option]]:
        volume = self.profile.settings.volume
        sound = [Option.of("Volume", VOLUMES, volume, self._set_volume, "{}%".format)]
        return {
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
        return [*chain(*self.places().values()), *super().commands()]

    def _switch(self, label: str, name: str) -> Option:
        return Option.switch(label, getattr(self.profile.settings, name), self.profile.setter(name))

    def _set_volume(self, volume: int) -> None:
        self.profile.change(volume=volume)
        self.stage.play_sound("turn")
