"""One SQLite file holds every game: those in progress, those finished, and the records."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path

from fourfall.storage.files import NewerFileError
from fourfall.storage.rows import ALL_COLUMNS, LISTED_COLUMNS, Change, Row

BUSY_SECONDS = 0.4  # enough for another running copy to finish a save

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
VERSION = len(MIGRATIONS)

# Damage can put bad bytes into SQLite's own messages, and absurd sizes into its requests.
SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_DISK_TROUBLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)
_LOW_BYTE = 0xFF
_WRITE_FORMAT, _LAST_WRITE_FORMAT = 18, 2  # a byte of the header; past 2, SQLite will not write
PIECE_BYTES = 1 << 16


class LockedError(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is locked by another program")


class DamagedError(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged")


class Database:
    """Each call is a transaction of its own, and each failure is an `OSError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_checked = False
        self._locked_out: set[str] = set()  # the kinds of transaction whose last try met a lock

    def shelf(self, shelf: str) -> list[Row]:
        return self._select(f"SELECT {LISTED_COLUMNS} FROM games WHERE shelf = ?", shelf)

    def game(self, game_id: str) -> list[Row]:
        return self._select(f"SELECT {ALL_COLUMNS} FROM games WHERE id = ?", game_id)

    @contextmanager
    def writing(self) -> Iterator[Callable[[Sequence[Change]], None]]:
        """Hold the write lock, and give a function that applies changes."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction("IMMEDIATE") as connection:
            yield partial(_apply, connection)

    def _select(self, query: str, value: str) -> list[Row]:
        if not self._path.exists():
            return []
        with self._transaction("DEFERRED") as connection:
            return [Row(*columns) for columns in connection.execute(query, (value,))]

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        patience = 0 if kind in self._locked_out else BUSY_SECONDS
        self._locked_out.discard(kind)
        try:
            with closing(connect(self._path, patience)) as connection:
                connection.execute(f"BEGIN {kind}")
                self._prepare(connection)
                yield connection
                connection.execute("COMMIT")
        except SQLITE_ERRORS as error:
            cause = self._cause_of(error)
            if isinstance(cause, LockedError):
                self._locked_out.add(kind)
            raise cause from error

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = _version(connection)
        if version < 0 or (version > VERSION and version & _LOW_BYTE == VERSION):
            raise DamagedError(self._path)  # no release has this number: a high byte was hit
        if version > VERSION:
            raise NewerFileError(self._path)
        migrate(connection)
        if not self._is_checked and not _is_sound(connection):  # this reads the whole file
            raise DamagedError(self._path)
        self._is_checked = True

    def _cause_of(self, error: Exception) -> OSError:
        code = getattr(error, "sqlite_errorcode", 0) & _LOW_BYTE
        if code in _LOCKED:
            return LockedError(self._path)
        if code not in _DISK_TROUBLE or (code == sqlite3.SQLITE_READONLY and self._bars_writing()):
            return DamagedError(self._path)
        return OSError(f"{self._path}: {error}")

    def _bars_writing(self) -> bool:
        with self._path.open("rb") as file:
            file.seek(_WRITE_FORMAT)
            return int.from_bytes(file.read(1)) > _LAST_WRITE_FORMAT


def connect(path: Path | str, patience: float = 0) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def migrate(connection: sqlite3.Connection) -> None:
    for number in range(_version(connection), VERSION):
        connection.execute(MIGRATIONS[number])
        connection.execute(f"PRAGMA user_version = {number + 1}")


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _is_sound(connection: sqlite3.Connection) -> bool:
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchall()
    return verdict == [("ok",)] and _columns(connection) == _expected_columns()


def _columns(connection: sqlite3.Connection) -> list[object]:
    return connection.execute("PRAGMA table_info(games)").fetchall()


@cache
def _expected_columns() -> list[object]:
    with closing(connect(":memory:")) as connection:
        migrate(connection)
        return _columns(connection)


def _apply(connection: sqlite3.Connection, changes: Sequence[Change]) -> None:
    for change in changes:
        if isinstance(change, Row):
            _insert(connection, change)
        else:
            connection.execute("DELETE FROM games WHERE id = ? AND shelf = ?", change)


def _insert(connection: sqlite3.Connection, row: Row) -> None:
    """Long data goes in piece by piece, as no other thread can run while Python copies a value."""
    insert = "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, {})"
    if len(row.data) <= PIECE_BYTES or not row.data.isascii():
        connection.execute(insert.format("?"), row)
        return
    blank = connection.execute(
        insert.format("CAST(zeroblob(?) AS TEXT)"), (*row[:-1], len(row.data))
    )
    with connection.blobopen("games", "data", blank.lastrowid or 0) as data:
        for start in range(0, len(row.data), PIECE_BYTES):
            data.write(row.data[start : start + PIECE_BYTES].encode())
