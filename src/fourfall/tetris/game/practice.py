"""A position taken out of its game, to be set up again in Practice."""

from typing import NamedTuple, Self

from fourfall.tetris.formats import fumen
from fourfall.tetris.game.engine import GameEngine
from fourfall.tetris.game.game import Game
from fourfall.tetris.rules.events import Ending
from fourfall.tetris.rules.modes import Mode
from fourfall.tetris.rules.pieces import KINDS, Cell
from fourfall.tetris.rules.setup import COLUMNS, ROWS
from fourfall.tetris.rules.snapshot import Snapshot
from fourfall.tetris.rules.stack import EMPTY

PIECES_KEPT = 3 * len(KINDS)


class PracticePosition(NamedTuple):
    """The `stack` runs from the floor up, and the `queue` starts with the falling piece."""

    rows: int
    columns: int
    stack: tuple[str, ...] = ()
    queue: str = ""
    held: str | None = None

    @classmethod
    def of(cls, game: Game) -> Self:
        engine = game.engine
        layout = cls.between_pieces(engine, engine.snapshot)
        has_piece = game.ending in (None, Ending.BLOCK_OUT)
        return layout._replace(queue=game.piece.kind + layout.queue) if has_piece else layout

    @classmethod
    def between_pieces(cls, engine: GameEngine, snapshot: Snapshot) -> Self:
        """The queue runs to the end of a bag, so that the fresh bags after it are fair."""
        setup, dealt = engine.setup, snapshot.dealt
        by_hand = max(len(setup.queue) - dealt, 0)
        count = max(PIECES_KEPT, by_hand)
        count += (len(setup.queue) - dealt - count) % len(KINDS)
        queue = "".join(engine.bag.deal(dealt, count))
        return cls(setup.rows, setup.columns, snapshot.stack.rows, queue, snapshot.held)

    @classmethod
    def from_fumen(cls, text: str) -> Self:
        stack, queue, held, *_ = next(fumen.read_pages(text))
        return cls(ROWS, COLUMNS, tuple(reversed(stack)), queue, held)

    def at(self, cell: Cell) -> str:
        x, y = cell
        return self.stack[y][x] if y < len(self.stack) else EMPTY

    def painted(self, cell: Cell, mark: str) -> Self:
        x, y = cell
        rows = [*self.stack, *[EMPTY * self.columns] * (y + 1 - len(self.stack))]
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
        while rows and not rows[-1].strip(EMPTY):
            rows.pop()
        return self._replace(stack=tuple(rows))

    def start(self, seed: int | None = None) -> Game:
        return Game(
            mode=Mode.PRACTICE,
            rows=self.rows,
            columns=self.columns,
            seed=seed,
            stack=self.stack[::-1],
            queue=self.queue,
            held=self.held,
        )
