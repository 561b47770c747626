"""What a server tells a client, checked before anything is done with it."""

from collections.abc import Callable
from typing import NamedTuple

from fourfall._checks import whole_number
from fourfall.connect4 import Position
from fourfall.net import protocol
from fourfall.net.protocol import (
    SEATS,
    Message,
    Offer,
    Terms,
    Value,
    as_list,
    as_object,
    as_seat,
    optional,
)
from fourfall.storage.settings import plain_name

LONGEST_REASON = 300


class Occupant(NamedTuple):
    name: str
    is_here: bool
    has_left: bool


class Board(NamedTuple):
    """A Connect Four game. `number` counts the room's games, and `resigned` is a seat."""

    number: int
    position: Position
    starter: int
    resigned: int | None
    wins: list[int]
    offer: Offer | None
    can_undo: bool


class State(NamedTuple):
    """A watcher has no `seat`."""

    seat: int | None
    occupants: list[Occupant | None]
    watchers: int
    game: Board | Terms


class Refusal(NamedTuple):
    reason: str
    is_final: bool


class Relayed(NamedTuple):
    data: Message


def read(text: str) -> State | Refusal | Relayed | None:
    """None for a kind of message that needs no attention. Nonsense is a `ValueError`."""
    message = protocol.decoded(text)
    try:
        if message["type"] == "refused":
            reason = "".join(filter(str.isprintable, str(message["reason"])[:LONGEST_REASON]))
            return Refusal(reason, bool(message["final"]))
        if message["type"] == "relay":
            return Relayed(as_object(message["data"]))
        return _state(message) if message["type"] == "state" else None
    except KeyError as error:
        raise ValueError(f"{error} is missing") from None


def _board(message: Message) -> Board:
    position, result = Position(protocol.rules_in(message)), optional(message["result"], as_object)
    for column in as_list(message["moves"]):
        position = position.play(whole_number("a move", column, 0))
    offer = optional(message["offer"], as_object)
    return Board(
        whole_number("number", message["number"], 0),
        position,
        as_seat(message["starter"]),
        1 - as_seat(result["winner"]) if result and result["resigned"] else None,
        _pair(message["wins"], lambda wins: whole_number("wins", wins, 0)),
        Offer(str(offer["kind"]), as_seat(offer["from"])) if offer else None,
        bool(message["can_undo"]),
    )


def _state(message: Message) -> State:
    occupants = _pair(message["players"], lambda each: optional(each, _occupant))
    is_connect4 = message["game"] == protocol.CONNECT4
    game = _board(message) if is_connect4 else protocol.terms_in(message)
    watchers = whole_number("watchers", message["watchers"], 0)
    return State(optional(message["you"], as_seat), occupants, watchers, game)


def _occupant(value: object) -> Occupant:
    player = as_object(value)
    return Occupant(plain_name(str(player["name"])), bool(player["here"]), bool(player["left"]))


def _pair(value: object, parse: Callable[[object], Value]) -> list[Value]:
    return [parse(each) for each, _ in zip(as_list(value), SEATS, strict=True)]
