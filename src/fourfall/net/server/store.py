"""The rooms, in SQLite. A change is written before anyone is told of it."""

import json
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple, Self

from fourfall.net import protocol
from fourfall.net.protocol import IDLE_DAYS, Terms
from fourfall.net.server.table import Table
from fourfall.storage.files import NewerFileError, move_aside

VERSION = 1
DAY_SECONDS = 86_400
# Such a log outlives a killed server. Only a power cut can lose the last moves.
_SET_UP = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS rooms (id TEXT PRIMARY KEY, touched REAL NOT NULL, record TEXT);
    PRAGMA user_version = {VERSION};
"""
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class Seat(NamedTuple):
    """Only a digest of the secret is kept, so the file cannot be used to take the seat."""

    digest: str
    name: str
    has_left: bool = False


class Record(NamedTuple):
    """All of a room that outlives its connections."""

    game: Table | Terms
    seats: tuple[Seat | None, ...] = (None, None)

    @property
    def kind(self) -> str:
        return protocol.CONNECT4 if isinstance(self.game, Table) else protocol.TETRIS

    def seating(self, number: int, seat: Seat) -> Self:
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


class Store:
    """With no path, it is kept in memory. `notice` says what had to be done to open the file."""

    def __init__(self, path: Path | None) -> None:
        self.notice = ""
        try:
            self._database = self._open_or_replace(path) if path else _connect(":memory:")
        except sqlite3.Error as error:
            raise ValueError(f"cannot keep games in {path}: {error}") from None

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM rooms").fetchone()[0])

    def load(self, room: str) -> Record | None:
        """None if there is no such room, or if what is stored makes no sense."""
        row = self._database.execute("SELECT record FROM rooms WHERE id = ?", [room]).fetchone()
        try:
            return _decoded(row[0]) if row else None
        except (ValueError, KeyError, TypeError):
            return None

    def save(self, room: str, record: Record) -> None:
        game = record.game.to_stored() if isinstance(record.game, Table) else record.game._asdict()
        text = protocol.encoded({"game": record.kind, "seats": record.seats, **game})
        self._database.execute(
            "INSERT INTO rooms VALUES (?1, ?2, ?3) "
            "ON CONFLICT (id) DO UPDATE SET touched = ?2, record = ?3",
            [room, time.time(), text],
        )

    def drop_idle(self, in_use: list[str]) -> None:
        now, touch = time.time(), "UPDATE rooms SET touched = ? WHERE id = ?"
        self._database.executemany(touch, [(now, room) for room in in_use])
        oldest = now - IDLE_DAYS * DAY_SECONDS
        self._database.execute("DELETE FROM rooms WHERE touched < ?", [oldest])

    def close(self) -> None:
        self._database.close()

    def _open_or_replace(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return _connect(str(path))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname not in _DAMAGE:
                raise
        self.notice = f"{path} was damaged. It is kept as {move_aside(path).name}."
        return _connect(str(path))


def _connect(name: str) -> sqlite3.Connection:
    database = sqlite3.connect(name, isolation_level=None)
    try:
        if database.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise NewerFileError(Path(name))
        database.executescript(_SET_UP)
        database.execute("SELECT max(touched) FROM rooms")  # finds damage now, not in mid-game
    except (sqlite3.Error, NewerFileError):
        database.close()
        raise
    return database


def _decoded(text: str) -> Record:
    stored = json.loads(text)
    is_connect4 = stored["game"] == protocol.CONNECT4
    game = Table.from_stored(stored) if is_connect4 else protocol.terms_in(stored)
    red, yellow = (Seat(*seat) if seat else None for seat in stored["seats"])
    return Record(game, (red, yellow))
