"""The server's rooms. All are in memory, and a change is on disk before anyone is told of it.

One thread writes, so the disk never holds up the loop. Changes that come while it is busy are
written together.
"""

import asyncio
import shutil
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from fourfall._support.files import damaged_name, try_to_lock
from fourfall.net import protocol
from fourfall.net.protocol import Count, FirstTo, MatchTerms, Offer, SeatNumber
from fourfall.net.server.log import Throttle, log
from fourfall.net.server.series import Series
from fourfall.storage.database import LOG_SUFFIX, DamagedError, Database, Schema
from fourfall.storage.salvage import salvage

SCHEMA = Schema(
    "rooms",
    ("CREATE TABLE IF NOT EXISTS rooms (id TEXT PRIMARY KEY, touched REAL NOT NULL, record TEXT)",),
    "CAST(ifnull(id, '') AS TEXT), CAST(ifnull(touched, 0) AS REAL), "
    "CAST(ifnull(record, '') AS TEXT)",
    ("id",),
)
_SAVE = (
    "INSERT INTO rooms VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET touched = ?2, record = ?3"
)


class StoredSeat(NamedTuple):
    """Only a digest of the secret is kept, so the file cannot be used to take the seat."""

    digest: str
    name: str
    has_left: bool = False


class RoomProgress(Enum):
    NO_MOVE = auto()
    IN_PLAY = auto()
    FINISHED = auto()


class StoredRoom(NamedTuple):
    """All of a room that outlives its connections. A guest is `untried` until their first move."""

    game: Series | MatchTerms
    seats: tuple[StoredSeat | None, StoredSeat | None] = (None, None)
    untried: frozenset[int] = frozenset()

    @property
    def kind(self) -> str:
        return protocol.CONNECT4 if isinstance(self.game, Series) else protocol.TETRIS

    @property
    def progress(self) -> RoomProgress:
        """The server holds nothing of a Tetris match that its players could come back to."""
        if not isinstance(game := self.game, Series) or not game.has_begun:
            return RoomProgress.NO_MOVE
        return RoomProgress.FINISHED if game.is_over else RoomProgress.IN_PLAY

    def seating(self, number: int, seat: StoredSeat | None) -> Self:
        return self._replace(seats=(self.seats[0], seat) if number else (seat, self.seats[1]))


class RoomRow(NamedTuple):
    touched: float
    record: str
    progress: RoomProgress


class _RoomRecord(msgspec.Struct, tag_field="game", kw_only=True):
    seats: tuple[StoredSeat | None, StoredSeat | None]
    untried: frozenset[SeatNumber] = frozenset()


class _TetrisRecord(_RoomRecord, tag=protocol.TETRIS, kw_only=True):
    first_to: FirstTo
    seed: Count


class _Connect4Record(_RoomRecord, tag=protocol.CONNECT4, kw_only=True):
    columns: Count
    rows: Count
    connect: Count
    number: Count
    starter: SeatNumber
    moves: tuple[Count, ...]
    earlier_wins: tuple[Count, Count]
    resigned: SeatNumber | None
    offer: Offer | None


_RECORD: msgspec.json.Decoder[_Connect4Record | _TetrisRecord] = msgspec.json.Decoder(
    _Connect4Record | _TetrisRecord
)
Changes = Mapping[str, RoomRow | None]
"""By room. None deletes it."""


class RoomStore:
    """With no path, nothing is kept on disk."""

    def __init__(self, path: Path | None, clock: Callable[[], float]) -> None:
        self.rows: dict[str, RoomRow] = {}
        self._clock, self._throttle = clock, Throttle()
        self._is_failing = False
        self._waiting: dict[str, RoomRow | None] = {}
        self._next_write: asyncio.Future[OSError | None] | None = None
        self._writer: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)
        self._file = self._thread.submit(_RoomFile, path).result() if path else None
        if self._file:
            self.rows = dict(self._file.rows)

    def load(self, name: str) -> StoredRoom | None:
        return _decoded(self.rows[name].record) if name in self.rows else None

    async def save(self, name: str, room: StoredRoom) -> None:
        """If it raises an `OSError`, the room is stored as it was."""
        row = RoomRow(self._clock(), _encoded(room), room.progress)
        if self._file and (error := await asyncio.shield(self._queue({name: row}))):
            raise error
        self.rows[name] = row

    def save_if_possible(self, name: str, room: StoredRoom) -> None:
        """For a change that is not worth a refusal."""
        self._change({name: RoomRow(self._clock(), _encoded(room), room.progress)})

    def drop(self, names: Iterable[str]) -> None:
        self._change(dict.fromkeys(names))

    async def consolidate(self) -> None:
        """Make the main file whole by itself, so that a copy of it is a backup."""
        if self._file:
            try:
                await asyncio.wrap_future(self._thread.submit(self._file.consolidate))
            except OSError as error:
                self._throttle.warn(f"Cannot store the rooms: {error}.")

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self.consolidate()
        if self._file:
            await asyncio.wrap_future(self._thread.submit(self._file.close))
        self._thread.shutdown()

    def _change(self, changes: Changes) -> None:
        _apply(changes, self.rows)
        if self._file and changes:
            self._queue(changes)

    def _queue(self, changes: Changes) -> asyncio.Future[OSError | None]:
        self._waiting |= changes
        self._next_write = self._next_write or asyncio.get_running_loop().create_future()
        self._writer = self._writer or asyncio.create_task(self._write_all())
        return self._next_write

    async def _write_all(self) -> None:
        while self._file and (written := self._next_write):
            changes, self._waiting, self._next_write = self._waiting, {}, None
            try:
                await asyncio.wrap_future(self._thread.submit(self._file.write, changes))
            except OSError as error:
                self._throttle.warn(f"Refusing moves that cannot be stored: {error}.")
                self._is_failing = True
                written.set_result(error)
            else:
                if self._is_failing:
                    self._throttle.warn("Moves are being stored again.")
                self._is_failing = False
                written.set_result(None)
        self._writer = None


