"""The stored games. Nothing is lost to a locked database, and damage costs only what it hit."""

import json
import re
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar
from uuid import uuid4

import msgspec

from fourfall._support.files import move_aside, write_atomically
from fourfall.storage.database import DamagedError, Database, LockedError, Schema
from fourfall.storage.salvage import Salvage, salvage

# Seconds since 1970 that every system can show as a date. The earliest stands for "unknown".
EARLIEST, LATEST = 86_400.0, 32_000_000_000.0


class GameRow(NamedTuple):
    """A game stands on a named shelf, in order of rank. `summary` is enough to list it."""

    id: str
    shelf: str
    saved_at: float
    rank: Annotated[int, msgspec.Meta(ge=-(1 << 63), le=(1 << 63) - 1)]
    summary: str
    data: str = ""


class Removal(NamedTuple):
    id: str
    shelf: str


Change = GameRow | Removal  # a row takes the place of any other with its id

# SQLite lets any column hold any type, so a query asks for the type that it needs.
LISTED_COLUMNS = f"""
    CAST(ifnull(id, '') AS TEXT),
    CAST(ifnull(shelf, '') AS TEXT),
    CAST(CASE WHEN saved_at BETWEEN {EARLIEST} AND {LATEST}
        THEN saved_at ELSE {EARLIEST} END AS REAL),
    CAST(ifnull(rank, 0) AS INTEGER),
    CAST(ifnull(summary, '') AS TEXT)
"""
ALL_COLUMNS = f"{LISTED_COLUMNS}, CAST(ifnull(data, '') AS TEXT)"


_NAME = re.compile(r"[0-9]{20}-[0-9a-f]{8}\.json")  # its place in the order, and its games
_BEFORE_ALL = 0


class Backlog:
    """Each file is a JSON list of changes. Applying the files in order twice does no harm."""

    def __init__(self, folder: Path, on_damage: Callable[[Path], None]) -> None:
        self._folder, self._on_damage = folder, on_damage

    def files(self) -> list[Path]:
        """The oldest comes first."""
        return sorted(path for path in self._folder.glob("*.json") if _NAME.fullmatch(path.name))

    def append(self, changes: Sequence[Change]) -> None:
        earlier = self.files()
        after = _place(earlier[-1]) + 1 if earlier else _BEFORE_ALL  # a clock can go back
        path = self._write(max(time.time_ns(), after), changes)
        for old in earlier:  # so that the autosaves of one game do not pile up
            if _games(old) == _games(path) and _keys(self.read([old])) == _keys(changes):
                self.drop([old])

    def prepend(self, changes: Sequence[Change]) -> None:
        self._write(_BEFORE_ALL, changes)

    def read(self, files: Sequence[Path]) -> list[Change]:
        changes = []
        for path in files:
            with suppress(FileNotFoundError):  # another running copy has applied it
                try:
                    changes += list(_changes(path.read_bytes()))
                except (ValueError, RecursionError):
                    self._on_damage(move_aside(path))
        return changes

    def drop(self, files: Sequence[Path]) -> None:
        with suppress(OSError):  # stop at a failure: an old file must not outlast a newer one
            for path in files:
                path.unlink(missing_ok=True)

    def _write(self, place: int, changes: Sequence[Change]) -> Path:
        games = zlib.crc32(json.dumps(_keys(changes)).encode())
        path = self._folder / f"{place:020}-{games:08x}.json"
        write_atomically(path, json.dumps(changes).encode())
        return path


def _place(path: Path) -> int:
    return int(path.stem.partition("-")[0])


def _games(path: Path) -> str:
    return path.stem.partition("-")[2]


def _keys(changes: Sequence[Change]) -> list[tuple[str, str]]:
    return [(change.id, change.shelf) for change in changes]


def _changes(data: bytes) -> Iterator[Change]:
    for fields in msgspec.json.decode(data, type=list[list[object]]):
        if len(fields) == len(Removal._fields):
            yield msgspec.convert(fields, Removal)
            continue
        row = msgspec.convert(fields, GameRow)
        yield row if EARLIEST <= row.saved_at <= LATEST else row._replace(saved_at=EARLIEST)


