"""What a client asks of a server, checked before anything is done with it."""

from typing import NamedTuple

from fourfall._checks import quoted, whole_number
from fourfall.connect4 import Rules
from fourfall.net import protocol
from fourfall.net.protocol import LARGEST_MESSAGE, VERSION, Message, Terms, as_object, as_seat
from fourfall.storage.settings import LONGEST_NAME, plain_name

UNDO, REMATCH = OFFERS = ("undo", "rematch")


class RefusedError(Exception):
    """The client is told the reason. After a final refusal, its connection is closed."""

    def __init__(self, code: str, reason: str, *, is_final: bool = False) -> None:
        super().__init__(reason)
        self.is_final = is_final
        self.message = {"type": "refused", "code": code, "reason": reason, "final": is_final}


class Opening(NamedTuple):
    """How a Connect Four room starts."""

    rules: Rules
    starter: int


class NewRoom(NamedTuple):
    seat: int
    game: Opening | Terms


class Hello(NamedTuple):
    secret: str
    name: str
    games: list[object]
    create: NewRoom | None


class Rename(NamedTuple):
    name: str


class Relay(NamedTuple):
    data: Message


class Move(NamedTuple):
    """`ply` is the number of discs that the player saw, so a repeated message moves only once."""

    column: int
    ply: int


class Ask(NamedTuple):
    kind: str


class Answer(NamedTuple):
    yes: bool


class Resign: ...


class Ping: ...


class Leave: ...


Play = Move | Ask | Answer | Resign
Request = Hello | Rename | Relay | Ping | Leave | Play
_BARE: dict[str, Request] = {"resign": Resign(), "ping": Ping(), "leave": Leave()}


def read(text: str) -> Request:
    """Anything but a sound request is a `RefusedError`."""
    if len(text.encode(errors="replace")) > LARGEST_MESSAGE:
        reason = f"A message can be at most {LARGEST_MESSAGE // 1024} KB."
        raise RefusedError("limit", reason, is_final=True)
    try:
        return _request(protocol.decoded(text))
    except (KeyError, ValueError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise RefusedError("malformed", f"That message makes no sense: {cause}.") from None


def _request(message: Message) -> Request:
    match message["type"]:
        case "hello":
            return _hello(message)
        case "name":
            return Rename(_name(message["name"]))
        case "relay":
            return Relay(as_object(message["data"]))
        case "move":
            return Move(*(whole_number(key, message[key], 0) for key in ("column", "ply")))
        case "offer":
            return Ask(_one_of(message["kind"], OFFERS))
        case "answer":
            return Answer(message["yes"] is True)
        case str(kind) if kind in _BARE:
            return _BARE[kind]
    raise ValueError(f"there is no type {quoted(message['type'])}")


def _hello(message: Message) -> Hello:
    if (version := whole_number("version", message["version"], 0)) != VERSION:
        older = "yours" if version < VERSION else "the one that holds the game"
        reason = f"The two copies of fourfall are different versions. Update {older}."
        raise RefusedError("version", reason, is_final=True)
    if not isinstance(secret := message["secret"], str) or not protocol.is_token(secret):
        raise ValueError("a secret is 22 to 43 letters, digits, hyphens or underscores")
    create = protocol.optional(message.get("create"), _new_room)
    return Hello(secret, _name(message["name"]), protocol.as_list(message["games"]), create)


def _new_room(value: object) -> NewRoom:
    terms = as_object(value)
    if _one_of(terms["game"], protocol.GAMES) == protocol.TETRIS:
        return NewRoom(as_seat(terms["seat"]), protocol.terms_in(terms))
    opening = Opening(protocol.rules_in(terms), as_seat(terms["starter"]))
    return NewRoom(as_seat(terms["seat"]), opening)


def _name(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"a name is text, not {quoted(value)}")
    if len(value) > LONGEST_NAME:
        raise RefusedError("limit", f"A name can have at most {LONGEST_NAME} characters.")
    return plain_name(value)


def _one_of(value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"expected {' or '.join(choices)}, not {quoted(value)}")
    return value
