"""The page on which Connect Four is played and reviewed."""

from functools import partial

from fourfall.connect4 import IllegalMoveError, Player, Position
from fourfall.connect4.game import diagram
from fourfall.connect4.game.playable import playable
from fourfall.play.commands import Command, KeyHint, Place
from fourfall.play.connect4 import wording
from fourfall.play.connect4.analysis import HINT_SECONDS, Analysis
from fourfall.play.connect4.analyst import Analyst
from fourfall.play.connect4.commentary import Commentary
from fourfall.play.connect4.hand import Hand
from fourfall.play.connect4.jobs import AnalyzeJob
from fourfall.play.connect4.match import Lineup, Match
from fourfall.play.connect4.motion import Motion
from fourfall.play.connect4.saved import Keeper, SavedGame
from fourfall.play.connect4.session import Phase, Session
from fourfall.play.connect4.tree import Node
from fourfall.play.dialogs import HelpPage
from fourfall.play.inputs import CLICK, POINT, SIDEWAYS, Input
from fourfall.play.pages import Page, Stage
from fourfall.play.settings import settings_command

NUMBER_KEYS = {key: column for column, key in enumerate("1234567890")}
DROP_KEYS = ("return", "space", "down")
UNDO_KEYS, REDO_KEYS = ("u", "ctrl z", "backspace", "pad back"), ("y", "ctrl y")
NO_HINT = "A hint is for when it is your move"
NO_REVIEW = "A review needs a finished game. Press A for an analysis of this one."
NO_TURNING_POINT = "The review of a finished game shows its turning point"
BOARD_KEYS = [
    KeyHint(["←", "→"], "Choose a column"),
    KeyHint(["Enter", "↓"], "Drop"),
    KeyHint(["1", "…", "0"], "Columns 1 to 10"),
]


