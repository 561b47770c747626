"""The solver's answers as a player sees them: hints, explanations and comments on moves."""

from dataclasses import dataclass

from fourfall.connect4 import Explanation, Judgement, Player, Position, Reason, Result, Review
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.reasons import SHOWN_BY_MOVES
from fourfall.connect4.coaching.sentences import SOON, Namer, in_a_row
from fourfall.connect4.game.position import winning_columns
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.jobs import AnalysisCache
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.palette import GOOD, GRADE_COLOURS, Colour

IDEA_HINT, COLUMN_HINT = 1, 2
_IDEAS = {
    Reason.TWO_THREATS: "Look for a way to make two threats at once.",
    Reason.STACKED_THREATS: "Look for a way to make two threats, one above the other.",
    Reason.FORCED_MOVES: "Make a threat that must be blocked, and then another.",
    Reason.FOLLOWING: "Set things up so that you can play on top of every disc that comes.",
    Reason.ODD_THREAT: "Make a threat high up, and leave the cell beneath it to the other side.",
}
_AIMS = {
    Result.WIN: "You can win from here, but it takes a while. Build lines that are hard to block.",
    Result.DRAW: "You can hold the draw. See which lines the other side is building.",
    Result.LOSS: "The other side can win with perfect play. Block their best line, and hold on.",
    None: "Build lines near the middle, and do not play beneath a cell that wins for them.",
}
WORKING = "Working it out…"


def hint_note(why: Explanation | None, step: int) -> Note:
    return hint_step_note(idea(why), why.line[0], step) if why else Note("Hint", WORKING, GOOD)


def hint_step_note(words: str, column: int, step: int) -> Note:
    if step == IDEA_HINT:
        return Note("Hint", f"{words} Ask again for the column.", GOOD)
    return Note(f"Hint: column {column + 1}", words, GOOD)


def idea(why: Explanation) -> str:
    position, line = why.position, why.best_line
    proof = line.proof if line.after <= SOON else None
    reason = proof.reason if proof and proof.player is position.turn else None
    return idea_for(position, reason, why.verdict.result)


def idea_for(position: Position, reason: Reason | None, result: Result | None) -> str:
    if winning_columns(position, position.turn):
        return f"You can make {in_a_row(position.rules)} right now."
    if winning_columns(position, position.turn.opponent):
        return "The other side is about to win. Find where, and block it."
    return _IDEAS[reason] if reason in _IDEAS else _AIMS[result]


class ExplanationStepper:
    """The answer to "Why?": the best line as ghost discs, shown up to where its reason applies."""

    def __init__(self, explanation: Explanation) -> None:
        self._verdict = explanation.verdict
        self._position, self._line = explanation.position, explanation.best_line
        is_in_moves = explanation.reason in SHOWN_BY_MOVES
        self._point = self.length if is_in_moves else explanation.after
        self.shown = self._point if explanation.reason else min(self.length, 1)

    @property
    def length(self) -> int:
        return len(self._line.moves)

    def step(self, by: int) -> None:
        self.shown = min(max(self.shown + by, 0), self.length)

    def text(self, name: Namer) -> str:
        return sentences.explanation(self._position, self._verdict, self._line, name)

    def draw_on(self, scene: Scene, *, with_threats: bool) -> None:
        end = scene.show_line(self._line.moves[: self.shown])
        if self._line.proof and self.shown == self._point:
            scene.show_proof(self._line.proof)
        if with_threats:
            scene.show_threats(end)


@dataclass(frozen=True)
class Commentary:
    lineup: Lineup
    line: list[GameNode]
    cursor: GameNode
    cache: AnalysisCache
    is_compiling: bool

    def judgement(self, node: GameNode) -> Judgement | None:
        """Of the move that led to a node."""
        return self.cache.judgement(node.parent.position, node.column) if node.parent else None

    def review(self) -> Review | None:
        """None until every move has been judged."""
        judgements = [self.judgement(node) for node in self.line[1:]]
        return Review(tuple(filter(None, judgements))) if all(judgements) else None

    def mistakes(self) -> list[Judgement]:
        """Those that have been found so far, blunders included."""
        return [move for move in map(self.judgement, self.line) if move and not move.kept_result]

    def graph(self) -> list[float | None]:
        """Red's advantage in each position of the line, from -1 to 1, where it is known."""
        sign = 1 if self.lineup.starter is Colour.RED else -1
        values = (self.cache.advantage(node.position) for node in self.line)
        return [value and sign * value for value in values]

    def evaluation(self) -> str:
        position = self.cursor.position
        if outcome := position.outcome:
            return wording.result(self.lineup, outcome.winner)
        if not (verdict := self.cache.verdict(position)):
            return "Warming up" if self.is_compiling else "Working it out"
        if verdict.result is Result.DRAW:
            return "A draw with best play"
        leader = position.turn if verdict.estimate > 0 else position.turn.opponent
        return wording.lead(verdict, self._name(leader))

    def outlook(self) -> Note:
        if explanation := self.cache.explanations.get(self.cursor.position):
            return Note(
                self.evaluation(),
                sentences.outlook(explanation.position, explanation.best_line, self._name),
            )
        is_over = self.cursor.position.outcome is not None
        advice = "Step back to try another move." if is_over else "Drop a disc for either side."
        return Note(self.evaluation(), advice)

    def summary(self) -> Note:
        review = self.review()
        text = wording.summary(review, self._name) if review else "Judging each move…"
        return Note("The whole game", text)

    def lesson(self, judgement: Judgement) -> Note:
        """On a move from the position on view."""
        before, review = self.cursor.position, self.review()
        text = wording.comment(judgement)
        better, allowed = map(self.cache.explanations.get, (before, before.play(judgement.column)))
        if better and allowed and judgement.exact and not judgement.kept_result:
            lines = better.best_line, allowed.best_line
            text = sentences.mistake(before, judgement, *lines, self._name)
        if review and review.deciding_move is judgement:
            text += " This decided the game."
        move = f"{self._name(judgement.player)} played {judgement.column + 1}"
        heading = f"{move}: {wording.grade(judgement).lower()}"
        return Note(heading, text, GRADE_COLOURS[judgement.grade])

    def _name(self, player: Player) -> str:
        return self.lineup.colour_of(player).title()