class _RoomFile:
    """It belongs to the writing thread. `rows` is what the file should hold."""

    def __init__(self, path: Path) -> None:
        self._path, self._database = path, Database(path, SCHEMA, stays_open=True)
        self.rows: dict[str, RoomRow] = {}
        path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as opened:
            if not try_to_lock(opened.enter_context(path.with_suffix(".lock").open("ab"))):
                raise ValueError(
                    f"another server is using {path}; give this one its own FOURFALL_HOME"
                )
            opened.callback(lambda: self._database.close())
            self._read()
            self.close = opened.pop_all().close

    def write(self, changes: Changes) -> None:
        try:
            _write(self._database, changes)
        except DamagedError:
            self._start_afresh()
            _write(self._database, changes)
        _apply(changes, self.rows)

    def consolidate(self) -> None:
        if not self._path.exists():
            log.warning(f"{self._path} was deleted. Writing it again.")
            self._database.close()
            _write(self._database, self.rows)
        self._database.empty_log()

    def _read(self) -> None:
        try:
            found, is_damaged = self._database.select(SCHEMA.columns), False
        except DamagedError:
            found, is_damaged = list(salvage(self._path, SCHEMA).rows.values()), True
        for name, touched, record in found:
            if room := _decoded(record):
                self.rows[name] = RoomRow(touched, record, room.progress)
        if len(self.rows) < len(found):
            log.warning(f"Stored rooms that make no sense: {len(found) - len(self.rows):,}.")
        if is_damaged:
            self._start_afresh()
        self.write({})  # This makes a new file, and meets a folder that cannot be written.
        self.consolidate()
        log.info(f"Rooms in {self._path}: {len(self.rows):,}.")

    def _start_afresh(self) -> None:
        """The new file is whole before it takes the old one's place, so a crash loses nothing."""
        self._database.close()
        aside, fresh = damaged_name(self._path), self._path.with_suffix(".new")
        fresh.unlink(missing_ok=True)
        _write(Database(fresh, SCHEMA), self.rows)
        shutil.copyfile(self._path, aside)
        if (old_log := Path(f"{self._path}{LOG_SUFFIX}")).exists():
            old_log.replace(f"{aside}{LOG_SUFFIX}")
        fresh.replace(self._path)
        log.warning(
            f"{self._path} was damaged, and is kept as {aside.name}. "
            f"Rooms carried over: {len(self.rows):,}."
        )


def _apply(changes: Changes, rows: dict[str, RoomRow]) -> None:
    for name, row in changes.items():
        if row:
            rows[name] = row
        else:
            rows.pop(name, None)


def _write(database: Database, changes: Changes) -> None:
    with database.writing() as connection:
        for name, row in changes.items():
            if row:
                connection.execute(_SAVE, (name, row.touched, row.record))
            else:
                connection.execute("DELETE FROM rooms WHERE id = ?", [name])


def _encoded(room: StoredRoom) -> str:
    game, seats, untried = room
    record: _RoomRecord
    if isinstance(game, MatchTerms):
        record = _TetrisRecord(seats=seats, untried=untried, first_to=game.first_to, seed=game.seed)
    else:
        rules = game.position.rules
        record = _Connect4Record(
            seats=seats,
            untried=untried,
            columns=rules.columns,
            rows=rules.rows,
            connect=rules.connect,
            number=game.number,
            starter=game.starter,
            moves=game.moves,
            earlier_wins=game.earlier_wins,
            resigned=game.resigned,
            offer=game.offer,
        )
    return msgspec.json.encode(record).decode()


def _decoded(text: str) -> StoredRoom | None:
    """None if what is stored makes no sense."""
    try:
        stored = protocol.decode(_RECORD, text)
        if isinstance(stored, _TetrisRecord):
            return StoredRoom(
                MatchTerms(stored.first_to, stored.seed), stored.seats, stored.untried
            )
        rules = protocol.playable_rules(stored.columns, stored.rows, stored.connect)
        position = protocol.position_after(stored.moves, rules)
    except ValueError:
        return None
    game = Series(
        position, stored.starter, stored.number, stored.earlier_wins, stored.resigned, stored.offer
    )
    return StoredRoom(game, stored.seats, stored.untried)
