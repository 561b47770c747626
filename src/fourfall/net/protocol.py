"""What both ends agree on: the version, the limits, and the shapes of values in a message."""

import json
import re
import secrets
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from fourfall._checks import quoted, whole_number
from fourfall.connect4 import Rules
from fourfall.connect4.game.playable import playable
from fourfall.storage.settings import MATCH_LENGTHS

Value = TypeVar("Value")
Message = Mapping[str, object]

VERSION = 1
SEATS = (0, 1)  # red and yellow
CONNECT4, TETRIS = GAMES = ("connect4", "tetris")

LARGEST_MESSAGE, MESSAGES_PER_SECOND = 64 * 1024, 200
MOST_ROOMS, MOST_WATCHERS, ROOMS_PER_MINUTE, IDLE_DAYS = 5_000, 20, 30, 7

_TOKEN_BYTES = 16
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,43}")


class Offer(NamedTuple):
    """An undo or a rematch, which `seat` has asked for."""

    kind: str
    seat: int


class Terms(NamedTuple):
    """Of a Tetris match."""

    first_to: int
    seed: int


def new_token() -> str:
    """The name of a room, or the secret of a seat."""
    return secrets.token_urlsafe(_TOKEN_BYTES)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def encoded(message: Message) -> str:
    return json.dumps(message, separators=(",", ":"))


def decoded(text: str) -> Message:
    try:
        return as_object(json.loads(text))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def as_object(value: object) -> Message:
    if not isinstance(value, dict):
        raise ValueError(f"expected an object, not {quoted(value)}")
    return value


def as_list(value: object) -> list[object]:
    if not isinstance(value, list):
        raise ValueError(f"expected a list, not {quoted(value)}")
    return value


def as_seat(value: object) -> int:
    return whole_number("a seat", value, min(SEATS), max(SEATS))


def optional(value: object, parse: Callable[[object], Value]) -> Value | None:
    return None if value is None else parse(value)


def rules_in(message: Message) -> Rules:
    sizes = {name: whole_number(name, message[name], 1) for name in ("columns", "rows", "connect")}
    return playable(Rules(**sizes))


def terms_in(message: Message) -> Terms:
    first_to = whole_number("first_to", message["first_to"], 1, max(MATCH_LENGTHS))
    return Terms(first_to, whole_number("seed", message["seed"], 0, 1 << 32))
