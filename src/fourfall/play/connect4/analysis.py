"""The analysis board: move for both sides, keep variations, and ask why. A review is one too."""

from functools import partial
from uuid import uuid4

from fourfall.connect4 import Judgement, Position
from fourfall.connect4.coaching import sentences
from fourfall.connect4.coaching.explanation import findings_of
from fourfall.play.commands import Command, KeyHint, Place
from fourfall.play.connect4 import saved
from fourfall.play.connect4.analyst import Analyst
from fourfall.play.connect4.board import BOARD_KEYS, BoardPage
from fourfall.play.connect4.clipboard import clipboard_commands
from fourfall.play.connect4.commentary import Commentary
from fourfall.play.connect4.help import help_command
from fourfall.play.connect4.match import Lineup
from fourfall.play.connect4.opponent import OpponentPage, StartGame
from fourfall.play.connect4.scene import Ghost, Note, Scene
from fourfall.play.connect4.tree import Node
from fourfall.play.connect4.why import Why
from fourfall.play.dialogs import QuestionPage
from fourfall.play.pages import Stage
from fourfall.play.palette import BAD, GOOD, MUTED, TEXT, Colour

AIM_KEYS = {"up": -1, "down": 1}
ANALYSIS_KEYS = [KeyHint(["↑", "↓"], "Choose a column"), KeyHint(["Enter"], "Drop"), BOARD_KEYS[-1]]
BACK_KEYS, FORWARD_KEYS = ("left", "u", "ctrl z", "backspace", "pad back"), ("right", "y", "ctrl y")


