"""The stored games. Nothing is lost to a locked database, and damage costs only what it hit."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from fourfall.storage.backlog import Backlog
from fourfall.storage.database import DamagedError, Database, LockedError
from fourfall.storage.files import move_aside
from fourfall.storage.rows import Change, Row
from fourfall.storage.salvage import readable_rows

Value = TypeVar("Value")


class Shelves:
    """Any thread may call it. Every failure is an `OSError` that names its cause."""

    def __init__(self, path: Path, on_damage: Callable[[Path], None]) -> None:
        self._path, self._on_damage = path, on_damage
        self._database = Database(path)
        self._backlog = Backlog(path.with_name(f"{path.stem}-waiting"), on_damage)
        self._turn = threading.RLock()

    def apply(self, *changes: Change) -> None:
        """Make all the changes at once. If the database cannot take them, they are kept for later.

        A lock passes by itself, so only other causes raise an error.
        """
        with self._turn, suppress(LockedError):
            if self._backlog.files():  # they must not overtake those that are waiting
                self._backlog.append(changes)
                self._mending(self._write)
                return
            try:
                self._mending(lambda: self._write(changes))
            except OSError:
                self._backlog.append(changes)
                raise

    def catch_up(self) -> None:
        """Store the changes that are waiting, if that is possible. Every other call does so too."""
        with self._turn, suppress(OSError):
            if self._backlog.files():
                self._mending(self._write)

    def shelf(self, shelf: str) -> list[Row]:
        """The games on a shelf, in order of rank, without their data."""
        rows = self._read(lambda: self._database.shelf(shelf))
        listed = [row._replace(data="") for row in rows.values() if row.shelf == shelf]
        return sorted(listed, key=lambda row: (row.rank, row.saved_at))

    def game(self, game_id: str) -> Row | None:
        return self._read(lambda: self._database.game(game_id)).get(game_id)

    def _read(self, query: Callable[[], list[Row]]) -> dict[str, Row]:
        """The rows that the query finds, by id, with the waiting changes laid over them."""

        def look() -> tuple[list[Change], list[Row]]:
            self.catch_up()
            # The backlog is read first, as another running copy may be emptying it.
            return self._backlog.read(self._backlog.files()), query()

        with self._turn:
            waiting, stored = self._mending(look)
        rows = {row.id: row for row in stored}
        for change in waiting:
            if isinstance(change, Row):
                rows[change.id] = change
            elif change.id in rows and rows[change.id].shelf == change.shelf:
                del rows[change.id]
        return rows

    def _write(self, changes: Sequence[Change] = ()) -> None:
        with self._database.writing() as apply:
            files = self._backlog.files()  # under the database's lock, so no copy applies old ones
            apply([*self._backlog.read(files), *changes])
        self._backlog.drop(files)

    def _mending(self, work: Callable[[], Value]) -> Value:
        """Do the work. If the file proves damaged, carry its rows over to a new one first."""
        with suppress(DamagedError):
            return work()
        if rows := readable_rows(self._path):
            self._backlog.prepend(rows)  # before the move, so that a crash loses none
        self._on_damage(move_aside(self._path))
        return work()
