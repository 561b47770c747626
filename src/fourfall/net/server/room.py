"""One room: who is in it, and what each of them may do."""

import asyncio
import hashlib
from dataclasses import replace
from typing import Protocol

from fourfall.net.client_messages import (
    Answer,
    FreeSeat,
    Hello,
    Leave,
    MakeMove,
    MakeOffer,
    Play,
    Rename,
    TakeSeat,
)
from fourfall.net.protocol import MOST_WATCHERS, SEATS, MatchTerms, Relay
from fourfall.net.server.series import Series, require
from fourfall.net.server.store import RoomStore, StoredRoom, StoredSeat
from fourfall.net.server_messages import (
    Occupant,
    Refusal,
    RefusedError,
    ServerMessage,
    TetrisMessage,
)
from fourfall.storage.settings import plain_name

RoomRequest = Rename | Relay | FreeSeat | TakeSeat | Leave | Play
CANNOT_STORE = "The server cannot store that just now, so nothing has changed. Try again soon."


class Client(Protocol):
    def tell(self, message: ServerMessage) -> None: ...

    def refuse(self, refusal: Refusal) -> None: ...

    def dismiss(self) -> None: ...


class Room:
    """Requests take turns, because each may wait for the disk."""

    def __init__(self, name: str, stored: StoredRoom, store: RoomStore) -> None:
        self.name, self._stored, self._store = name, stored, store
        self.visitors = 0  # It counts those who are still coming in, too.
        self._seats: dict[Client, int | None] = {}  # A watcher has none.
        self._people: dict[Client, StoredSeat] = {}
        self._turn = asyncio.Lock()

    @property
    def game(self) -> Series | MatchTerms:
        return self._stored.game

    async def admit(self, client: Client, hello: Hello) -> None:
        if self._stored.kind not in hello.games:
            reason = "This link is to another game. Paste it into Join a friend, in fourfall."
            raise RefusedError("wrong_game", reason)
        person = StoredSeat(
            hashlib.sha256(hello.secret.encode()).hexdigest(), plain_name(hello.name)
        )
        async with self._turn:
            if (seat := self._own_seat(person)) is not None:
                self._come_back(seat, person)
            elif hello.create and not any(self._stored.seats):
                seat = hello.create.seat
                await self._keep(self._stored.seating(seat, _named(person, seat)))
            elif (seat := self._open_seat()) is not None:
                await self._seat_guest(seat, person)
            else:
                self._check_room_to_watch()
            self._seats[client], self._people[client] = seat, person
            self._announce()

    async def part(self, client: Client) -> None:
        if client in self._seats:
            del self._seats[client], self._people[client]
            self._announce()
            async with self._turn:  # The room has been idle only since now.
                self._store.save_if_possible(self.name, self._stored)

    async def handle(self, client: Client, request: RoomRequest) -> None:
        async with self._turn:
            if client not in self._seats:  # It was replaced while it waited.
                return
            seat = self._seats[client]
            if isinstance(request, Leave):
                self._leave(client, seat)
            elif isinstance(request, TakeSeat):
                await self._sit(client)
            elif seat is None:
                raise RefusedError("not_now", "You are watching, so you cannot play.")
            elif isinstance(request, Relay):
                self._relay(request, seat)
            elif isinstance(request, Rename):
                renamed = self._people[client]._replace(name=plain_name(request.name))
                await self._keep(self._stored.seating(seat, _named(renamed, seat)))
                self._announce()
            elif isinstance(request, FreeSeat):
                await self._free(1 - seat)
            else:
                await self._play(request, seat)

    def _own_seat(self, person: StoredSeat) -> int | None:
        seats = enumerate(self._stored.seats)
        return next((n for n, seat in seats if seat and seat.digest == person.digest), None)

    def _open_seat(self) -> int | None:
        """A guest who has never moved may have been the maker, trying the link."""
        free = [number for number in SEATS if not self._stored.seats[number]]
        given_up = [number for number in self._stored.untried if not self._client_in(number)]
        return next(iter(free + given_up), None)

    def _come_back(self, number: int, person: StoredSeat) -> None:
        """It needs no disk, so that nobody is locked out of their own game."""
        before = self._stored.seats[number]
        name = person.name or (before.name if before else "")
        self._note(self._stored.seating(number, person._replace(name=name)))
        if earlier := self._client_in(number):
            del self._seats[earlier], self._people[earlier]
            earlier.refuse(Refusal("replaced", "You have opened this game somewhere else.", True))

    async def _seat_guest(self, number: int, person: StoredSeat) -> None:
        seated = _without_offer(self._stored).seating(number, _named(person, number))
        await self._keep(seated._replace(untried=seated.untried | {number}))

    async def _sit(self, client: Client) -> None:
        person, number = self._people[client], self._open_seat()
        if number is None or self._own_seat(person) is not None:
            raise RefusedError("not_now", "There is no seat to take.")
        await self._seat_guest(number, person)
        if client in self._seats:
            self._seats[client] = number
        self._announce()

    async def _free(self, number: int) -> None:
        require(self._can_be_freed(number), "Only an empty seat can be freed.")
        await self._keep(_without_offer(self._stored).seating(number, None))
        self._announce()

    def _can_be_freed(self, number: int) -> bool:
        return bool(self._stored.seats[number]) and not self._client_in(number)

    def _leave(self, client: Client, number: int | None) -> None:
        client.dismiss()
        if number is not None and (seat := self._stored.seats[number]):
            self._note(_without_offer(self._stored).seating(number, seat._replace(has_left=True)))

    def _check_room_to_watch(self) -> None:
        if not isinstance(self._stored.game, Series):
            raise RefusedError("full", "This match has its two players already.")
        if self._watchers >= MOST_WATCHERS:
            reason = f"This game has its two players, and {MOST_WATCHERS} people are watching."
            raise RefusedError("full", reason)

    def _relay(self, relay: Relay, seat: int) -> None:
        require(not isinstance(self._stored.game, Series), "Only a Tetris match relays messages.")
        if seat in self._stored.untried:
            self._note(self._stored._replace(untried=self._stored.untried - {seat}))
        if other := self._client_in(1 - seat):
            other.tell(relay)

    async def _play(self, request: Play, seat: int) -> None:
        game, seats, untried = self._stored
        if not isinstance(game, Series):
            raise RefusedError("not_now", "This is not a game of Connect Four.")
        if not (other := seats[1 - seat]):
            raise RefusedError("not_now", "Your friend has not come yet.")
        require(not (isinstance(request, MakeOffer) and other.has_left), "Your friend has left.")
        untried -= {seat} if isinstance(request, MakeMove) else set()
        await self._keep(StoredRoom(game.after(request, seat), seats, untried))
        self._announce()
        if isinstance(request, Answer) and not request.yes and (asker := self._client_in(1 - seat)):
            asker.refuse(Refusal("declined", "Your friend said no.", False))

    async def _keep(self, stored: StoredRoom) -> None:
        try:
            await self._store.save(self.name, stored)
        except OSError:
            raise RefusedError("trouble", CANNOT_STORE) from None
        self._stored = stored

    def _note(self, stored: StoredRoom) -> None:
        if stored != self._stored:
            self._store.save_if_possible(self.name, stored)
            self._stored = stored

    def _announce(self) -> None:
        game = self._stored.game
        is_connect4 = isinstance(game, Series)
        state = (
            game.message()
            if isinstance(game, Series)
            else TetrisMessage(first_to=game.first_to, seed=game.seed)
        )
        state.players, state.watchers = (self._occupant(0), self._occupant(1)), self._watchers
        for client, seat in self._seats.items():
            state.you, state.can_sit = seat, seat is None and self._open_seat() is not None
            state.can_free = is_connect4 and seat is not None and self._can_be_freed(1 - seat)
            state.can_undo = isinstance(game, Series) and seat is not None and game.can_undo(seat)
            client.tell(state)

    def _occupant(self, number: int) -> Occupant | None:
        seat = self._stored.seats[number]
        return Occupant(seat.name, bool(self._client_in(number)), seat.has_left) if seat else None

    @property
    def _watchers(self) -> int:
        return sum(seat is None for seat in self._seats.values())

    def _client_in(self, seat: int) -> Client | None:
        return next((client for client, taken in self._seats.items() if taken == seat), None)


def _named(person: StoredSeat, seat: int) -> StoredSeat:
    return person._replace(name=person.name or f"Player {seat + 1}")


def _without_offer(stored: StoredRoom) -> StoredRoom:
    """A question means nothing once one of its two people has gone."""
    game = stored.game
    return stored._replace(game=replace(game, offer=None)) if isinstance(game, Series) else stored