class Connect4Page(Page):
    title = "Connect Four"

    def __init__(self, stage: Stage, session: Session) -> None:
        super().__init__(stage)
        self._motion = Motion(self.profile, stage.play_sound)
        self._analyst = Analyst(self.profile.worker)
        self._begin(session)

    @classmethod
    def starting(
        cls, stage: Stage, start: Position, lineup: Lineup, seed: int | None = None
    ) -> "Connect4Page":
        match = Match.here(stage.profile.worker, lineup, seed)
        return cls(stage, Session(match, Node.leading_to(start), Keeper(stage.profile)))

    @classmethod
    def resuming(cls, stage: Stage, saved: SavedGame) -> "Connect4Page":
        match = Match.here(stage.profile.worker, saved.lineup)
        session = Session(match, saved.head(), Keeper(stage.profile, saved))
        session.go_to(saved.cursor)
        if session.is_finished:
            session.start_review()
        return cls(stage, session)

    @property
    def subtitle(self) -> str:
        return wording.subtitle(self.session)

    @property
    def is_moving(self) -> bool:
        return self.motion.is_moving or self.hand.is_shaking

    @property
    def motion(self) -> Motion:
        self._motion.follow(self.session)
        return self._motion

    @property
    def analysis(self) -> Analysis:
        return self._analyst.analysis

    @property
    def shows_analysis(self) -> bool:
        return self.session.phase is Phase.REVIEWING or self.profile.settings.connect4_analysis

    @property
    def is_aiming(self) -> bool:
        return self.session.phase is Phase.CHOOSING and not self.motion.is_open

    @property
    def commentary(self) -> Commentary:
        wants_hint = self._hinted is self.session.cursor
        return Commentary(
            self.session, self.analysis, self.shows_analysis, wants_hint, self._analyst.is_compiling
        )

    def commands(self) -> list[Command]:
        tools = [*self._tools(), self.help_command(self), settings_command(self), self.back()]
        return [*self._steps(), *self._buttons(), *tools]

    def help_command(self, page: Page) -> Command:
        """For `page` to offer. It lists this page's keys."""

        def make(stage: Stage) -> HelpPage:
            about = wording.how_to_play(self.session.position.rules)
            keys = [command.hint for command in self.commands() if "return" not in command.keys]
            return HelpPage(stage, about, BOARD_KEYS + keys, wording.GAMEPAD)

        keys = "?", "/", "f1"
        return Command(HelpPage.title, page.opener(make), keys, icon="help", place=Place.TOOL)

    def handle(self, event: Input) -> bool:
        return not event.is_release and (self._handle_board(event) or super().handle(event))

    def advance(self, milliseconds: int) -> None:
        self.hand.advance(milliseconds)
        self.motion.advance(milliseconds)
        self._analyst.listen()
        if self.session.advance(0 if self.motion.is_open else milliseconds):
            self.stage.is_stale = True
        self._analyst.want(self._next_job())

    def shown(self) -> None:
        for participant in self.session.match.participants.values():
            participant.get_ready()

    def closing(self) -> None:
        self.session.match.stop()
        self._analyst.want(None)

    def _steps(self) -> list[Command]:
        session = self.session
        icons = ("back", "forward") if session.phase is Phase.REVIEWING else ("undo", "redo")
        undo, redo = partial(session.step, -1), partial(session.step, 1)
        step = partial(Command, place=Place.STEP)
        return [
            step("Undo", undo, UNDO_KEYS, icon=icons[0], enabled=session.index > 0),
            step("Redo", redo, REDO_KEYS, icon=icons[1], enabled=bool(session.cursor.variations)),
        ]

    def _buttons(self) -> list[Command]:
        """All have their keys at all times, but only one or two have a button."""
        session, phase = self.session, self.session.phase
        is_review, is_over = phase is Phase.REVIEWING, session.position.outcome is not None
        is_stopped = phase is Phase.BROWSING or (is_review and not is_over)
        hint = Command("Hint", self._ask_for_hint, ("h", "pad x"), icon="hint")
        review = Command("Review", session.start_review, ("r",))
        turn = Command("Turning point", self._go_to_turning_point, ("t",))
        go_on_name = "Try again from here" if is_review else "Play on from here"
        go_on = Command(go_on_name, session.play_from_here, ("return",), place=Place.PRIMARY)
        again_name, again_place = (
            ("Rematch", Place.PRIMARY) if is_over else ("New game", Place.BUTTON)
        )
        again = Command(again_name, self._new_game, ("n",), place=again_place)
        return [
            hint.only_if(phase is Phase.CHOOSING, NO_HINT).shown_if(not (is_over or is_stopped)),
            review.only_if(session.is_finished, NO_REVIEW).shown_if(phase is Phase.OVER),
            turn.only_if(is_review, NO_TURNING_POINT).shown_if(is_review and is_over),
            go_on.only_if(is_stopped).shown_if(is_stopped),
            again.shown_if(not is_stopped),
        ]

    def _tools(self) -> list[Command]:
        tool, host = partial(Command, place=Place.TOOL), self.stage.host
        is_live = self.session.phase is not Phase.REVIEWING
        analysis = tool("Analysis", self._toggle_analysis, ("a", "pad y"), icon="chart")
        copy = tool("Copy the position", self._copy, ("ctrl c",), icon="copy")
        paste = tool("Paste a position", self._paste, ("ctrl v",), icon="paste")
        clipboard = [copy, paste] if host.clipboard else []
        return [analysis.only_if(is_live).shown_if(is_live), *clipboard]

    def _handle_board(self, event: Input) -> bool:
        session, meaning = self.session, event.meaning
        if meaning in (POINT, CLICK):
            self.hand.aim(event.cell[0])
            if meaning == CLICK and not self.hand.has_just_dropped:
                self._drop(self.hand.column)
        elif meaning in SIDEWAYS and session.phase is Phase.REVIEWING:
            session.step(SIDEWAYS[meaning])
        elif meaning in SIDEWAYS and session.phase in (Phase.CHOOSING, Phase.WAITING):
            self.hand.shift(SIDEWAYS[meaning])
        elif meaning in NUMBER_KEYS or (meaning in DROP_KEYS and session.phase is Phase.CHOOSING):
            if event.is_press:
                self._drop(NUMBER_KEYS.get(meaning, self.hand.column))
        else:
            return False
        return True

    def _drop(self, column: int) -> None:
        if self.is_aiming:
            try:
                self.session.drop(column)
                self.hand.dropped(column)
            except IllegalMoveError as error:
                self.hand.refused(column)
                self.stage.play_sound("refuse")
                self.stage.toast(str(error))

    def _next_job(self) -> AnalyzeJob | None:
        session = self.session
        if session.phase is Phase.WAITING and session.mover.needs_solver:
            return None
        if self._hinted is session.cursor and not self.analysis.has_had(
            session.position, HINT_SECONDS
        ):
            return AnalyzeJob(session.position, HINT_SECONDS)
        if self.shows_analysis:
            return self.analysis.next_job(
                [node.position for node in session.line], session.position
            )
        return None

    def _begin(self, session: Session) -> None:
        self.session, self.hand = session, Hand(session.position.rules.columns)
        self._hinted: Node | None = None
        self._motion.follow(session)

    def _start_from(self, position: Position) -> None:
        playable(position.rules)
        former = self.session
        former.match.stop()
        self._begin(Session(former.match, Node.leading_to(position), Keeper(self.profile)))
        is_kept = former.head.position.ply and not former.is_finished
        if is_kept:
            former.save()  # it may have come from a flag, and have had no move since
        self.stage.toast("The last game is kept under Saved games" if is_kept else "")

    def _new_game(self) -> None:
        match, is_rematch = self.session.match, self.session.is_finished
        if is_rematch:
            match.change_starter()
        self._start_from(Position(self.session.position.rules))
        if is_rematch:
            self.stage.toast(wording.who_starts(match.lineup))

    def _ask_for_hint(self) -> None:
        self._hinted = self.session.cursor

    def _go_to_turning_point(self) -> None:
        if not (review := self.commentary.review()):
            self.stage.toast("The moves are still being judged")
        elif review.deciding_move:
            self.session.go_to(review.deciding_move.ply - self.session.head.root.position.ply)
        else:
            self.stage.toast("No move changed the result")

    def _toggle_analysis(self) -> None:
        self.profile.change(connect4_analysis=not self.profile.settings.connect4_analysis)

    def _copy(self) -> None:
        if clipboard := self.stage.host.clipboard:
            clipboard.copy(str(self.session.position))
            self.stage.toast("Copied the position")

    def _paste(self) -> None:
        clipboard = self.stage.host.clipboard
        if not (text := clipboard.paste().strip() if clipboard else ""):
            raise ValueError("there is no text to paste")
        self._start_from(Position.parse(text, self.session.position.rules))
        if (letters := diagram.letters_in(text)) != diagram.LETTERS:
            colours = [self.session.match.lineup.colour_of(player).title() for player in Player]
            self.stage.toast(diagram.swap_notice(letters, colours))
        if not self.session.is_finished:
            self.session.save()
