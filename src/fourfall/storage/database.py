"""One SQLite file holds every game: those in progress, those finished, and the records."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from fourfall.storage.files import NewerFileError, move_aside

BUSY_SECONDS = 5  # how long to wait for another running copy

# Step n takes the file from user_version n to n + 1. A released step never changes.
MIGRATIONS = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        shelf TEXT NOT NULL,
        saved_at REAL NOT NULL,
        rank INTEGER NOT NULL,
        summary TEXT NOT NULL,
        data TEXT NOT NULL
    )""",
    "CREATE INDEX games_in_order ON games (shelf, rank, saved_at)",
)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Stored(NamedTuple):
    """A game without its data. `summary` is enough to list it."""

    id: str
    saved_at: float
    summary: str


class Database:
    """Games stand on named shelves, in order of rank. Each call is a transaction of its own."""

    def __init__(self, path: Path, on_damage: Callable[[Path], None]) -> None:
        self._path, self._on_damage = path, on_damage

    def put(self, game_id: str, shelf: str, rank: int, summary: str, data: str) -> None:
        """Store a game, in place of any with that id."""
        row = (game_id, shelf, time.time(), rank, summary, data)
        self._execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", row, writes=True)

    def remove(self, game_id: str, shelf: str) -> None:
        self._execute("DELETE FROM games WHERE id = ? AND shelf = ?", (game_id, shelf), writes=True)

    def shelf(self, shelf: str, limit: int) -> list[Stored]:
        query = (
            "SELECT id, saved_at, summary FROM games WHERE shelf = ? "
            "ORDER BY rank, saved_at LIMIT ?"
        )
        return [Stored._make(row) for row in self._execute(query, (shelf, limit))]

    def data(self, game_id: str) -> str | None:
        rows = self._execute("SELECT data FROM games WHERE id = ?", (game_id,))
        return str(rows[0][0]) if rows else None

    def _execute(
        self, query: str, values: Sequence[object], *, writes: bool = False
    ) -> list[tuple[object, ...]]:
        try:
            return self._transaction(query, values, writes)
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) not in _DAMAGED:
                raise
        self._on_damage(move_aside(self._path))
        return self._transaction(query, values, writes)

    def _transaction(
        self, query: str, values: Sequence[object], writes: bool
    ) -> list[tuple[object, ...]]:
        if writes:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        elif not self._path.exists():
            return []
        with closing(
            sqlite3.connect(self._path, timeout=BUSY_SECONDS, isolation_level=None)
        ) as connection:
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            self._migrate(connection)
            rows = connection.execute(query, values).fetchall()
            connection.execute("COMMIT")
        return rows

    def _migrate(self, connection: sqlite3.Connection) -> None:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise NewerFileError(self._path)
        for number, step in enumerate(MIGRATIONS[version:], start=version + 1):
            connection.execute(step)
            connection.execute(f"PRAGMA user_version = {number}")
