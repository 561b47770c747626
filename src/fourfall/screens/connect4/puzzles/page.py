"""Playing one puzzle, and storing the attempt."""

from typing import NamedTuple
from uuid import uuid4

from msgspec.structs import replace

from fourfall.connect4 import Player, Position, Result
from fourfall.connect4.coaching.puzzles import Puzzle
from fourfall.connect4.coaching.reasons import Reason, proof_in
from fourfall.connect4.coaching.sentences import in_a_row
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import bitboards
from fourfall.screens.connect4.coached import CoachedPage
from fourfall.screens.connect4.puzzles.progress import ATTEMPTS, PuzzleAttempt, puzzle_progress
from fourfall.screens.connect4.scene import Note
from fourfall.screens.pages import Stage
from fourfall.screens.palette import GOOD, Colour

AIMS = {Result.WIN: "to win", Result.DRAW: "to save the game"}
FULL_BOARD = "The board is full, so it is a draw."
ONLY_MOVE = "Only one column is right. Can you find it?"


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
    """Call `pose`, and override `onward`.

    A win is played to the fourth disc, and a draw until the other side has no room for a line.
    """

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
        if self.is_done:
            return Note("Solved!", self._ending(challenge), GOOD)
        if not self._turn:
            return Note(f"{self.name_of(self.player)} {AIMS[challenge.goal]}", challenge.about)
        if self.known_columns:
            return Note("That's it!", "Keep going: again, only one move will do.", GOOD)
        if challenge.goal is Result.DRAW:
            return Note("Now hold on", self._how_to_hold(), GOOD)
        return Note("Now finish it", "You have found the way. Play on to the fourth disc.", GOOD)

    @property
    def _is_settled(self) -> bool:
        is_safe = not has_room_for_a_line(self.position, self.player.opponent)
        return bool(self.position.outcome) or (self.goal is Result.DRAW and is_safe)

    def _finish(self) -> None:
        self.is_done = True
        self._save_attempt(replace(self._attempt, solved=True))
        self.record = puzzle_progress(self.profile)

    def _save_attempt(self, attempt: PuzzleAttempt) -> None:
        self._attempt = attempt
        self.profile.games.save(ATTEMPTS, self._attempt_id, attempt)

    def _how_to_hold(self) -> str:
        other, line = self.name_of(self.player.opponent), in_a_row(self.position.rules)
        task = f"Play on until {other} has no room for {line}."
        before = self.cursor.parent if self.takes_move else None
        proof = proof_in(before.position if before else self.position)
        is_following = proof and proof.player is self.player and proof.reason is Reason.FOLLOWING
        if proof and is_following and not proof.spare_columns:
            return f"{task} You are safe if you answer each move on top of it."
        return task

    def _ending(self, challenge: PosedPuzzle) -> str:
        other, line = self.name_of(self.player.opponent), in_a_row(self.position.rules)
        if outcome := self.position.outcome:
            return f"You have {line}." if outcome.winner else FULL_BOARD
        if challenge.is_proven:
            return f"The danger has passed: {other} has no room left for {line}."
        return "Every other column loses. That one keeps you in the game."


def has_room_for_a_line(position: Position, player: Player) -> bool:
    masks, (mover, occupied) = masks_of(position.rules), bitboards(position)
    blockers = mover ^ occupied if player is position.turn else mover
    return bool(masks.lines(masks.board & ~blockers))
