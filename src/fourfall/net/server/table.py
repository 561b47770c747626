"""The Connect Four games of one room. A table never changes: a request gives a new one."""

from dataclasses import asdict, dataclass, replace
from functools import reduce
from typing import Self

from fourfall.connect4 import Player, Position
from fourfall.net import protocol
from fourfall.net.protocol import SEATS, Message, Offer
from fourfall.net.server.requests import REMATCH, Answer, Ask, Move, Play, RefusedError


@dataclass(frozen=True)
class Table:
    """`number` counts the games before this one, and `earlier_wins` is their score by seat."""

    position: Position
    starter: int
    number: int = 0
    earlier_wins: tuple[int, ...] = (0, 0)
    resigned: int | None = None
    offer: Offer | None = None

    @property
    def moves(self) -> tuple[int, ...]:
        return self.position.moves or ()

    @property
    def is_over(self) -> bool:
        return self.resigned is not None or self.position.outcome is not None

    @property
    def winner(self) -> int | None:
        if self.resigned is not None:
            return 1 - self.resigned
        outcome = self.position.outcome
        return self._seat_of(outcome.winner) if outcome and outcome.winner else None

    @property
    def wins(self) -> tuple[int, ...]:
        return tuple(self.earlier_wins[seat] + (seat == self.winner) for seat in SEATS)

    def can_undo(self, seat: int) -> bool:
        """Whether that seat has a move to take back."""
        return not self.is_over and len(self.moves) > (seat != self.starter)

    def after(self, request: Play, seat: int) -> Self:
        if isinstance(request, Ask):
            return self._asked(request.kind, seat)
        if isinstance(request, Answer):
            _require(self.offer and self.offer.seat != seat, "There is nothing to answer.")
            return self._granted() if request.yes else replace(self, offer=None)
        _require(not self.is_over, "The game is over.")
        if isinstance(request, Move):
            return self._moved(request, seat)
        return replace(self, resigned=seat, offer=None)

    def description(self) -> Message:
        """All that a page needs to draw it without knowing the rules."""
        position, rules = self.position, self.position.rules
        discs: list[list[int]] = [[] for _ in range(rules.columns)]
        for ply, column in enumerate(self.moves):
            discs[column].append((self.starter + ply) % len(SEATS))
        result = {
            "winner": self.winner,
            "resigned": self.resigned is not None,
            "line": sorted(position.outcome.cells) if position.outcome else [],
        }
        return self._basics() | {
            "discs": discs,
            "turn": None if self.is_over else self._seat_of(position.turn),
            "legal": () if self.is_over else position.legal_moves,
            "result": result if self.is_over else None,
            "wins": self.wins,
            "offer": self.offer and {"kind": self.offer.kind, "from": self.offer.seat},
        }

    def to_stored(self) -> Message:
        more = {"earlier_wins": self.earlier_wins, "resigned": self.resigned, "offer": self.offer}
        return self._basics() | more

    @classmethod
    def from_stored(cls, stored: dict[str, object]) -> Self:
        match stored:
            case {
                "moves": list(moves),
                "starter": int(starter),
                "number": int(number),
                "earlier_wins": [int(), int()] as wins,
                "resigned": (int() | None) as resigned,
                "offer": (list() | None) as offer,
            }:
                position = reduce(Position.play, moves, Position(protocol.rules_in(stored)))
                asked = Offer(*offer) if offer else None
                return cls(position, starter, number, tuple(wins), resigned, asked)
        raise ValueError("it is not a Connect Four game")

    def _basics(self) -> dict[str, object]:
        sizes = asdict(self.position.rules)
        return {**sizes, "number": self.number, "starter": self.starter, "moves": self.moves}

    def _seat_of(self, player: Player) -> int:
        return self.starter if player is Player.FIRST else 1 - self.starter

    def _moved(self, move: Move, seat: int) -> Self:
        _require(seat == self._seat_of(self.position.turn), "It is not your turn.")
        _require(move.ply == self.position.ply, "The board has changed since that move was made.")
        _require(move.column in self.position.legal_moves, "That column has no room.")
        return replace(self, position=self.position.play(move.column), offer=None)

    def _asked(self, kind: str, seat: int) -> Self:
        if kind == REMATCH:
            _require(self.is_over, "This game is not over yet.")
            if self.offer == Offer(REMATCH, 1 - seat):  # Both asked at once.
                return self._granted()
        else:
            _require(self.can_undo(seat), "You have no move to take back.")
        _require(not self.offer, "A question is still waiting for its answer.")
        return replace(self, offer=Offer(kind, seat))

    def _granted(self) -> Self:
        empty = Position(self.position.rules)
        if not self.offer or self.offer.kind == REMATCH:
            return type(self)(empty, 1 - self.starter, self.number + 1, self.wins)
        was_answered = self.offer.seat == self._seat_of(self.position.turn)
        kept = self.moves[: -2 if was_answered else -1]
        return replace(self, position=reduce(Position.play, kept, empty), offer=None)


def _require(condition: object, reason: str) -> None:
    if not condition:
        raise RefusedError("not_now", reason)
