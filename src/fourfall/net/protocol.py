"""What both ends agree on: the version, the limits, and the values that messages share."""

import re
import secrets
from collections.abc import Iterable
from functools import reduce
from typing import Annotated, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta

from fourfall.connect4 import Position, Rules
from fourfall.connect4.game.rules import playable
from fourfall.storage.settings import MATCH_LENGTHS

VERSION = 1
SEATS = (0, 1)  # red and yellow
CONNECT4, TETRIS = GAMES = ("connect4", "tetris")
UNDO, REMATCH = "undo", "rematch"

LARGEST_MESSAGE, MESSAGES_PER_SECOND = 64 * 1024, 200
MOST_ROOMS, MOST_WATCHERS, ROOMS_PER_MINUTE, IDLE_DAYS = 5_000, 20, 30, 7
LONGEST_CAUSE = 120

Value = TypeVar("Value")
SeatNumber = Annotated[int, Meta(ge=min(SEATS), le=max(SEATS))]
Count = Annotated[int, Meta(ge=0, le=1 << 32)]
FirstTo = Annotated[int, Meta(ge=1, le=max(MATCH_LENGTHS))]
OfferKind = Literal["undo", "rematch"]

_TOKEN_BYTES = 16
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,43}")


class Offer(NamedTuple):
    """An undo or a rematch, which `seat` has asked for."""

    kind: OfferKind
    seat: SeatNumber


class MatchTerms(NamedTuple):
    """Of a Tetris match."""

    first_to: int
    seed: int


class Relay(msgspec.Struct, tag="relay"):
    """The server passes `data` on byte for byte, so what it may receive it may also send."""

    data: msgspec.Raw

    def __post_init__(self) -> None:
        if memoryview(self.data)[0] != ord("{"):
            raise ValueError("its data must be an object")


def new_token() -> str:
    """The name of a room, or the secret of a seat."""
    return secrets.token_urlsafe(_TOKEN_BYTES)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def playable_rules(columns: int, rows: int, connect: int) -> Rules:
    return playable(Rules(columns=columns, rows=rows, connect=connect))


def position_after(moves: Iterable[int], rules: Rules) -> Position:
    return reduce(Position.play, moves, Position(rules))


def decode(decoder: msgspec.json.Decoder[Value], data: str | bytes | msgspec.Raw) -> Value:
    """Nonsense is a `ValueError`, whose words are short and safe to show."""
    try:
        return decoder.decode(data)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as error:
        raise ValueError(str(error).encode("unicode_escape")[:LONGEST_CAUSE].decode()) from None
