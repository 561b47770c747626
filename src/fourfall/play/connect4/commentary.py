"""What is said about the position on view, and what is marked on the board."""

from dataclasses import dataclass

from fourfall.connect4 import Judgement, Player, Result, Review, Verdict
from fourfall.connect4.game.rules import Cell
from fourfall.play.connect4 import wording
from fourfall.play.connect4.analysis import HINT_SECONDS, Analysis
from fourfall.play.connect4.session import Phase, Session
from fourfall.play.connect4.tree import Node
from fourfall.play.palette import BAD, GOOD, MUTED, TEXT, Colour


@dataclass(frozen=True)
class Commentary:
    session: Session
    analysis: Analysis
    shows_analysis: bool
    wants_hint: bool
    is_compiling: bool

    @property
    def hint(self) -> int | None:
        position = self.session.position
        if not self.wants_hint or not self.analysis.has_had(position, HINT_SECONDS):
            return None
        middle = (position.rules.columns - 1) / 2
        return min(self.analysis.best(position), key=lambda c: abs(c - middle), default=None)

    @property
    def in_question(self) -> Judgement | None:
        """A review shows the position before a move, so that the better move can be tried there."""
        session = self.session
        if session.phase is not Phase.REVIEWING or session.cursor is session.head:
            return None
        return self.judgement(session.line[session.index + 1])

    @property
    def listed_move(self) -> int:
        """Which of the game's moves the list should pick out, from 0."""
        return self.session.index - (self.session.phase is not Phase.REVIEWING)

    def verdicts(self) -> dict[int, Verdict]:
        return self.analysis.verdicts.get(self.session.position, {}) if self.shows_analysis else {}

    def judgement(self, node: Node) -> Judgement | None:
        """Of the move that led to a node."""
        if not self.shows_analysis or not node.parent:
            return None
        return self.analysis.judgement(node.parent.position, node.column)

    def review(self) -> Review | None:
        """None until every move has been judged."""
        judgements = [self.judgement(node) for node in self.session.line[1:]]
        return Review(tuple(filter(None, judgements))) if all(judgements) else None

    def graph(self) -> list[float | None]:
        """Red's advantage in each position of the game, from -1 to 1, where it is known."""
        sign = 1 if self.session.match.lineup.starter is Colour.RED else -1
        values = (self.analysis.advantage(node.position) for node in self.session.line)
        return [value and sign * value for value in values]

    def lesson(self) -> tuple[str, str]:
        """A heading and a text: on the move in question or, at the end, on the whole game."""
        judgement, review = self.in_question, self.review()
        if not judgement:
            text = wording.summary(review, self._name) if review else "Judging each move…"
            return "The whole game", text
        move = f"{self._name(judgement.player)} played {judgement.column + 1}"
        text = wording.comment(judgement)
        if judgement.cells and judgement.better:
            text += f" Better: {wording.columns(judgement.better)}."
        if review and review.deciding_move is judgement:
            text += " This decided the game."
        return f"{move}: {wording.grade(judgement).lower()}", text

    def evaluation(self) -> str:
        position = self.session.position
        if outcome := position.outcome:
            return wording.result(self.session.match.lineup, outcome.winner)
        if not (best := self.analysis.best(position)):
            return "Warming up" if self.is_compiling else "Working it out"
        verdict = self.analysis.verdicts[position][best[0]]
        if verdict.result is Result.DRAW:
            return "A draw with best play"
        leader = position.turn if verdict.estimate > 0 else position.turn.opponent
        return wording.lead(verdict, self._name(leader))

    def marks(self) -> dict[Cell, str]:
        """Colours to put round cells: a winning line, a review's points, the last move, a hint."""
        cursor, judgement, hint = self.session.cursor, self.in_question, self.hint
        position = cursor.position
        if position.outcome and position.outcome.cells:
            return dict.fromkeys(position.outcome.cells, TEXT)
        marked, landings = {}, {} if hint is None else {hint: GOOD}
        if judgement:
            marked = dict.fromkeys(judgement.cells, TEXT)
            landings = {judgement.column: MUTED if judgement.kept_result else BAD}
            landings |= dict.fromkeys(judgement.better, GOOD)
        elif cursor.parent:
            marked = {(cursor.column, position.height(cursor.column) - 1): TEXT}
        return marked | {(c, position.height(c)): colour for c, colour in landings.items()}

    def _name(self, player: Player) -> str:
        return self.session.match.lineup.colour_of(player).title()
