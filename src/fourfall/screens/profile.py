"""The player's settings and games. No trouble with the disk stops a game, or holds up a frame."""

import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Self, TypeVar
from uuid import uuid4

from fourfall._support.folders import folder, settings_path
from fourfall.screens.worker import Worker
from fourfall.storage import settings_file
from fourfall.storage.game_database import Removal, Row
from fourfall.storage.game_store import GameStore

Value = TypeVar("Value")

ALL = sys.maxsize
_BAD_SUMMARY = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


class Profile:
    """Use it in a `with` block, whose end stops the worker and waits for all writes."""

    def __init__(self) -> None:
        self.settings_path = settings_path()
        self.settings, problems = settings_file.read(self.settings_path)
        self.notices = deque(problems)  # for a front end to show
        self.games = GameStore(folder("data") / "games.sqlite", self.notices.append)
        self._shelves, self._disk = self.games._database, self.games._disk
        self.worker = Worker(self.notices.append)
        self._complained: set[str] = set()
        self._last_rank = 0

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

    def store(self, game_id: str, shelf: str, summary: str, data: Callable[[], str] = str) -> None:
        """Keep a game that is in progress, in place of its last save. Newer games come first."""
        row = Row(game_id, shelf, time.time(), self._newest_rank(), summary)
        self._save(lambda: self._shelves.apply(row._replace(data=data())))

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
        place = self._newest_rank() if rank is None else rank
        row = Row(uuid4().hex, shelf, time.time(), place, summary)
        self._save(lambda: self._shelves.apply(row._replace(data=data()), Removal(*unfinished)))

    def discard(self, game_id: str, shelf: str) -> None:
        self._save(lambda: self._shelves.apply(Removal(game_id, shelf)))

    def fetch(
        self, shelf: str, parse: Callable[[Row], Value], limit: int = ALL
    ) -> Future[list[Value]]:
        """Start to read the first games that `parse` accepts. The result may raise `OSError`."""

        def read() -> list[Value]:
            games: list[Value] = []
            for row in self._shelves.shelf(shelf):
                if len(games) < limit:
                    with suppress(*_BAD_SUMMARY):  # a damaged row hides no other
                        games.append(parse(row))
            return games

        return self._disk.submit(read)

    def shelf(self, shelf: str, parse: Callable[[Row], Value], limit: int = ALL) -> list[Value]:
        """Like `fetch`, for a screen: it waits, and trouble becomes a notice and an empty list."""
        try:
            return self.fetch(shelf, parse, limit).result()
        except OSError as error:
            self._complain("read games", error)
            return []

    def load(self, game_id: str, parse: Callable[[str], Value]) -> Future[Value]:
        """Start to read and parse a game's data. The result may raise `ValueError`."""

        def read() -> Value:
            try:
                row = self._shelves.game(game_id)
            except OSError as error:
                raise ValueError(f"that game cannot be read: {error.strerror or error}") from error
            if row is None:
                raise ValueError("that game is no longer stored")
            return parse(row.data)

        return self._disk.submit(read)

    def _newest_rank(self) -> int:
        self._last_rank = min(-time.time_ns(), self._last_rank - 1)  # Windows' clock is coarse
        return self._last_rank

    def _save(self, work: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                work()
            except (OSError, ValueError) as error:
                self._complain("save", error)

        self._disk.submit(attempt)

    def _complain(self, what: str, error: Exception) -> None:
        if what not in self._complained:
            self._complained.add(what)
            self.notices.append(f"Cannot {what}: {getattr(error, 'strerror', '') or error}")
