"""The analysis board: move for both sides, keep variations, and ask why. A review is one too."""

from dataclasses import replace
from functools import partial

from fourfall.connect4 import Judgement, Position
from fourfall.screens.commands import REDO_KEYS, UNDO_KEYS, Command, KeyHint, Place
from fourfall.screens.connect4.analyst import Analyst
from fourfall.screens.connect4.board import BOARD_KEYS, BoardPage
from fourfall.screens.connect4.clipboard import clipboard_commands
from fourfall.screens.connect4.commentary import Commentary
from fourfall.screens.connect4.editor import EditorPage
from fourfall.screens.connect4.help import help_command
from fourfall.screens.connect4.hints import WORKING
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.connect4.opponent import OpponentPage, StartGame
from fourfall.screens.connect4.scene import Note, Scene
from fourfall.screens.connect4.study import Study
from fourfall.screens.connect4.tree import Node
from fourfall.screens.connect4.why import Why
from fourfall.screens.dialogs import QuestionPage
from fourfall.screens.pages import Stage
from fourfall.screens.palette import Colour

AIM_KEYS = {"up": -1, "down": 1}
ANALYSIS_KEYS = [KeyHint(["↑", "↓"], "Choose a column"), KeyHint(["Enter"], "Drop"), BOARD_KEYS[-1]]
BACK_KEYS, FORWARD_KEYS = ("left", *UNDO_KEYS), ("right", *REDO_KEYS)
GAMEPAD = (
    "On a gamepad, left and right step through the moves. Up and down choose a column, and A "
    "drops. X asks why, and Y shows or hides the threats."
)


