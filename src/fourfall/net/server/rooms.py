"""Find a room, or make one within the limits. Only rooms with someone in them are in memory."""

import time
from collections import deque

from fourfall.connect4 import Position
from fourfall.net.protocol import IDLE_DAYS, MOST_ROOMS, Terms
from fourfall.net.server.requests import Hello, NewRoom, RefusedError
from fourfall.net.server.room import Guest, Room
from fourfall.net.server.store import Record, Store
from fourfall.net.server.table import Table

MINUTE_SECONDS = 60
NO_ROOM = (
    "There is no game at this link. It may be mistyped, or its game may have been closed, or "
    f"left alone for {IDLE_DAYS} days."
)


class Rooms:
    """With `is_single`, the first room is the only one."""

    def __init__(self, store: Store, per_minute: int, *, is_single: bool) -> None:
        self.live: dict[str, Room] = {}
        self._store, self._per_minute, self._is_single = store, per_minute, is_single
        self._recent: deque[tuple[float, str]] = deque()  # when a room was made, and from where

    def enter(self, name: str, guest: Guest, hello: Hello, address: str) -> Room:
        room = self.live.get(name) or Room(
            name, self._store.load(name) or self._create(hello.create, address), self._store
        )
        room.admit(guest, hello)
        self.live[name] = room
        return room

    def part(self, room: Room, guest: Guest) -> None:
        room.part(guest)
        if not room.guests and self.live.get(room.name) is room:
            del self.live[room.name]

    def drop_idle(self) -> None:
        self._store.drop_idle(list(self.live))

    def _create(self, new: NewRoom | None, address: str) -> Record:
        if new is None or (self._is_single and len(self._store)):
            raise RefusedError("no_room", NO_ROOM)
        if len(self._store) >= MOST_ROOMS:
            raise RefusedError("limit", f"This server is full: it holds {MOST_ROOMS:,} games.")
        self._count(address)
        if isinstance(new.game, Terms):
            return Record(new.game)
        return Record(Table(Position(new.game.rules), new.game.starter))

    def _count(self, address: str) -> None:
        now = time.monotonic()
        while self._recent and self._recent[0][0] < now - MINUTE_SECONDS:
            self._recent.popleft()
        if sum(maker == address for _, maker in self._recent) >= self._per_minute:
            reason = f"One address can start {self._per_minute} games a minute. Try again soon."
            raise RefusedError("limit", reason)
        self._recent.append((now, address))
