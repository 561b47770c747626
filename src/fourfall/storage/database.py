"""One table in an SQLite file. The games and the server's rooms are each kept in one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from fourfall._support.files import NewerFileError

BUSY_SECONDS = 0.4  # enough for another running copy to finish a save
# Damage can put bad bytes into SQLite's own messages, and absurd sizes into its requests.
SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)
LOG_SUFFIX = "-wal"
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

Columns = tuple[Any, ...]


class Schema(NamedTuple):
    """Migration n takes the file from user_version n to n + 1. A released one never changes.

    `columns` selects a row, its id first. SQLite lets a column hold any type, so it casts them.
    """

    table: str
    migrations: tuple[str, ...]
    columns: str
    indexed: tuple[str, ...]


class LockedError(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is locked by another program")


class DamagedError(OSError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged")


class Database:
    """Each call is a transaction of its own, and each failure is an `OSError`.

    One that `stays_open` is for one thread that writes often. It appends to a log and does not
    wait for the disk, so a killed program loses nothing, but a power cut can lose the last writes.
    """

    def __init__(self, path: Path, schema: Schema, *, stays_open: bool = False) -> None:
        self._path, self._schema, self._stays_open = path, schema, stays_open
        self._kept: sqlite3.Connection | None = None
        self._is_checked = False
        self._locked_out: set[str] = set()  # the kinds of transaction whose last try met a lock

    def select(self, columns: str, condition: str = "1", *values: str) -> list[Columns]:
        if not self._path.exists():
            return []
        query = f"SELECT {columns} FROM {self._schema.table} WHERE {condition}"
        with self._transaction("DEFERRED") as connection:
            return connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Hold the write lock."""
        if not self._kept:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction("IMMEDIATE") as connection:
            yield connection

    def empty_log(self) -> None:
        """Move the log's writes into the main file, as far as other programs' locks allow."""
        try:
            if self._kept:
                _version(self._kept)  # SQLite opens a new log only when it first reads.
                self._kept.execute("PRAGMA wal_checkpoint(PASSIVE)")
        except SQLITE_ERRORS as error:
            raise self._cause_of(error) from error

    def close(self) -> None:
        if self._kept:
            self._kept.close()
        self._kept = None

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        patience = 0 if kind in self._locked_out else BUSY_SECONDS
        self._locked_out.discard(kind)
        connection, self._kept = self._kept, None  # After a failure, the next call starts afresh.
        is_new = connection is None
        try:
            connection = connection or connect(self._path, patience)
            connection.execute(f"BEGIN {kind}")
            if is_new:
                self._prepare(connection)
            yield connection
            connection.execute("COMMIT")
            if self._stays_open and (not is_new or _start_log(connection)):
                self._kept = connection
        except SQLITE_ERRORS as error:
            cause = self._cause_of(error)
            if isinstance(cause, LockedError):
                self._locked_out.add(kind)
            raise cause from error
        finally:
            if connection and not self._kept:
                connection.close()

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version, latest = _version(connection), len(self._schema.migrations)
        if version < 0 or (version > latest and version & _LOW_BYTE == latest):
            raise DamagedError(self._path)  # no release has this number: a high byte was hit
        if version > latest:
            raise NewerFileError(self._path)
        migrate(connection, self._schema)
        if not self._is_checked and not _is_sound(connection, self._schema):  # It reads all.
            raise DamagedError(self._path)
        self._is_checked = True

    def _cause_of(self, error: Exception) -> OSError:
        code = getattr(error, "sqlite_errorcode", 0) & _LOW_BYTE
        if code in _LOCKED:
            return LockedError(self._path)
        if code not in _DISK_TROUBLE or (code == sqlite3.SQLITE_READONLY and self._bars_writing()):
            return DamagedError(self._path)
        advice = "; the disk may be full" if code == sqlite3.SQLITE_IOERR else ""
        return OSError(f"{self._path}: {error}{advice}")

    def _bars_writing(self) -> bool:
        with self._path.open("rb") as file:
            file.seek(_WRITE_FORMAT)
            return int.from_bytes(file.read(1)) > _LAST_WRITE_FORMAT


def connect(path: Path | str, patience: float = 0) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def migrate(connection: sqlite3.Connection, schema: Schema) -> None:
    for number in range(_version(connection), len(schema.migrations)):
        connection.execute(schema.migrations[number])
        connection.execute(f"PRAGMA user_version = {number + 1}")


def _start_log(connection: sqlite3.Connection) -> bool:
    """What was committed stands even if this fails, and the next transaction tries again."""
    try:
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}"
        )
    except sqlite3.OperationalError:
        return False
    return True


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _is_sound(connection: sqlite3.Connection, schema: Schema) -> bool:
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchall()
    return verdict == [("ok",)] and _columns(connection, schema) == _expected_columns(schema)


def _columns(connection: sqlite3.Connection, schema: Schema) -> list[Columns]:
    return connection.execute(f"PRAGMA table_info({schema.table})").fetchall()


@cache
def _expected_columns(schema: Schema) -> list[Columns]:
    with closing(connect(":memory:")) as connection:
        migrate(connection, schema)
        return _columns(connection, schema)