class AnalysisPage(BoardPage):
    """It is saved as soon as its tree is changed. `start_game` opens a game from a position."""

    aim_keys, drop_keys, board_keys = AIM_KEYS, ("return", "space"), ANALYSIS_KEYS

    def __init__(
        self, stage: Stage, cursor: Node, lineup: Lineup, start_game: StartGame, saved_id: str = ""
    ) -> None:
        super().__init__(stage)
        self._cursor, self._lineup, self._start_game = cursor, lineup, start_game
        self._id = saved_id or uuid4().hex
        self._analyst = Analyst(self.profile.worker)
        self._is_asked = self._shows_threats = False
        self._why: Why | None = None

    @property
    def cursor(self) -> Node:
        return self._cursor

    @property
    def takes_move(self) -> bool:
        return bool(self.position.legal_moves) and not self._is_asked

    @property
    def starter(self) -> Colour:
        return self._lineup.starter

    @property
    def is_review(self) -> bool:
        """Whether the cursor is on the main line of a finished game."""
        return not self.cursor.branch and self.cursor.root.end.position.outcome is not None

    @property
    def subtitle(self) -> str:
        return "Review" if self.is_review else "Analysis board"

    @property
    def commentary(self) -> Commentary:
        analyst, line = self._analyst, self.cursor.end.path
        return Commentary(self._lineup, line, self.cursor, analyst.findings, analyst.is_compiling)

    @property
    def why(self) -> Why | None:
        """While the player asks, and the answer has come."""
        explanation = self._analyst.findings.explanations.get(self.position)
        if self._is_asked and explanation and not self._why:
            self._why = Why(explanation)
        return self._why

    @property
    def listed(self) -> Node:
        """The move that the list picks out."""
        return self.cursor.variations[0] if self._in_question() else self.cursor

    def play(self, column: int) -> None:
        is_new = all(node.column != column for node in self.cursor.variations)
        self._go(self.cursor.play(column))
        if is_new:
            self._save()

    def select(self, node: Node) -> None:
        """A review shows the position before a move, so that a better one can be tried there."""
        self._go(node)
        if self.is_review and node.parent:
            self._go(node.parent)

    def scene(self) -> Scene:
        scene, findings = super().scene(), self._analyst.findings
        scene.verdicts = findings.verdicts.get(self.position, {})
        scene.best = findings.best(self.position)
        if why := self.why:
            scene.rings = {}
            why.draw_on(scene, with_threats=self._shows_threats)
            return scene
        if judgement := self._in_question():
            played = scene.landing(judgement.column)
            scene.ghosts[played], scene.rings = (
                Ghost(scene.mover),
                dict.fromkeys(judgement.cells, TEXT),
            )
            scene.rings[played] = MUTED if judgement.kept_result else BAD
            scene.rings |= dict.fromkeys(map(scene.landing, judgement.better), GOOD)
        if self._shows_threats:
            scene.show_threats(self.position)
        return scene

    def note(self) -> Note:
        commentary, heading = self.commentary, self.commentary.evaluation()
        if self._is_asked:
            return Note(heading, why.text(self.name_of) if (why := self.why) else "Working it out…")
        if judgement := self._in_question():
            return commentary.lesson(judgement)
        if self.is_review and self.position.outcome:
            return commentary.summary()
        if explanation := self._analyst.findings.explanations.get(self.position):
            return Note(heading, sentences.outlook(*findings_of(explanation), self.name_of))
        return Note(heading, "Drop a disc for either side.")

    def commands(self) -> list[Command]:
        tool, has_moves = partial(Command, place=Place.TOOL), bool(self.position.legal_moves)
        why = Command("Hide why" if self._is_asked else "Why?", self._ask, ("w", "h", "pad x"))
        turn = Command("Turning point", self._go_to_turning_point, ("t",))
        play = Command("Play from here", self.opener(self._opponent_page), ("p",))
        return [
            *self._steps(),
            why.only_if(has_moves, "The game is over here").shown_if(has_moves),
            turn.shown_if(not has_moves and self.is_review),
            play.only_if(has_moves, "The game is over here").shown_if(has_moves),
            *self._variation_commands(),
            tool("Threats", self._toggle_threats, ("o", "pad y"), icon="target"),
            *clipboard_commands(self, self._begin_at),
            help_command(self),
            self.back(),
        ]

    def advance(self, milliseconds: int) -> None:
        super().advance(milliseconds)
        position, judgement = self.position, self._in_question()
        to_explain = [position] if self._is_asked else []
        if judgement and not judgement.kept_result:
            to_explain = [position, position.play(judgement.column)]
        elif not self.is_review and self._analyst.findings.best(position):
            to_explain = [position]
        self._analyst.work(to_explain, [position, *(n.position for n in self.cursor.end.path)])

    def interrupted(self) -> None:
        self._analyst.work()

    def closing(self) -> None:
        self._analyst.work()

    def _steps(self) -> list[Command]:
        """Through the ghosts while there are any, and otherwise through the moves."""
        cursor, step = self.cursor, partial(Command, place=Place.STEP, repeats=True)
        go_back, can_go_back = partial(self._go, cursor.parent or cursor), bool(cursor.parent)
        go_on, can_go_on = (
            partial(self._go, [*cursor.variations, cursor][0]),
            bool(cursor.variations),
        )
        if why := self.why:
            go_back, can_go_back = partial(why.step, -1), why.shown > 0
            go_on, can_go_on = partial(why.step, 1), why.shown < why.length
        return [
            step("Earlier", go_back, BACK_KEYS, icon="back", enabled=can_go_back),
            step("Later", go_on, FORWARD_KEYS, icon="forward", enabled=can_go_on),
        ]

    def _variation_commands(self) -> list[Command]:
        is_aside, card = self.cursor.branch is not None, partial(Command, place=Place.CARD)
        promote = card("Make main line", self._promote, ("m",), icon="promote")
        delete = card("Delete variation", self._ask_to_delete, ("d", "delete"), icon="trash")
        refusal = "Go to a move in a variation first"
        return [
            command.only_if(is_aside, refusal).shown_if(is_aside) for command in (promote, delete)
        ]

    def _in_question(self) -> Judgement | None:
        if not (self.is_review and self.cursor.variations):
            return None
        return self.commentary.judgement(self.cursor.variations[0])

    def _go(self, node: Node) -> None:
        self._cursor, self._why, self._is_asked = node, None, False

    def _save(self) -> None:
        saved.save_analysis(self.profile, self._id, self._lineup, self.cursor)

    def _begin_at(self, position: Position) -> None:
        self._id = uuid4().hex
        self._go(Node.leading_to(position))
        self._save()

    def _ask(self) -> None:
        self._is_asked, self._why = not self._is_asked, None

    def _toggle_threats(self) -> None:
        self._shows_threats = not self._shows_threats
        if self._shows_threats and not self.scene().threats:
            self.stage.toast("Neither side has a threat yet")

    def _promote(self) -> None:
        self.cursor.promote()
        self._save()

    def _ask_to_delete(self) -> None:
        about = "Its moves, and the variations within it, cannot be brought back."
        delete = Command("Delete", self._delete)
        self.stage.open(QuestionPage(self.stage, "Delete this variation?", about, delete))

    def _delete(self) -> None:
        if (branch := self.cursor.branch) and branch.parent:
            branch.remove()
            self._go(branch.parent)
            self._save()

    def _opponent_page(self, stage: Stage) -> OpponentPage:
        return OpponentPage(stage, self.position, self._lineup, self._start_game)

    def _go_to_turning_point(self) -> None:
        if not (review := self.commentary.review()):
            self.stage.toast("The moves are still being judged")
        elif review.deciding_move:
            self._go(self.cursor.end.path[review.deciding_move.ply - self.cursor.root.position.ply])
        else:
            self.stage.toast("No move changed the result")
