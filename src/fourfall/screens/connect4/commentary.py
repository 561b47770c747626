"""What the findings say about one line of a game, and about the position on view in it."""

from dataclasses import dataclass

from fourfall.connect4 import Judgement, Player, Result, Review
from fourfall.connect4.coaching import sentences
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.findings import Findings
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.connect4.scene import Note
from fourfall.screens.connect4.tree import Node
from fourfall.screens.palette import GRADE_COLOURS, Colour


@dataclass(frozen=True)
class Commentary:
    lineup: Lineup
    line: list[Node]
    cursor: Node
    findings: Findings
    is_compiling: bool

    def judgement(self, node: Node) -> Judgement | None:
        """Of the move that led to a node."""
        return self.findings.judgement(node.parent.position, node.column) if node.parent else None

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
        values = (self.findings.advantage(node.position) for node in self.line)
        return [value and sign * value for value in values]

    def evaluation(self) -> str:
        position = self.cursor.position
        if outcome := position.outcome:
            return wording.result(self.lineup, outcome.winner)
        if not (verdict := self.findings.verdict(position)):
            return "Warming up" if self.is_compiling else "Working it out"
        if verdict.result is Result.DRAW:
            return "A draw with best play"
        leader = position.turn if verdict.estimate > 0 else position.turn.opponent
        return wording.lead(verdict, self._name(leader))

    def outlook(self) -> Note:
        if explanation := self.findings.explanations.get(self.cursor.position):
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
        better, allowed = map(
            self.findings.explanations.get, (before, before.play(judgement.column))
        )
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
