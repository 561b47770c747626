"""One room: who is in it, and what each of them may do."""

import hashlib
from typing import Protocol

from fourfall.net.protocol import MOST_WATCHERS, SEATS, Message
from fourfall.net.server.requests import (
    Answer,
    Hello,
    Leave,
    Ping,
    Play,
    RefusedError,
    Relay,
    Rename,
    Request,
)
from fourfall.net.server.store import Record, Seat, Store
from fourfall.net.server.table import Table


class Guest(Protocol):
    def tell(self, message: Message) -> None: ...

    def refuse(self, refusal: RefusedError) -> None: ...

    def dismiss(self) -> None: ...


class Room:
    def __init__(self, name: str, record: Record, store: Store) -> None:
        self.name, self._record, self._store = name, record, store
        self.guests: dict[Guest, int | None] = {}  # Each has a seat, or watches.

    def admit(self, guest: Guest, hello: Hello) -> None:
        if self._record.kind not in hello.games:
            reason = "This link is to another game. Paste it into Join a friend, in fourfall."
            raise RefusedError("wrong_game", reason)
        digest = hashlib.sha256(hello.secret.encode()).hexdigest()
        if (seat := self._seat_for(digest, hello)) is None:
            self._check_room_to_watch()
        else:
            before = self._record.seats[seat]
            name = hello.name or (before.name if before else _default_name(seat))
            self._keep(self._record.seating(seat, Seat(digest, name)))
            if earlier := self._guest_in(seat):
                del self.guests[earlier]
                reason = "You have opened this game somewhere else."
                earlier.refuse(RefusedError("replaced", reason, is_final=True))
        self.guests[guest] = seat
        self._announce()

    def part(self, guest: Guest) -> None:
        if guest in self.guests:
            del self.guests[guest]
            self._announce()

    def handle(self, guest: Guest, request: Request) -> None:
        seat = self.guests.get(guest)
        if isinstance(request, Ping):
            guest.tell({"type": "pong"})
        elif isinstance(request, Leave):
            guest.dismiss()
            self._change_seat(seat, has_left=True)
        elif isinstance(request, Hello):
            raise RefusedError("not_now", "You are in the room already.")
        elif seat is None:
            raise RefusedError("not_now", "You are watching, so you cannot play.")
        elif isinstance(request, Relay):
            self._relay(request, seat)
        elif isinstance(request, Rename):
            self._change_seat(seat, name=request.name or _default_name(seat))
            self._announce()
        else:
            self._play(request, seat)

    def _seat_for(self, digest: str, hello: Hello) -> int | None:
        """Its own, or else a free one. Whoever makes a room chooses theirs."""
        seats = self._record.seats
        own = [number for number, seat in enumerate(seats) if seat and seat.digest == digest]
        chosen = [hello.create.seat] if hello.create and not any(seats) else []
        free = [number for number in SEATS if not seats[number]]
        return next(iter(own + chosen + free), None)

    def _check_room_to_watch(self) -> None:
        if not isinstance(self._record.game, Table):
            raise RefusedError("full", "This match has its two players already.")
        if self._watchers >= MOST_WATCHERS:
            reason = f"This game has its two players, and {MOST_WATCHERS} people are watching."
            raise RefusedError("full", reason)

    def _change_seat(self, number: int | None, name: str = "", has_left: bool = False) -> None:
        if number is not None and (seat := self._record.seats[number]):
            changed = Seat(seat.digest, name or seat.name, has_left)
            self._keep(self._record.seating(number, changed))

    def _relay(self, relay: Relay, seat: int) -> None:
        if isinstance(self._record.game, Table):
            raise RefusedError("not_now", "Only a Tetris match relays messages.")
        if other := self._guest_in(1 - seat):
            other.tell({"type": "relay", "data": relay.data})

    def _play(self, request: Play, seat: int) -> None:
        if not isinstance(table := self._record.game, Table):
            raise RefusedError("not_now", "This is not a game of Connect Four.")
        if not all(self._record.seats):
            raise RefusedError("not_now", "Your friend has not come yet.")
        self._keep(self._record._replace(game=table.after(request, seat)))
        self._announce()
        if isinstance(request, Answer) and not request.yes and (asker := self._guest_in(1 - seat)):
            asker.refuse(RefusedError("declined", "Your friend said no."))

    def _keep(self, record: Record) -> None:
        self._store.save(self.name, record)
        self._record = record

    def _announce(self) -> None:
        game = self._record.game
        state = {
            "type": "state",
            "game": self._record.kind,
            "players": [
                seat and {"name": seat.name, "here": self._is_here(number), "left": seat.has_left}
                for number, seat in enumerate(self._record.seats)
            ],
            "watchers": self._watchers,
            **(game.description() if isinstance(game, Table) else game._asdict()),
        }
        for guest, seat in self.guests.items():
            can_undo = seat is not None and isinstance(game, Table) and game.can_undo(seat)
            guest.tell(state | {"you": seat, "can_undo": can_undo})

    @property
    def _watchers(self) -> int:
        return sum(seat is None for seat in self.guests.values())

    def _is_here(self, seat: int) -> bool:
        return seat in self.guests.values()

    def _guest_in(self, seat: int) -> Guest | None:
        return next((guest for guest, taken in self.guests.items() if taken == seat), None)


def _default_name(seat: int) -> str:
    return f"Player {seat + 1}"
