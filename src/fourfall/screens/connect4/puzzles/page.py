"""Playing one puzzle, and storing the attempt."""

from typing import NamedTuple
from uuid import uuid4

from msgspec.structs import replace

from fourfall.connect4 import Position, Result
from fourfall.connect4.coaching import exercises
from fourfall.connect4.coaching.puzzles import Puzzle
from fourfall.screens.connect4.coached import CoachedPage
from fourfall.screens.connect4.puzzles.progress import ATTEMPTS, PuzzleAttempt, puzzle_progress
from fourfall.screens.connect4.scene import Note
from fourfall.screens.pages import Stage
from fourfall.screens.palette import GOOD, Colour


class PosedPuzzle(NamedTuple):
    """`right` has the right columns for each of the player's moves. `replies` come in between."""

    name: str  # its id in the stored attempts
    position: Position
    goal: Result
    right: tuple[tuple[int, ...], ...]
    replies: tuple[int, ...] = ()
    about: str = ""
    starter: Colour = Colour.RED
    is_proven: bool = True  # On a large board, a move may be known only to beat all the others.

    @classmethod
    def of(cls, puzzle: Puzzle, about: str = "") -> "PosedPuzzle":
        right, replies = tuple((column,) for column in puzzle.line[::2]), puzzle.line[1::2]
        return cls(puzzle.moves, puzzle.position, puzzle.goal, right, replies, about)


class PuzzlePage(CoachedPage):
    """Call `pose`, and override `onward`."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.record = puzzle_progress(self.profile)
        self.challenge: PosedPuzzle | None = None
        self._turn = 0

    def pose(self, challenge: PosedPuzzle, attempt: PuzzleAttempt) -> None:
        self.challenge, self._attempt, self._attempt_id = challenge, attempt, uuid4().hex
        self._turn = 0
        self.pose_position(challenge.position)

    @property
    def starter(self) -> Colour:
        return self.challenge.starter if self.challenge else Colour.RED

    @property
    def is_posed(self) -> bool:
        return self.challenge is not None

    @property
    def goal(self) -> Result:
        return self.challenge.goal if self.challenge else Result.WIN

    @property
    def known_columns(self) -> tuple[int, ...]:
        left = self.challenge.right[self._turn :] if self.challenge else ()
        return left[0] if left else ()

    def went_wrong(self, position: Position) -> None:
        self.was_shown_column()

    def was_shown_column(self) -> None:
        self._save_attempt(replace(self._attempt, helped=True))

    def succeed(self) -> None:
        challenge, turn = self.challenge, self._turn
        self._turn += 1
        if challenge and turn < len(challenge.replies):
            self.reply(challenge.replies[turn])
        elif challenge and challenge.is_proven and not self._is_settled:
            self.defend()
        else:
            self._finish()

    def advance(self, milliseconds: int) -> None:
        super().advance(milliseconds)
        if self.position.outcome and self.takes_move:  # The reply has filled the board.
            self._finish()

    def task_note(self) -> Note | None:
        if not (challenge := self.challenge):
            return None
        other = self.name_of(self.player.opponent)
        if self.is_done:
            text = exercises.ending(self.position, other, is_proven=challenge.is_proven)
            return Note(exercises.SUCCESS, text, GOOD)
        if not self._turn:
            return Note(f"{self.name_of(self.player)} {exercises.AIMS[self.goal]}", challenge.about)
        after = (self.cursor.parent if self.takes_move else None) or self.cursor
        is_only_move = bool(self.known_columns)
        words = exercises.next_step(after.position, self.goal, other, is_only_move=is_only_move)
        return Note(*words, GOOD)

    @property
    def _is_settled(self) -> bool:
        return exercises.is_settled(self.position, self.player, self.goal)

    def _finish(self) -> None:
        self.is_done = True
        self._save_attempt(replace(self._attempt, solved=True))
        self.record = puzzle_progress(self.profile)

    def _save_attempt(self, attempt: PuzzleAttempt) -> None:
        self._attempt = attempt
        self.profile.games.save(ATTEMPTS, self._attempt_id, attempt)
