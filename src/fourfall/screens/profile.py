"""The player's settings and games. No trouble with the disk stops a game, or holds up a frame."""

from collections import deque
from collections.abc import Callable
from typing import Self

from fourfall._support.folders import folder, settings_path
from fourfall.screens.worker import Worker
from fourfall.storage import settings_file
from fourfall.storage.game_store import GameStore


class Profile:
    """Use it in a `with` block, whose end stops the worker and waits for all writes."""

    def __init__(self) -> None:
        self.settings_path = settings_path()
        self.settings, problems = settings_file.read(self.settings_path)
        self.notices = deque(problems)  # for a front end to show
        self.games = GameStore(folder("data") / "games.sqlite", self.notices.append)
        self.worker = Worker(self.notices.append)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.worker.close()
        self.games.close()

    def change(self, **values: object) -> None:
        before, self.settings = self.settings, settings_file.changed(self.settings, values)
        if self.settings != before:
            self.games.write(lambda: settings_file.write(self.settings_path, values))

    def setter(self, name: str) -> Callable[[object], None]:
        """For an option that changes a setting."""
        return lambda value: self.change(**{name: value})
