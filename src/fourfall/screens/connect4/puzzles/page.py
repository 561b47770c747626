"""Playing one puzzle: right moves, wrong moves and hints."""

from uuid import uuid4

from fourfall.connect4 import Position, Reason, Result
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.best_line import BestLine
from fourfall.connect4.coaching.reasons import Proof, proof_in
from fourfall.connect4.game.position import winning_columns
from fourfall.screens.commands import Command
from fourfall.screens.connect4 import hints
from fourfall.screens.connect4.analyst import Analyst
from fourfall.screens.connect4.exercise import GAMEPAD, ExercisePage
from fourfall.screens.connect4.help import help_command
from fourfall.screens.connect4.puzzles.challenge import Challenge
from fourfall.screens.connect4.puzzles.record import Attempt, keep, puzzle_record
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.connect4.why import Why
from fourfall.screens.pages import Stage
from fourfall.screens.palette import BAD, GOOD, Colour

ONWARD_KEYS = "n", "return", "space"
AIMS = {Result.WIN: "to win", Result.DRAW: "to save the game"}


class PuzzlePage(ExercisePage):
    """Call `pose`, and override `onward`. Only explaining a move needs the worker."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.record = puzzle_record(self.profile)
        self._analyst = Analyst(self.profile.worker)
        self.challenge: Challenge | None = None
        self._hint = self._turn = 0

    def onward(self) -> Command:
        """What comes after this puzzle."""
        raise NotImplementedError

    def pose(self, challenge: Challenge, attempt: Attempt) -> None:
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
        if self.slip:
            self._keep(self._attempt._replace(helped=True))

    def succeed(self) -> None:
        self._hint = 0
        if self.challenge and self._turn < len(self.challenge.replies):
            self.reply(self.challenge.replies[self._turn])
            self._turn += 1
        else:
            self.is_done = True
            self._keep(self._attempt._replace(solved=True))
            self.record = puzzle_record(self.profile)

    def advance(self, milliseconds: int) -> None:
        super().advance(milliseconds)
        self._analyst.work(self._to_explain())
        if self.is_unanswered and (found := self._analyst.findings.explanations.get(self.position)):
            self.reply(found.line[0])

    def closing(self) -> None:
        self._analyst.work()

    def note(self) -> Note | None:
        if not (challenge := self.challenge):
            return None
        if self.slip:
            is_fatal = winning_columns(self.slip.position, self.player.opponent)
            harm = "loses" if is_fatal or challenge.goal is Result.DRAW else "misses the win"
            reply = (
                f"{self.name_of(self.player.opponent)} answers in column {self.cursor.column + 1}. "
            )
            text = (reply if self._why() else "") + self._reason()
            return Note(f"Column {self.slip.column + 1} {harm}", text, BAD)
        if self.is_done:
            return Note("Solved!", self._reason(), GOOD)
        if self._hint:
            return hints.note(self._idea(challenge), self._right[0], self._hint)
        if self._turn:
            return Note("That's it!", "Keep going: again, only one move will do.", GOOD)
        return Note(f"{self.name_of(self.player)} {AIMS[challenge.goal]}", challenge.about)

    def scene(self) -> Scene:
        scene = super().scene()
        if proof := self._proof():
            scene.show_proof(proof)
        elif why := self._why():
            why.draw_on(scene, with_threats=False)
        elif self._hint == hints.COLUMN and self.takes_move:
            scene.hint = self._right[0]
        return scene

    def commands(self) -> list[Command]:
        if self.slip:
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

    def _keep(self, attempt: Attempt) -> None:
        self._attempt = attempt
        keep(self.profile, self._attempt_id, attempt)

    def _give_hint(self) -> None:
        self._hint = min(self._hint + 1, hints.COLUMN)
        if self._hint == hints.COLUMN:
            self._keep(self._attempt._replace(helped=True))

    def _idea(self, challenge: Challenge) -> str:
        """The reason that the move reaches, if it reaches one, is nearer than the theme."""
        proof = proof_in(self.position.play(self._right[0]))
        theme = None if challenge.theme is Reason.BLOCK else challenge.theme
        return hints.idea_for(self.position, proof.reason if proof else theme, challenge.goal)

    def _proof(self) -> Proof | None:
        """What settles a solved puzzle. A way to hold the draw does not explain a win."""
        if not (self.is_done and self.challenge and (proof := proof_in(self.position))):
            return None
        return proof if bool(proof.winning_cells) == (self.challenge.goal is Result.WIN) else None

    def _to_explain(self) -> list[Position]:
        position = self.position
        is_plain = position.outcome or self._proof() or self._is_about_to_lose
        return [position] if (self.slip or self.is_done) and not is_plain else []

    @property
    def _is_about_to_lose(self) -> bool:
        mover = self.position.turn
        return mover is not self.player and bool(winning_columns(self.position, mover))

    def _why(self) -> Why | None:
        """After a wrong move, it waits until the reply is on the board."""
        is_due = self._to_explain() and self.cursor is not self.slip
        found = self._analyst.findings.explanations.get(self.position)
        return Why(found) if is_due and found else None

    def _reason(self) -> str:
        position, goal = self.position, sentences.in_a_row(self.position.rules)
        if outcome := position.outcome:
            return f"{self.name_of(outcome.winner)} has {goal}." if outcome.winner else "A draw."
        if self._is_about_to_lose:
            return f"{self.name_of(position.turn)} can make {goal} at once."
        if proof := self._proof():
            return sentences.reason(position, BestLine((), proof), self.name_of)
        why = self._why()
        return why.text(self.name_of) if why else hints.WORKING
