"""A game as both ends of the protocol see it."""

from typing import NamedTuple

from fourfall._support.checks import quoted, whole_number
from fourfall.tetris.bot.situation import Situation
from fourfall.tetris.game.game import Game, engine_of
from fourfall.tetris.game.placement import Start
from fourfall.tetris.moves.routes import spawned
from fourfall.tetris.protocol import messages
from fourfall.tetris.protocol.messages import PENDING, WELL, Message, Move
from fourfall.tetris.rules.garbage import MOST_WAITING
from fourfall.tetris.rules.scoring import Chains, score_lock
from fourfall.tetris.rules.stack import Stack

LONGEST_COMBO = 1_000_000


class View(NamedTuple):
    """The `queue` starts with the falling piece."""

    stack: Stack
    queue: tuple[str, ...]
    held: str | None
    combo: int
    is_back_to_back: bool

    @classmethod
    def of(cls, game: Game) -> "View":
        queue = game.piece.kind, *game.queue
        stack = engine_of(game).snapshot.stack
        return cls(stack, queue, game.held, game.combo, game.back_to_back > 0)

    @classmethod
    def read(cls, start: Message) -> "View":
        hold = start.get("hold")
        return cls(
            messages.read_board(start.get("board")),
            tuple(messages.read_pieces(start.get("queue"))),
            None if hold is None else messages.read_pieces([hold])[0],
            _count(start, "combo", LONGEST_COMBO),
            bool(start.get("back_to_back")),
        )

    def written(self) -> Message:
        return {
            "board": messages.write_board(self.stack),
            "queue": self.queue,
            "hold": self.held,
            "combo": self.combo,
            "back_to_back": self.is_back_to_back,
        }

    def after(self, move: Move) -> "View":
        """A move with any piece but the falling one implies a hold."""
        piece, queue, held = move.piece, self.queue, self.held
        if queue[:1] == (piece.kind,):
            queue = queue[1:]
        elif queue and piece.kind == self._after_hold():
            queue, held = queue[1 if held else 2 :], queue[0]
        else:
            raise ValueError(f"{piece.kind} is neither the falling piece nor the one after a hold")
        is_inside = all(0 <= x < WELL.columns and 0 <= y < WELL.height for x, y in piece.cells)
        if not (is_inside and self.stack.fits(piece)):
            raise ValueError(f"{quoted(move.written()['location'])} does not fit on the board")
        stack, rows = self.stack.with_piece(piece)
        before = Chains(self.combo, self.is_back_to_back)
        _, chains = score_lock(rows, move.spin, stack.is_empty, 1, before)
        return View(stack, queue, held, chains.clears, chains.difficult > 0)

    def situation(self, pending: int) -> Situation | None:
        """None if there is no piece, or no room for it."""
        if not (self.queue and (falling := spawned(self.stack, self.queue[0], False))):
            return None
        # The protocol cannot ask for a hold that brings the same kind of piece.
        other = self._after_hold()
        swapped = spawned(self.stack, other, False) if other and other != self.queue[0] else None
        chains = self.combo, self.is_back_to_back
        start = Start(falling, swapped, False)
        return Situation(start, self.queue[1:], self.held, *chains, pending, is_versus=True)

    def _after_hold(self) -> str | None:
        return self.held or next(iter(self.queue[1:]), None)


def pending_in(message: Message) -> int:
    return _count(message, PENDING, MOST_WAITING)


def _count(message: Message, name: str, most: int) -> int:
    if not isinstance(count := message.get(name, 0), int):
        raise ValueError(f"{name} must be a whole number, not {quoted(count)}")
    return whole_number(name, count, 0, most)
