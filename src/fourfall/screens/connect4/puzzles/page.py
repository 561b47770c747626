"""Playing one puzzle: right moves, wrong moves and hints."""

from typing import NamedTuple
from uuid import uuid4

from msgspec.structs import replace

from fourfall.connect4 import Position, Reason, Result
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.best_line import BestLine
from fourfall.connect4.coaching.puzzles import Puzzle
from fourfall.connect4.coaching.reasons import Proof, proof_in
from fourfall.connect4.game.position import winning_columns
from fourfall.screens.commands import Command
from fourfall.screens.connect4.commentary import (
    COLUMN_HINT,
    WORKING,
    ExplanationStepper,
    hint_step_note,
    idea_for,
)
from fourfall.screens.connect4.exercise import GAMEPAD, ExercisePage
from fourfall.screens.connect4.jobs import BackgroundAnalyzer
from fourfall.screens.connect4.lessons import help_command
from fourfall.screens.connect4.puzzles.progress import ATTEMPTS, PuzzleAttempt, puzzle_progress
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.pages import Stage
from fourfall.screens.palette import BAD, GOOD, Colour

ONWARD_KEYS = "n", "return", "space"
AIMS = {Result.WIN: "to win", Result.DRAW: "to save the game"}


class PosedPuzzle(NamedTuple):
    """`right` has the right columns for each of the player's moves. `replies` come in between."""

    name: str  # its id in the stored attempts
    position: Position
    goal: Result
    right: tuple[tuple[int, ...], ...]
    replies: tuple[int, ...] = ()
    theme: Reason | None = None
    about: str = ""
    starter: Colour = Colour.RED

    @classmethod
    def of(cls, puzzle: Puzzle, about: str = "") -> "PosedPuzzle":
        right, replies = tuple((column,) for column in puzzle.line[::2]), puzzle.line[1::2]
        return cls(puzzle.moves, puzzle.position, puzzle.goal, right, replies, puzzle.theme, about)


class PuzzlePage(ExercisePage):
    """Call `pose`, and override `onward`. Only explaining a move needs the worker."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.record = puzzle_progress(self.profile)
        self._analyzer = BackgroundAnalyzer(self.profile.worker, self.task_slot())
        self.challenge: PosedPuzzle | None = None
        self._hint = self._turn = 0

    def onward(self) -> Command:
        """What comes after this puzzle."""
        raise NotImplementedError

    def pose(self, challenge: PosedPuzzle, attempt: PuzzleAttempt) -> None:
        self.challenge, self._attempt, self._attempt_id = challenge, attempt, uuid4().hex
        self._hint = self._turn = 0
        self.set_up(challenge.position)

    @property
    def starter(self) -> Colour:
        return self.challenge.starter if self.challenge else Colour.RED

    @property
    def takes_move(self) -> bool:
        return self.challenge is not None and super().takes_move

    def is_right(self, column: int) -> bool:
        return column in self._right

    def play(self, column: int) -> None:
        super().play(column)
        if self.wrong_move:
            self._save_attempt(replace(self._attempt, helped=True))

    def succeed(self) -> None:
        self._hint = 0
        if self.challenge and self._turn < len(self.challenge.replies):
            self.reply(self.challenge.replies[self._turn])
            self._turn += 1
        else:
            self.is_done = True
            self._save_attempt(replace(self._attempt, solved=True))
            self.record = puzzle_progress(self.profile)

    def advance(self, milliseconds: int) -> None:
        super().advance(milliseconds)
        self._analyzer.work(self._to_explain())
        if self.is_unanswered and (found := self._analyzer.cache.explanations.get(self.position)):
            self.reply(found.line[0])

    def note(self) -> Note | None:
        if not (challenge := self.challenge):
            return None
        if self.wrong_move:
            is_fatal = winning_columns(self.wrong_move.position, self.player.opponent)
            harm = "loses" if is_fatal or challenge.goal is Result.DRAW else "misses the win"
            reply = (
                f"{self.name_of(self.player.opponent)} answers in column {self.cursor.column + 1}. "
            )
            text = (reply if self._why() else "") + self._reason()
            return Note(f"Column {self.wrong_move.column + 1} {harm}", text, BAD)
        if self.is_done:
            return Note("Solved!", self._reason(), GOOD)
        if self._hint:
            return hint_step_note(self._idea(challenge), self._right[0], self._hint)
        if self._turn:
            return Note("That's it!", "Keep going: again, only one move will do.", GOOD)
        return Note(f"{self.name_of(self.player)} {AIMS[challenge.goal]}", challenge.about)

    def scene(self) -> Scene:
        scene = super().scene()
        if proof := self._proof():
            scene.show_proof(proof)
        elif why := self._why():
            why.draw_on(scene, with_threats=False)
        elif self._hint == COLUMN_HINT and self.takes_move:
            scene.hint = self._right[0]
        return scene

    def commands(self) -> list[Command]:
        if self.wrong_move:
            main = self.retry_command()
        elif self.is_done or not self.challenge:
            main = self.onward()
        else:
            hint = Command("Hint", self._give_hint, ("h", "pad x"), icon="hint")
            main = hint.only_if(self.takes_move)
        return [main, help_command(self, f"{GAMEPAD} X hints."), self.back()]

    @property
    def _right(self) -> tuple[int, ...]:
        return self.challenge.right[self._turn] if self.challenge else ()

    def _save_attempt(self, attempt: PuzzleAttempt) -> None:
        self._attempt = attempt
        self.profile.games.save(ATTEMPTS, self._attempt_id, attempt)

    def _give_hint(self) -> None:
        self._hint = min(self._hint + 1, COLUMN_HINT)
        if self._hint == COLUMN_HINT:
            self._save_attempt(replace(self._attempt, helped=True))

    def _idea(self, challenge: PosedPuzzle) -> str:
        """Prefer the pattern that the right move makes at once to the whole puzzle's theme."""
        proof = proof_in(self.position.play(self._right[0]))
        theme = None if challenge.theme is Reason.BLOCK else challenge.theme
        return idea_for(self.position, proof.reason if proof else theme, challenge.goal)

    def _proof(self) -> Proof | None:
        """The pattern that proves a solved puzzle's goal, if the board shows one."""
        if not (self.is_done and self.challenge and (proof := proof_in(self.position))):
            return None
        return proof if bool(proof.winning_cells) == (self.challenge.goal is Result.WIN) else None

    def _to_explain(self) -> list[Position]:
        position = self.position
        is_plain = position.outcome or self._proof() or self._is_about_to_lose
        return [position] if (self.wrong_move or self.is_done) and not is_plain else []

    @property
    def _is_about_to_lose(self) -> bool:
        mover = self.position.turn
        return mover is not self.player and bool(winning_columns(self.position, mover))

    def _why(self) -> ExplanationStepper | None:
        """After a wrong move, it waits until the reply is on the board."""
        is_due = self._to_explain() and self.cursor is not self.wrong_move
        found = self._analyzer.cache.explanations.get(self.position)
        return ExplanationStepper(found) if is_due and found else None

    def _reason(self) -> str:
        position, goal = self.position, sentences.in_a_row(self.position.rules)
        if outcome := position.outcome:
            return f"{self.name_of(outcome.winner)} has {goal}." if outcome.winner else "A draw."
        if self._is_about_to_lose:
            return f"{self.name_of(position.turn)} can make {goal} at once."
        if proof := self._proof():
            return sentences.reason(position, BestLine((), proof), self.name_of)
        why = self._why()
        return why.text(self.name_of) if why else WORKING
