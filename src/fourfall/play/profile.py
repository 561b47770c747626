"""The player's settings and games. No trouble with the disk stops a game, or holds up a frame."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Self, TypeVar
from uuid import uuid4

from fourfall._folders import folder
from fourfall.play.worker import Worker
from fourfall.storage import settings_file
from fourfall.storage.database import Database, Stored

Value = TypeVar("Value")


class Profile:
    """Use it in a `with` block, whose end stops the worker and waits for all writes."""

    def __init__(self) -> None:
        self.settings_path = folder("config") / "settings.toml"
        self.settings, problems = settings_file.read(self.settings_path)
        self.notices = deque(problems)  # for a front end to show
        self._database = Database(folder("data") / "games.sqlite", self._report_damage)
        self._disk = ThreadPoolExecutor(1)  # one thread, so reads see earlier writes
        self.worker = Worker()
        self._complained: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.worker.close()
        self._disk.shutdown()

    def change(self, **values: object) -> None:
        before, self.settings = self.settings, settings_file.changed(self.settings, values)
        if self.settings != before:
            self._submit("save", lambda: settings_file.write(self.settings_path, values))

    def store(self, game_id: str, shelf: str, summary: str, data: Callable[[], str] = str) -> None:
        """Keep a game that is in progress, in place of its last save. Newer games come first."""
        rank = -time.time_ns()
        self._submit("save", lambda: self._database.put(game_id, shelf, rank, summary, data()))

    def file_away(
        self,
        unfinished: tuple[str, str],
        shelf: str,
        summary: str,
        data: Callable[[], str] = str,
        rank: int | None = None,
    ) -> None:
        """Keep a finished game, and then drop its `unfinished` id from that shelf.

        It gets an id of its own, so that another copy that has the game open cannot replace it.
        """
        place = -time.time_ns() if rank is None else rank

        def move() -> None:
            self._database.put(uuid4().hex, shelf, place, summary, data())
            self._database.remove(*unfinished)

        self._submit("save", move)

    def discard(self, game_id: str, shelf: str) -> None:
        self._submit("save", lambda: self._database.remove(game_id, shelf))

    def shelf(self, shelf: str, limit: int) -> list[Stored]:
        return self._submit("read games", lambda: self._database.shelf(shelf, limit)).result() or []

    def data(self, game_id: str) -> str:
        data = self._submit("read games", lambda: self._database.data(game_id)).result()
        if data is None:
            raise ValueError("that game is no longer stored")
        return data

    def _submit(self, what: str, work: Callable[[], Value]) -> Future[Value | None]:
        def attempt() -> Value | None:
            try:
                return work()
            except (OSError, sqlite3.Error) as error:
                if what not in self._complained:
                    self._complained.add(what)
                    self.notices.append(f"Cannot {what}: {getattr(error, 'strerror', '') or error}")
                return None

        return self._disk.submit(attempt)

    def _report_damage(self, aside: Path) -> None:
        self.notices.append(f"The file of saved games was damaged. It is kept as {aside}")
