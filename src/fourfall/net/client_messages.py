"""What a client asks of a server, checked before anything is done with it."""

from msgspec import Struct
from msgspec.json import Decoder

from fourfall.connect4 import Rules
from fourfall.net import protocol
from fourfall.net.protocol import (
    LARGEST_MESSAGE,
    VERSION,
    Count,
    FirstTo,
    OfferKind,
    Relay,
    SeatNumber,
)
from fourfall.net.server_messages import RefusedError
from fourfall.storage.settings import LONGEST_NAME


class NewConnect4(Struct, tag_field="game", tag=protocol.CONNECT4):
    seat: SeatNumber
    starter: SeatNumber
    columns: Count
    rows: Count
    connect: Count

    def __post_init__(self) -> None:
        self.rules()

    def rules(self) -> Rules:
        return protocol.playable_rules(self.columns, self.rows, self.connect)


class NewTetris(Struct, tag_field="game", tag=protocol.TETRIS):
    seat: SeatNumber
    first_to: FirstTo
    seed: Count


class Hello(Struct, tag="hello"):
    version: Count
    secret: str
    name: str
    games: list[str]
    create: NewConnect4 | NewTetris | None = None

    def __post_init__(self) -> None:
        if not protocol.is_token(self.secret):
            raise ValueError("a secret is 22 to 43 letters, digits, hyphens or underscores")


class Rename(Struct, tag="name"):
    name: str


class MakeMove(Struct, tag="move"):
    """`ply` is the number of discs that the player saw, so a repeated message moves only once."""

    column: Count
    ply: Count


class MakeOffer(Struct, tag="offer"):
    kind: OfferKind


class Answer(Struct, tag="answer"):
    yes: bool


class Withdraw(Struct, tag="withdraw"): ...


class Resign(Struct, tag="resign"): ...


class FreeSeat(Struct, tag="free"): ...


class TakeSeat(Struct, tag="sit"): ...


class Ping(Struct, tag="ping"): ...


class Leave(Struct, tag="leave"): ...


class _RequestType(Struct):
    """Another version's hello may have any other fields."""

    type: str
    version: Count = VERSION


Play = MakeMove | MakeOffer | Answer | Withdraw | Resign
Request = Hello | Rename | Relay | FreeSeat | TakeSeat | Ping | Leave | Play
_ENVELOPE = Decoder(_RequestType)
_REQUEST: Decoder[Request] = Decoder(Request)


def read(text: str) -> Request:
    """Anything but a sound request is a `RefusedError`."""
    if len(data := text.encode(errors="replace")) > LARGEST_MESSAGE:
        reason = f"A message can be at most {LARGEST_MESSAGE // 1024} KB."
        raise RefusedError("limit", reason, is_final=True)
    try:
        _check_version(protocol.decode(_ENVELOPE, data))
        request = protocol.decode(_REQUEST, data)
    except ValueError as error:
        raise RefusedError("malformed", f"That message makes no sense: {error}.") from None
    if isinstance(request, Hello | Rename) and len(request.name) > LONGEST_NAME:
        raise RefusedError("limit", f"A name can have at most {LONGEST_NAME} characters.")
    return request


def _check_version(envelope: _RequestType) -> None:
    if envelope.type == "hello" and envelope.version != VERSION:
        older = "yours" if envelope.version < VERSION else "the one that holds the game"
        reason = f"The two copies of fourfall are different versions. Update {older}."
        raise RefusedError("version", reason, is_final=True)
