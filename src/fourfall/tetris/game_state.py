"""All that can be read from a `Game`."""

from fourfall.tetris import garbage
from fourfall.tetris.engine import Engine
from fourfall.tetris.events import Ending
from fourfall.tetris.inputs import Handling
from fourfall.tetris.modes import Mode
from fourfall.tetris.pieces import Piece
from fourfall.tetris.timing import MILLISECOND

PREVIEWS = 5


class GameState:
    _engine: Engine

    @property
    def mode(self) -> Mode:
        return self._engine.setup.mode

    @property
    def rows(self) -> int:
        return self._engine.setup.rows

    @property
    def columns(self) -> int:
        return self._engine.setup.columns

    @property
    def seed(self) -> int:
        return self._engine.setup.seed

    @property
    def handling(self) -> Handling:
        return self._engine.handling

    @property
    def piece(self) -> Piece:
        """The falling piece. Once the game is over, the last one."""
        return self._engine.falling.piece

    @property
    def ghost(self) -> Piece:
        """Where a hard drop would land."""
        return self._engine.falling.ghost

    @property
    def stack(self) -> tuple[str, ...]:
        """Rows from the highest block down to the floor. A block is its piece's letter, or "#"."""
        return self._engine.snapshot.stack.rows[::-1]

    @property
    def queue(self) -> tuple[str, ...]:
        """The next five pieces."""
        return self._engine.bag.deal(self._engine.snapshot.dealt, PREVIEWS)

    @property
    def held(self) -> str | None:
        return self._engine.snapshot.held

    @property
    def can_hold(self) -> bool:
        return self._engine.can_hold

    @property
    def can_undo(self) -> bool:
        return bool(self._engine.history)

    @property
    def can_keep_going(self) -> bool:
        return self._engine.mode.can_pass_goal and self.ending is Ending.GOAL

    @property
    def score(self) -> int:
        return self._engine.snapshot.score + self._engine.drop_points

    @property
    def lines(self) -> int:
        return self._engine.snapshot.lines

    @property
    def lines_left(self) -> int | None:
        """To the goal, if there is one. In Dig, only rows of garbage count."""
        goal = self._engine.goal
        return None if goal is None else max(goal - self._engine.goal_progress, 0)

    @property
    def level(self) -> int:
        return self._engine.level

    @property
    def pieces(self) -> int:
        """How many have locked."""
        return self._engine.snapshot.pieces

    @property
    def pending(self) -> int:
        """The rows of garbage that wait to rise."""
        return garbage.total(self._engine.snapshot.waiting)

    @property
    def combo(self) -> int:
        """How many locks in a row have cleared something. The next clear has this `combo`."""
        return self._engine.snapshot.chains.clears

    @property
    def back_to_back(self) -> int:
        """How many clears in a row have been difficult."""
        return self._engine.snapshot.chains.difficult

    @property
    def time(self) -> int:
        """Milliseconds of play. It is negative during a countdown, and stops when the game ends."""
        return self._engine.now // MILLISECOND

    @property
    def ending(self) -> Ending | None:
        return self._engine.ending

    @property
    def over(self) -> bool:
        return self._engine.ending is not None
