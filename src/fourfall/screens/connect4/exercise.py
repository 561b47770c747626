"""The base of puzzles and lessons: a set position, in which the page plays the other side."""

from fourfall.connect4 import Position
from fourfall.connect4.game.position import winning_columns
from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4.board import BoardPage
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.pages import Stage

REPLY_MS = 650  # long enough to see one's own disc land
GAMEPAD = "On a gamepad the D-pad chooses a column, A drops or goes on, and B goes back."


class ExercisePage(BoardPage):
    """Override `succeed`, and `play` to `mark` the move. A wrong one stays until taken back."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.set_up(Position())

    def succeed(self) -> None:
        """The right move is on the board. Either `reply` to it, or set `is_done`."""
        raise NotImplementedError

    def set_up(self, position: Position) -> None:
        self._cursor, self.player = GameNode.leading_to(position), position.turn
        self.wrong_move: GameNode | None = None  # the wrong move, while it is on the board
        self.is_done = False
        self._reply: int | None = None
        self._reply_ms = 0
        self.column_cursor.aim(
            min(position.legal_moves, key=lambda column: abs(column - self.column_cursor.column))
        )

    @property
    def cursor(self) -> GameNode:
        return self._cursor

    @property
    def takes_move(self) -> bool:
        return not (self.is_done or self.wrong_move) and self._reply is None

    @property
    def is_moving(self) -> bool:
        return super().is_moving or self._reply is not None

    @property
    def fanfare(self) -> str:
        if self.cursor is self.wrong_move:
            return "refuse"
        return "win" if self.is_done else ""

    def mark(self, *, is_right: bool) -> None:
        """Say what the move that has just been played is worth."""
        if is_right:
            self.succeed()
            return
        self.wrong_move = self._cursor
        if wins := winning_columns(self.position, self.position.turn):
            self.reply(wins[0])

    def reply(self, column: int) -> None:
        """Play for the other side, after a pause."""
        self._reply, self._reply_ms = column, REPLY_MS

    def advance(self, milliseconds: int) -> None:
        super().advance(milliseconds)
        self._reply_ms -= milliseconds
        if self._reply is not None and self._reply_ms <= 0:
            self._cursor, self._reply = self._cursor.play(self._reply), None

    def retry_command(self) -> Command:
        keys = "r", "u", "return", "space"
        return Command("Try again", self.take_back, keys, icon="undo", place=Place.PRIMARY)

    def take_back(self) -> None:
        if self.wrong_move and self.wrong_move.parent:
            self._cursor, self.wrong_move, self._reply = self.wrong_move.parent, None, None
