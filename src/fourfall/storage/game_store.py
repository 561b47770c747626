"""The one store of games, puzzles and seats. A thread works the disk, so no frame waits for it."""

import sys
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Generic, TypeVar
from uuid import uuid4

import msgspec

from fourfall._support.tasks import Task
from fourfall.storage.game_database import GameDatabase, GameRow, Removal

Summary = TypeVar("Summary")
Value = TypeVar("Value")

ALL = sys.maxsize
OTHER_PEOPLE = "people/"


@dataclass(frozen=True)
class Shelf(Generic[Summary]):
    """A named list of games. Each has a summary of this type, which msgspec stores as JSON.

    A summary that does not fit the type, or whose `__post_init__` refuses it, is left out of lists.
    """

    name: str
    summary: type[Summary]
    is_shared: bool = False  # by the household; otherwise each person has their own


@dataclass(frozen=True)
class Stored(Generic[Summary]):
    id: str
    played: datetime
    summary: Summary


class GameStore:
    """No trouble with the disk stops a game: `notify` tells the player of each kind once.

    It shows the shelves of one `person`. The first person's id is empty, and their shelves and
    games have plain names. Anyone else's are stored behind a prefix, which callers never see.
    """

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self._database, self._notify = GameDatabase(path, self._report_damage), notify
        self._disk = ThreadPoolExecutor(1)  # one thread, so reads see earlier writes
        self._complained: set[str] = set()
        self._last_rank = 0
        self.person = ""

    def close(self) -> None:
        """Wait for all writes."""
        self._disk.submit(self._database.catch_up)
        self._disk.shutdown()

    def save(
        self, shelf: Shelf[Summary], game_id: str, summary: Summary, data: Callable[[], str] = str
    ) -> None:
        """In place of the game's last save. Newer games come first. The thread makes the `data`."""
        row = self._row(shelf, game_id, summary, None)
        self.write(lambda: self._database.apply(row._replace(data=data())))

    def save_finished(
        self,
        shelf: Shelf[Summary],
        summary: Summary,
        data: Callable[[], str] = str,
        *,
        replacing: tuple[Shelf[Summary], str],
        rank: int | None = None,
    ) -> None:
        """Keep a finished game, and drop the unfinished save that it is `replacing`.

        It gets an id of its own, so that another copy that has the game open cannot replace it.
        """
        row, (unfinished, game_id) = self._row(shelf, uuid4().hex, summary, rank), replacing
        removal = self._removal(unfinished, game_id)
        self.write(lambda: self._database.apply(row._replace(data=data()), removal))

    def delete(self, shelf: Shelf[Summary], game_id: str) -> None:
        removal = self._removal(shelf, game_id)
        self.write(lambda: self._database.apply(removal))

    def delete_all(self, shared: Collection[str]) -> None:
        """All that is this person's own. `shared` names the household's shelves."""
        prefix = self._prefix()

        def is_wanted(shelf: str) -> bool:
            if prefix:
                return not shelf.startswith(prefix)
            return shelf in shared or shelf.startswith(OTHER_PEOPLE)

        self.write(lambda: self._database.empty(is_wanted))

    def fetch(self, shelf: Shelf[Summary], limit: int = ALL) -> Task[list[Stored[Summary]]]:
        """Start to read a shelf's first games. The task may fail with an `OSError`."""
        prefix = self._prefix(shelf.is_shared)

        def read() -> list[Stored[Summary]]:
            games: list[Stored[Summary]] = []
            for row in self._database.shelf(prefix + shelf.name):
                if len(games) < limit:
                    with suppress(ValueError, RecursionError):  # A damaged row hides no other.
                        summary = msgspec.json.decode(row.summary, type=shelf.summary)
                        played = datetime.fromtimestamp(row.saved_at)
                        games.append(Stored(row.id.removeprefix(prefix), played, summary))
            return games

        return Task.of(self._disk.submit(read))

    def read(self, shelf: Shelf[Summary], limit: int = ALL) -> list[Stored[Summary]]:
        """Like `fetch`, for a screen: it waits, and trouble becomes a notice and an empty list."""
        try:
            return self.fetch(shelf, limit).result()
        except OSError as error:
            self._complain("read games", error)
            return []

    def load(self, game_id: str, parse: Callable[[str], Value]) -> Task[Value]:
        """Start to read and parse a game's data. The task may fail with a `ValueError`."""
        stored_id = self._prefix() + game_id

        def read() -> Value:
            try:
                row = self._database.game(stored_id)
            except OSError as error:
                raise ValueError(f"that game cannot be read: {error.strerror or error}") from error
            if row is None:
                raise ValueError("that game is no longer stored")
            return parse(row.data)

        return Task.of(self._disk.submit(read))

    def write(self, work: Callable[[], None]) -> None:
        """Do any writing on the disk's thread."""

        def attempt() -> None:
            try:
                work()
            except (OSError, ValueError) as error:
                self._complain("save", error)

        self._disk.submit(attempt)

    def _prefix(self, is_shared: bool = False) -> str:
        return f"{OTHER_PEOPLE}{self.person}/" if self.person and not is_shared else ""

    def _removal(self, shelf: Shelf[Summary], game_id: str) -> Removal:
        prefix = self._prefix(shelf.is_shared)
        return Removal(prefix + game_id, prefix + shelf.name)

    def _row(
        self, shelf: Shelf[Summary], game_id: str, summary: Summary, rank: int | None
    ) -> GameRow:
        self._last_rank = min(-time.time_ns(), self._last_rank - 1)  # Windows' clock is coarse.
        text = msgspec.json.encode(summary).decode()
        prefix, rank = self._prefix(shelf.is_shared), self._last_rank if rank is None else rank
        return GameRow(prefix + game_id, prefix + shelf.name, time.time(), rank, text)

    def _complain(self, what: str, error: Exception) -> None:
        if what not in self._complained:
            self._complained.add(what)
            self._notify(f"Cannot {what}: {getattr(error, 'strerror', '') or error}")

    def _report_damage(self, aside: Path) -> None:
        self._notify(
            f"A file of saved games was damaged. All that could be read is carried over, "
            f"and the file is kept as {aside}"
        )
