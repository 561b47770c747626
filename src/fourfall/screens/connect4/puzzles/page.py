"""Playing one puzzle, and storing the attempt."""

from typing import NamedTuple
from uuid import uuid4

from msgspec.structs import replace

from fourfall.connect4 import Position, Result
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.best_line import BestLine
from fourfall.connect4.coaching.puzzles import Puzzle
from fourfall.connect4.coaching.reasons import Proof, proof_in
from fourfall.screens.connect4.coached import CoachedPage
from fourfall.screens.connect4.puzzles.progress import ATTEMPTS, PuzzleAttempt, puzzle_progress
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.pages import Stage
from fourfall.screens.palette import GOOD, Colour

AIMS = {Result.WIN: "to win", Result.DRAW: "to save the game"}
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
    is_played_out: bool = False  # after those moves, until the fourth disc

    @classmethod
    def of(cls, puzzle: Puzzle, about: str = "") -> "PosedPuzzle":
        right, replies = tuple((column,) for column in puzzle.line[::2]), puzzle.line[1::2]
        posed = cls(puzzle.moves, puzzle.position, puzzle.goal, right, replies, about)
        return posed._replace(is_played_out=puzzle.goal is Result.WIN)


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
        elif challenge and challenge.is_played_out and not self.position.outcome:
            self.defend()
        else:
            self.is_done = True
            self._save_attempt(replace(self._attempt, solved=True))
            self.record = puzzle_progress(self.profile)

    def task_note(self) -> Note | None:
        if not (challenge := self.challenge):
            return None
        if self.is_done:
            return Note("Solved!", self._reason(), GOOD)
        if not self._turn:
            return Note(f"{self.name_of(self.player)} {AIMS[challenge.goal]}", challenge.about)
        if self.known_columns:
            return Note("That's it!", "Keep going: again, only one move will do.", GOOD)
        return Note("Now finish it", "You have found the way. Play on to the fourth disc.", GOOD)

    def scene(self) -> Scene:
        scene = super().scene()
        if proof := self._proof():
            scene.show_proof(proof)
        return scene

    def _save_attempt(self, attempt: PuzzleAttempt) -> None:
        self._attempt = attempt
        self.profile.games.save(ATTEMPTS, self._attempt_id, attempt)

    def _proof(self) -> Proof | None:
        """The pattern that proves a solved puzzle's goal, if the board shows one."""
        if not (self.is_done and (proof := proof_in(self.position))):
            return None
        return proof if bool(proof.winning_cells) == (self.goal is Result.WIN) else None

    def _reason(self) -> str:
        position = self.position
        if outcome := position.outcome:
            return (
                f"You have {sentences.in_a_row(position.rules)}." if outcome.winner else "A draw."
            )
        if proof := self._proof():
            return sentences.reason(position, BestLine((), proof), self.name_of)
        return (
            "That move keeps the win." if self.goal is Result.WIN else "That move saves the game."
        )
