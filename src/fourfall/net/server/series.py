"""The Connect Four games of one room. A series never changes: a request gives a new one."""

from dataclasses import dataclass, replace
from typing import Self

from fourfall.connect4 import Player, Position
from fourfall.net.client_messages import Answer, MakeMove, MakeOffer, Play, Withdraw
from fourfall.net.protocol import REMATCH, SEATS, Offer, OfferKind, position_after
from fourfall.net.server_messages import Connect4Message, OfferMessage, RefusedError, ResultMessage


@dataclass(frozen=True)
class Series:
    """`number` counts the games before this one, and `earlier_wins` is their score by seat."""

    position: Position
    starter: int
    number: int = 0
    earlier_wins: tuple[int, int] = (0, 0)
    resigned: int | None = None
    offer: Offer | None = None

    @property
    def moves(self) -> tuple[int, ...]:
        return self.position.moves or ()

    @property
    def has_begun(self) -> bool:
        return bool(self.moves or self.number or self.is_over)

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
    def wins(self) -> tuple[int, int]:
        red, yellow = (self.earlier_wins[seat] + (seat == self.winner) for seat in SEATS)
        return red, yellow

    def can_undo(self, seat: int) -> bool:
        """Whether that seat has a move to take back."""
        return not self.is_over and len(self.moves) > (seat != self.starter)

    def after(self, request: Play, seat: int) -> Self:
        if isinstance(request, MakeOffer):
            return self._asked(request.kind, seat)
        if isinstance(request, Withdraw):
            require(self.offer and self.offer.seat == seat, "You have no question to take back.")
            return replace(self, offer=None)
        if isinstance(request, Answer):
            require(self.offer and self.offer.seat != seat, "There is nothing to answer.")
            return self._granted() if request.yes else replace(self, offer=None)
        require(not self.is_over, "The game is over.")
        if isinstance(request, MakeMove):
            return self._moved(request, seat)
        return replace(self, resigned=seat, offer=None)

    def message(self) -> Connect4Message:
        position, rules = self.position, self.position.rules
        discs: list[list[int]] = [[] for _ in range(rules.columns)]
        for ply, column in enumerate(self.moves):
            discs[column].append((self.starter + ply) % len(SEATS))
        line = sorted(position.outcome.cells) if position.outcome else []
        result = ResultMessage(self.winner, self.resigned is not None, line)
        return Connect4Message(
            columns=rules.columns,
            rows=rules.rows,
            connect=rules.connect,
            number=self.number,
            starter=self.starter,
            moves=self.moves,
            discs=discs,
            turn=None if self.is_over else self._seat_of(position.turn),
            legal=() if self.is_over else tuple(position.legal_moves),
            result=result if self.is_over else None,
            wins=self.wins,
            offer=OfferMessage(*self.offer) if self.offer else None,
        )

    def _seat_of(self, player: Player) -> int:
        return self.starter if player is Player.FIRST else 1 - self.starter

    def _moved(self, move: MakeMove, seat: int) -> Self:
        require(seat == self._seat_of(self.position.turn), "It is not your turn.")
        require(move.ply == self.position.ply, "The board has changed since that move was made.")
        require(move.column in self.position.legal_moves, "That column has no room.")
        return replace(self, position=self.position.play(move.column), offer=None)

    def _asked(self, kind: OfferKind, seat: int) -> Self:
        if kind == REMATCH:
            require(self.is_over, "This game is not over yet.")
            if self.offer == Offer(kind, 1 - seat):  # Both asked at once.
                return self._granted()
        else:
            require(self.can_undo(seat), "You have no move to take back.")
        require(not self.offer, "A question is still waiting for its answer.")
        return replace(self, offer=Offer(kind, seat))

    def _granted(self) -> Self:
        rules = self.position.rules
        if not self.offer or self.offer.kind == REMATCH:
            return type(self)(Position(rules), 1 - self.starter, self.number + 1, self.wins)
        was_answered = self.offer.seat == self._seat_of(self.position.turn)
        kept = self.moves[: -2 if was_answered else -1]
        return replace(self, position=position_after(kept, rules), offer=None)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise RefusedError("not_now", reason)
