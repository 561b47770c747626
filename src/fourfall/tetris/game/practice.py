"""What Practice sets up: a position out of a game, or the pages of a fumen."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from fourfall.tetris.formats import fumen
from fourfall.tetris.game.engine import GameEngine
from fourfall.tetris.game.game import Game
from fourfall.tetris.game.outline import Outline, Shape, outline_of_rows
from fourfall.tetris.rules.events import Ending
from fourfall.tetris.rules.modes import Mode
from fourfall.tetris.rules.pieces import KINDS, Cell, Piece
from fourfall.tetris.rules.setup import COLUMNS, ROWS
from fourfall.tetris.rules.snapshot import Snapshot
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, Stack, well_of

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


class Fumen:
    """A fumen's pages, as positions to play from and as outlines to build."""

    def __init__(self, text: str) -> None:
        self.pages = list(fumen.read_pages(text))

    @property
    def first_shown(self) -> int:
        """The first page with a block or a piece on it, if there is one."""
        return next((n for n, page in enumerate(self.pages) if page.stack or page.piece), 0)

    def position(self, number: int) -> PracticePosition:
        """Without a quiz, the queue is the pieces that the pages go on to place."""
        page = self.pages[number]
        queue = page.queue or "".join(piece.kind for piece in self._pieces_from(number))
        return PracticePosition(ROWS, COLUMNS, tuple(reversed(page.stack)), queue, page.held)

    def stack_after(self, number: int) -> list[str]:
        """From the top down, once the page's piece has locked."""
        stack, piece = self._stack(number), self.pages[number].piece
        return list((stack.with_piece(piece)[0] if piece else stack).rows[::-1])

    def coming(self, number: int) -> Outline:
        """The pieces from this page on, for one bag and until a row is cleared."""
        stack, pieces = self._stack(number), self._pieces_from(number)
        shapes = []
        for piece in pieces:
            shapes.append(Shape.of(piece))
            stack, cleared = stack.with_piece(piece)
            if cleared or len(shapes) == len(KINDS):
                break
        own = self.pages[number].piece  # It is shown even if it does not lock.
        return tuple(dict.fromkeys([Shape.of(own), *shapes] if own else shapes))

    def to_build(self, number: int) -> tuple[PracticePosition, Outline]:
        """A page's grey blocks, and the rest of it as an outline. An all-grey page is outline."""
        page = self.pages[number]
        grey = [_only(row, GARBAGE) for row in page.stack]
        outline = outline_of_rows([_only(row, "".join(KINDS)) for row in page.stack])
        outline += (Shape.of(page.piece),) if page.piece else ()
        if not outline:
            grey, outline = [], outline_of_rows(page.stack)
        while grey and not grey[0].strip(EMPTY):
            del grey[0]
        # The queue is that of the page from which this one was built, if there is such a page.
        base = next((n for n in range(number, -1, -1) if self.pages[n].stack == grey), None)
        start = PracticePosition(ROWS, COLUMNS, tuple(reversed(grey)), page.queue, page.held)
        return start if base is None else self.position(base), outline

    def _stack(self, number: int) -> Stack:
        return Stack.of(well_of(ROWS, COLUMNS), self.pages[number].stack[::-1])

    def _pieces_from(self, number: int) -> Iterator[Piece]:
        """Those that are placed one on another, until a page is drawn afresh."""
        stack = self._stack(number)
        for page in self.pages[number : number + PIECES_KEPT]:
            if tuple(page.stack) != stack.rows[::-1]:
                return
            if page.piece and (page.locks or page is self.pages[-1]):
                yield page.piece
                stack = stack.with_piece(page.piece)[0]


def _only(row: str, marks: str) -> str:
    return "".join(mark if mark in marks else EMPTY for mark in row)


def fumen_of_play(game: Game) -> str:
    """A page for each placement that can be undone, and one for the well as it is now."""
    engine = game.engine
    if not engine.history or game.columns != COLUMNS:
        return game.to_fumen()
    first = engine.history[0]
    queue = engine.bag.deal(first.dealt, engine.snapshot.dealt - first.dealt + len(game.queue))
    quiz = fumen.quiz_comment(first.held, "".join(queue))
    return fumen.write_pages(first.stack.rows[::-1], [*engine.placed, None], quiz)
