"""Find a room, make one within the limits, and drop those that nobody will miss."""

from collections import deque
from collections.abc import Callable

from fourfall.connect4 import Position
from fourfall.net.client_messages import Hello, NewConnect4, NewTetris
from fourfall.net.protocol import IDLE_DAYS, MOST_ROOMS, MatchTerms
from fourfall.net.server.log import Throttle, log
from fourfall.net.server.room import Client, Room
from fourfall.net.server.series import Series
from fourfall.net.server.store import RoomProgress, RoomStore, StoredRoom
from fourfall.net.server_messages import RefusedError

MINUTE_SECONDS, HOUR_SECONDS, DAY_SECONDS = 60, 3_600, 86_400
DROPPED_AT_ONCE = MOST_ROOMS // 100  # so that a full server does not search for each new room
NO_ROOM = (
    "There is no game at this link. It may be mistyped, or its game may have been closed or left "
    "alone for too long."
)


class Rooms:
    """With `is_single`, the first room is the only one."""

    def __init__(
        self, store: RoomStore, per_minute: int, clock: Callable[[], float], *, is_single: bool
    ) -> None:
        self.live: dict[str, Room] = {}  # those with someone in them
        self._store, self._per_minute, self._is_single = store, per_minute, is_single
        self._clock, self._swept_at, self._throttle = clock, clock(), Throttle()
        self._started_at = self._swept_at
        self._recent: deque[tuple[float, str]] = deque()  # when a room was made, and from where

    async def enter(self, name: str, client: Client, hello: Hello, address: str) -> Room:
        if name not in self.live:
            stored = self._store.load(name) or self._create(hello.create, address)
            self.live[name] = Room(name, stored, self._store)
        room = self.live[name]
        room.visitors += 1
        try:
            await room.admit(client, hello)
        except RefusedError:
            await self.part(room, client)
            raise
        return room

    async def part(self, room: Room, client: Client) -> None:
        await room.part(client)
        room.visitors -= 1
        if not room.visitors:
            del self.live[room.name]

    def games(self) -> list[Series]:
        """The Connect Four games that someone is at."""
        return [room.game for room in self.live.values() if isinstance(room.game, Series)]

    def sweep(self) -> None:
        """Nobody could come while the server was down, so for its first hour it drops nothing."""
        now = self._clock()
        if now - self._started_at < HOUR_SECONDS:
            return
        idle = [
            name
            for name, row in self._store.rows.items()
            if now - row.touched
            > (HOUR_SECONDS if row.progress is RoomProgress.NO_MOVE else IDLE_DAYS * DAY_SECONDS)
            and name not in self.live
        ]
        self._store.drop(idle)
        if now - self._swept_at >= HOUR_SECONDS:
            self._swept_at = now
            log.info(f"Rooms: {len(self._store.rows):,}. With someone in them: {len(self.live):,}.")

    def _create(self, new: NewConnect4 | NewTetris | None, address: str) -> StoredRoom:
        if new is None or (self._is_single and (self._store.rows or self.live)):
            raise RefusedError("no_room", NO_ROOM)
        self._count(address)
        if len(self._store.rows) >= MOST_ROOMS:
            self._make_room()
        if isinstance(new, NewTetris):
            return StoredRoom(MatchTerms(new.first_to, new.seed))
        return StoredRoom(Series(Position(new.rules()), new.starter))

    def _make_room(self) -> None:
        """Finished games and unused invitations go first, and then games left for over a day."""
        now, spare = self._clock(), []
        for name, row in self._store.rows.items():
            is_in_play = row.progress is RoomProgress.IN_PLAY
            grace = DAY_SECONDS if is_in_play else MINUTE_SECONDS  # A reload empties a room too.
            if now - row.touched >= grace and name not in self.live:
                spare.append((is_in_play, row.touched, name))
        if not spare:
            self._throttle.warn("Refusing new games: every room is in use.")
            raise RefusedError("limit", f"This server is full: it holds {MOST_ROOMS:,} games.")
        spare.sort()
        self._store.drop(name for kind, _, name in spare[:DROPPED_AT_ONCE] if kind == spare[0][0])

    def _count(self, address: str) -> None:
        now = self._clock()
        while self._recent and self._recent[0][0] < now - MINUTE_SECONDS:
            self._recent.popleft()
        if sum(maker == address for _, maker in self._recent) >= self._per_minute:
            self._throttle.warn("Refusing new games from an address past --rooms-per-minute.")
            reason = f"One address can start {self._per_minute} games a minute. Try again soon."
            raise RefusedError("limit", reason)
        self._recent.append((now, address))
