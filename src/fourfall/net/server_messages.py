"""What a server tells a client, and the client's checked view of a room."""

from typing import NamedTuple

from msgspec import Struct, field
from msgspec.json import Decoder

from fourfall._support.checks import printable
from fourfall.connect4 import Position
from fourfall.net import protocol
from fourfall.net.protocol import Count, FirstTo, MatchTerms, Offer, OfferKind, Relay, SeatNumber
from fourfall.storage.settings import plain_name

LONGEST_REASON = 300


class Refusal(Struct, tag="refused"):
    code: str
    reason: str
    is_final: bool = field(name="final")


class RefusedError(Exception):
    """The client is told the reason. After a final refusal, its connection is closed."""

    def __init__(self, code: str, reason: str, *, is_final: bool = False) -> None:
        super().__init__(reason)
        self.refusal = Refusal(code, reason, is_final)


class Pong(Struct, tag="pong"): ...


class Occupant(Struct):
    name: str
    is_here: bool = field(name="here")
    has_left: bool = field(name="left")

    def __post_init__(self) -> None:
        self.name = plain_name(self.name)


class OfferMessage(Struct):
    kind: OfferKind
    seat: SeatNumber = field(name="from")


class ResultMessage(Struct):
    winner: SeatNumber | None
    resigned: bool
    line: list[tuple[Count, Count]]


class RoomMessage(Struct, kw_only=True):
    """The part of a state that both games have."""

    players: tuple[Occupant | None, Occupant | None] = (None, None)
    watchers: Count = 0
    you: SeatNumber | None = None
    can_undo: bool = False
    can_free: bool = False
    can_sit: bool = False


class TetrisMessage(RoomMessage, kw_only=True, tag="state"):
    game: str = protocol.TETRIS
    first_to: FirstTo
    seed: Count


class Connect4Message(RoomMessage, kw_only=True, tag="state"):
    """All that a page needs to draw the game without knowing the rules."""

    game: str = protocol.CONNECT4
    columns: Count
    rows: Count
    connect: Count
    number: Count
    starter: SeatNumber
    moves: tuple[Count, ...]
    discs: list[list[SeatNumber]]
    turn: SeatNumber | None
    legal: tuple[Count, ...]
    result: ResultMessage | None
    wins: tuple[Count, Count]
    offer: OfferMessage | None


ServerMessage = RoomMessage | Relay | Refusal | Pong


class Connect4State(NamedTuple):
    """A Connect Four game. `number` counts the room's games, and `resigned` is a seat."""

    number: int
    position: Position
    starter: int
    resigned: int | None
    wins: list[int]
    offer: Offer | None
    can_undo: bool


class RoomState(NamedTuple):
    """A watcher has no `seat`."""

    seat: int | None
    occupants: list[Occupant | None]
    watchers: int
    game: Connect4State | MatchTerms
    can_free: bool
    can_sit: bool

    @property
    def setup(self) -> object:
        """What stays the same for as long as the room lasts."""
        return self.game.position.rules if isinstance(self.game, Connect4State) else self.game


class _Envelope(Struct):
    type: str
    game: str = ""


_ENVELOPE, _REFUSAL, _RELAY = Decoder(_Envelope), Decoder(Refusal), Decoder(Relay)
_CONNECT4, _TETRIS = Decoder(Connect4Message), Decoder(TetrisMessage)


def read(text: str) -> RoomState | Refusal | Relay | None:
    """None for a kind of message that needs no attention. Nonsense is a `ValueError`."""
    match protocol.decode(_ENVELOPE, text):
        case _Envelope("refused"):
            refusal = protocol.decode(_REFUSAL, text)
            refusal.reason = printable(refusal.reason[:LONGEST_REASON])
            return refusal
        case _Envelope("relay"):
            return protocol.decode(_RELAY, text)
        case _Envelope("state", protocol.CONNECT4):
            game = protocol.decode(_CONNECT4, text)
            return _state(game, _board(game))
        case _Envelope("state"):
            match = protocol.decode(_TETRIS, text)
            return _state(match, MatchTerms(match.first_to, match.seed))
    return None


def _state(room: RoomMessage, game: Connect4State | MatchTerms) -> RoomState:
    return RoomState(room.you, list(room.players), room.watchers, game, room.can_free, room.can_sit)


def _board(game: Connect4Message) -> Connect4State:
    rules = protocol.playable_rules(game.columns, game.rows, game.connect)
    result, offer = game.result, game.offer
    return Connect4State(
        game.number,
        protocol.position_after(game.moves, rules),
        game.starter,
        1 - result.winner if result and result.resigned and result.winner is not None else None,
        list(game.wins),
        Offer(offer.kind, offer.seat) if offer else None,
        game.can_undo,
    )
