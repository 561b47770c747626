"""All that decides a game before its first input."""

from dataclasses import dataclass, field
from operator import index

from fourfall._support.checks import one_of, quoted, whole_number
from fourfall.tetris.rules.inputs import Handling
from fourfall.tetris.rules.modes import MODES, Mode
from fourfall.tetris.rules.pieces import KINDS, Piece, check_shape
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, Stack, Well, well_of

ROWS, MIN_ROWS, MAX_ROWS = 22, 6, 60
COLUMNS, MIN_COLUMNS, MAX_COLUMNS = 10, 4, 40
MAX_START_LEVEL = 20
MAX_SEED = (1 << 64) - 1
MAX_COUNTDOWN_MS = 60_000
MAX_GOAL = 1_000

# It goes up with any change that would make old inputs give another game. Old games keep theirs.
# 2: the hard-drop guard also follows a lock by the move limit.
RULES_VERSION = 2


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`Game` describes the fields."""

    mode: Mode
    seed: int
    rows: int = ROWS
    columns: int = COLUMNS
    level: int = 1
    goal: int | None = None
    handling: Handling = field(default_factory=Handling)
    countdown: int = 0
    stack: tuple[str, ...] = ()
    piece: Piece | None = None
    queue: str = ""
    held: str | None = None
    rules_version: int = RULES_VERSION

    def __post_init__(self) -> None:
        object.__setattr__(self, "mode", one_of("mode", self.mode, Mode))
        for name, lowest, highest in (
            ("seed", 0, MAX_SEED),
            ("rows", MIN_ROWS, MAX_ROWS),
            ("columns", MIN_COLUMNS, MAX_COLUMNS),
            ("level", 1, MAX_START_LEVEL),
            ("countdown", 0, MAX_COUNTDOWN_MS),
        ):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), lowest, highest))
        if self.level > 1 and not MODES[self.mode].has_levels:
            raise ValueError(f"only marathon has a starting level; {self.mode} starts at level 1")
        self._check_goal()
        if not isinstance(self.handling, Handling):
            raise ValueError(f"handling must be a Handling, not {quoted(self.handling)}")
        for kind in [*self.queue, *([] if self.held is None else [self.held])]:
            check_shape(kind)
        self._check_stack()
        if self.piece is not None:
            object.__setattr__(self, "piece", self._checked_piece(self.piece))

    @property
    def well(self) -> Well:
        return well_of(self.rows, self.columns)

    @property
    def goal_lines(self) -> int | None:
        return self.goal or MODES[self.mode].goal_lines

    def first_stack(self) -> Stack:
        return Stack.of(self.well, self.stack[::-1])

    def _check_goal(self) -> None:
        if self.goal is not None:
            if not MODES[self.mode].lengths:
                raise ValueError(f"only sprint and dig have a choice of lines, not {self.mode}")
            object.__setattr__(self, "goal", whole_number("the lines", self.goal, 1, MAX_GOAL))

    def _check_stack(self) -> None:
        if MODES[self.mode].digs and (self.stack or self.piece):
            raise ValueError("dig makes its own stack, so it takes no stack and no piece")
        if len(self.stack) > self.well.height:
            raise ValueError(f"the stack has more than the well's {self.well.height} rows")
        marks = {EMPTY, GARBAGE, *KINDS}
        for number, row in enumerate(self.stack, start=1):
            if not isinstance(row, str) or len(row) != self.columns or not set(row) <= marks:
                raise ValueError(
                    f"row {number} of the stack must be {self.columns} cells, "
                    f"each '.', '#' or a piece's letter, not {quoted(row)}"
                )

    def _checked_piece(self, piece: Piece) -> Piece:
        if not isinstance(piece, Piece):
            raise ValueError(f"piece must be a Piece, not {quoted(piece)}")
        check_shape(piece.kind, piece.state)
        try:
            piece = piece._replace(x=index(piece.x), y=index(piece.y))  # NumPy's would overflow
        except TypeError:
            raise ValueError(f"a piece's x and y are whole numbers, not {quoted(piece)}") from None
        if not all(
            x in range(self.columns) and y in range(self.well.height) for x, y in piece.cells
        ):
            raise ValueError("the piece is outside the well")
        if not self.first_stack().fits(piece):
            raise ValueError("the piece overlaps the stack")
        return piece