class AnalysisPage(BoardPage):
    """`start_game` opens a game from a position."""

    aim_keys, drop_keys, board_keys = AIM_KEYS, ("return", "space"), ANALYSIS_KEYS

    def __init__(
        self, stage: Stage, cursor: Node, lineup: Lineup, start_game: StartGame, saved_id: str = ""
    ) -> None:
        super().__init__(stage)
        self._study, self._start_game = Study(self.profile, cursor, lineup, saved_id), start_game
        self._analyst = Analyst(self.profile.worker)
        self._is_asked, self._shows_threats = False, True
        self._why: Why | None = None

    @property
    def cursor(self) -> Node:
        return self._study.cursor

    @property
    def takes_move(self) -> bool:
        return bool(self.position.legal_moves) and not self._is_asked

    @property
    def starter(self) -> Colour:
        return self._study.lineup.starter

    @property
    def subtitle(self) -> str:
        return "Review" if self._study.is_review else "Analysis board"

    @property
    def commentary(self) -> Commentary:
        study, findings = self._study, self._analyst.findings
        return Commentary(
            study.lineup, study.line, self.cursor, findings, self._analyst.is_compiling
        )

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
        return self._study.move_in_question or self.cursor

    def mark_resignation(self) -> None:
        """The game was given up in the position on view, so it can be reviewed."""
        self._study.resigned_at = self.cursor

    def play(self, column: int) -> None:
        self._study.play(column)
        self._go(self.cursor)

    def select(self, node: Node) -> None:
        """A review shows the position before a move, so that a better one can be tried there."""
        self._go(node)
        if self._study.is_review and node.parent:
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
            scene.show_judgement(judgement)
        if self._shows_threats:
            scene.show_threats(self.position)
        return scene

    def note(self) -> Note:
        commentary, heading = self.commentary, self.commentary.evaluation()
        if self._is_asked:
            return Note(heading, why.text(self.name_of) if (why := self.why) else WORKING)
        if judgement := self._in_question():
            return commentary.lesson(judgement)
        if self._study.is_at_end_of_review:
            return commentary.summary()
        return commentary.outlook()

    def commands(self) -> list[Command]:
        tool, has_moves = partial(Command, place=Place.TOOL), bool(self.position.legal_moves)
        goes_on = has_moves and not self._study.is_at_end_of_review
        why = Command("Hide why" if self._is_asked else "Why?", self._ask, ("w", "h", "pad x"))
        turn = Command("Turning point", self._go_to_turning_point, ("t",))
        mistake = tool("Next mistake", self._go_to_next_mistake, ("n",), icon="far forward")
        play = Command("Play from here", self.opener(self._opponent_page), ("p",))
        return [
            *self._steps(),
            why.only_if(has_moves, "The game is over here").shown_if(goes_on),
            turn.shown_if(self._study.is_at_end_of_review),
            play.only_if(has_moves, "The game is over here").shown_if(goes_on),
            *self._variation_commands(),
            mistake.shown_if(self._study.is_review),
            tool("Edit", self.opener(self._editor), ("e",), icon="edit"),
            tool("Threats", self._toggle_threats, ("o", "pad y"), icon="target"),
            *clipboard_commands(self, self._begin_at),
            help_command(self, GAMEPAD),
            self.back(),
        ]

    def advance(self, milliseconds: int) -> None:
        super().advance(milliseconds)
        position, judgement = self.position, self._in_question()
        to_explain = [position] if self._is_asked else []
        if judgement and not judgement.kept_result:
            to_explain = [position, position.play(judgement.column)]
        elif not self._study.is_review and self._analyst.findings.best(position):
            to_explain = [position]
        self._analyst.work(to_explain, [position, *(n.position for n in self._study.line)])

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
        promote = card("Make main line", self._study.promote, ("m",), icon="promote")
        delete = card("Delete variation", self._ask_to_delete, ("d", "delete"), icon="trash")
        refusal = "Go to a move in a variation first"
        return [
            command.only_if(is_aside, refusal).shown_if(is_aside) for command in (promote, delete)
        ]

    def _in_question(self) -> Judgement | None:
        move = self._study.move_in_question
        return self.commentary.judgement(move) if move else None

    def _go(self, node: Node) -> None:
        self._study.cursor, self._why, self._is_asked = node, None, False
        self.hand.is_resting = self._study.move_in_question is not None

    def _begin_at(self, position: Position, starter: Colour | None = None) -> None:
        """A new analysis. The former one stays as it was saved."""
        lineup = replace(self._study.lineup, starter=starter or self.starter)
        self._study = Study(self.profile, Node.leading_to(position), lineup)
        self._study.save()
        self._go(self.cursor)

    def _editor(self, stage: Stage) -> EditorPage:
        def take(position: Position, starter: Colour) -> None:
            if (position, starter) != (self.position, self.starter):
                self._begin_at(position, starter)

        return EditorPage(stage, self.position, self.starter, take)

    def _ask(self) -> None:
        self._is_asked, self._why = not self._is_asked, None

    def _toggle_threats(self) -> None:
        self._shows_threats = not self._shows_threats
        self.stage.toast("Threats are shown" if self._shows_threats else "Threats are hidden")

    def _ask_to_delete(self) -> None:
        about = "Its moves, and the variations within it, cannot be brought back."
        delete = Command("Delete", self._delete)
        self.stage.open(QuestionPage(self.stage, "Delete this variation?", about, delete))

    def _delete(self) -> None:
        self._study.delete_variation()
        self._go(self.cursor)

    def _opponent_page(self, stage: Stage) -> OpponentPage:
        return OpponentPage(stage, self.position, self._study.lineup, self._start_game)

    def _go_to_turning_point(self) -> None:
        review = self.commentary.review()
        deciding = review.deciding_move if review else None
        self._go_to_first([deciding] if deciding else [], "No move changed the result")

    def _go_to_next_mistake(self) -> None:
        """After the last comes the first."""
        mistakes = sorted(self.commentary.mistakes(), key=lambda m: m.ply <= self.position.ply)
        self._go_to_first(mistakes, "There is no mistake in these moves")

    def _go_to_first(self, moves: list[Judgement], when_none: str) -> None:
        if moves:
            self._go(self._study.line[moves[0].ply - self.cursor.root.position.ply])
        else:
            is_judged = self.commentary.review() is not None
            self.stage.toast(when_none if is_judged else "The moves are still being judged")