Value = TypeVar("Value")

PIECE_BYTES = 1 << 16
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
SCHEMA = Schema("games", MIGRATIONS, ALL_COLUMNS, ("id", "shelf"))


class GameDatabase:
    """Any thread may call it. Every failure is an `OSError` that names its cause."""

    def __init__(self, path: Path, on_damage: Callable[[Path], None]) -> None:
        self._path, self._on_damage = path, on_damage
        self._database = Database(path, SCHEMA)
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

    def shelf(self, shelf: str) -> list[GameRow]:
        """The games on a shelf, in order of rank, without their data."""
        rows = self._read(LISTED_COLUMNS, "shelf = ?", shelf)
        listed = [row._replace(data="") for row in rows.values() if row.shelf == shelf]
        return sorted(listed, key=lambda row: (row.rank, row.saved_at))

    def game(self, game_id: str) -> GameRow | None:
        return self._read(ALL_COLUMNS, "id = ?", game_id).get(game_id)

    def empty(self, is_wanted: Callable[[str], bool]) -> None:
        """Delete every game, except on the shelves whose names are wanted."""
        with self._turn:
            rows = self._read(LISTED_COLUMNS, "1").values()
            self.apply(*(Removal(row.id, row.shelf) for row in rows if not is_wanted(row.shelf)))

    def _read(self, columns: str, condition: str, *values: str) -> dict[str, GameRow]:
        """The rows that meet the `condition`, by id, with the waiting changes laid over them."""

        def look() -> tuple[list[Change], list[GameRow]]:
            self.catch_up()
            # The backlog is read first, as another running copy may be emptying it.
            waiting = self._backlog.read(self._backlog.files())
            return waiting, [
                GameRow(*row) for row in self._database.select(columns, condition, *values)
            ]

        with self._turn:
            waiting, stored = self._mending(look)
        rows = {row.id: row for row in stored}
        for change in waiting:
            if isinstance(change, GameRow):
                rows[change.id] = change
            elif change.id in rows and rows[change.id].shelf == change.shelf:
                del rows[change.id]
        return rows

    def _write(self, changes: Sequence[Change] = ()) -> None:
        with self._database.writing() as connection:
            files = self._backlog.files()  # under the database's lock, so no copy applies old ones
            _apply(connection, [*self._backlog.read(files), *changes])
        self._backlog.drop(files)

    def _mending(self, work: Callable[[], Value]) -> Value:
        """Do the work. If the file proves damaged, carry its rows over to a new one first."""
        with suppress(DamagedError):
            return work()
        if rows := _with_distinct_ids(_shelved(salvage(self._path, SCHEMA))):
            self._backlog.prepend(rows)  # before the move, so that a crash loses none
        self._on_damage(move_aside(self._path))
        return work()


def _apply(connection: sqlite3.Connection, changes: Sequence[Change]) -> None:
    for change in changes:
        if isinstance(change, GameRow):
            _insert(connection, change)
        else:
            connection.execute("DELETE FROM games WHERE id = ? AND shelf = ?", change)


def _insert(connection: sqlite3.Connection, row: GameRow) -> None:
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


def _shelved(found: Salvage) -> Iterator[GameRow]:
    """Where the index has never heard of a row's shelf, either may be right, so both are kept."""
    shelves = found.indexes["shelf"]
    known = set(shelves.values())
    for (number, _), columns in found.rows.items():
        if (row := GameRow(*columns)).shelf not in known and number in shelves:
            yield row._replace(shelf=shelves[number])
        yield row


def _with_distinct_ids(rows: Iterable[GameRow]) -> list[GameRow]:
    """Damage can give one game the id of another, which must not be replaced by it."""
    by_id: dict[str, GameRow] = {}
    for row in dict.fromkeys(rows):
        game_id = uuid4().hex if row.id in by_id else row.id
        by_id[game_id] = row._replace(id=game_id)
    return list(by_id.values())
