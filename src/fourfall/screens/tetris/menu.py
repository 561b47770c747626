"""Choose a mode and start, or pick up a stored game."""

from dataclasses import replace
from functools import partial

from fourfall._support.levels import HUMAN
from fourfall.arena.process import runnable
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.dialogs import PromptPage, loader
from fourfall.screens.lists import YOUR_GAMES
from fourfall.screens.online import INVITE
from fourfall.screens.pages import Page, Stage
from fourfall.screens.people import people_command
from fourfall.screens.settings import settings_command
from fourfall.screens.tetris import records, wording
from fourfall.screens.tetris.game import TetrisPage, load_saved_game
from fourfall.screens.tetris.history import TetrisHistory
from fourfall.screens.tetris.new_game import NewGame, remembered_goal
from fourfall.screens.tetris.online import invitation
from fourfall.screens.tetris.practice import PracticePage
from fourfall.screens.tetris.records import RANKED_MODES
from fourfall.screens.tetris.round_page import help_command
from fourfall.screens.tetris.trainer import OpenersPage, PerfectClearsPage
from fourfall.screens.tetris.versus import VersusPage
from fourfall.screens.text_editor import TextEditor
from fourfall.storage.settings import (
    LONGEST_LINE,
    MATCH_LENGTHS,
    PROGRAM,
    TETRIS_OPPONENTS,
    lines_setting,
)
from fourfall.tetris import Mode
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.rules.modes import MODES
from fourfall.tetris.rules.setup import MAX_START_LEVEL

START_LEVELS = range(1, MAX_START_LEVEL + 1)


def page_for(stage: Stage, wanted: NewGame) -> Page:
    if MODES[wanted.mode].has_opponent:
        return VersusPage(stage, wanted)
    if not MODES[wanted.mode].is_editable:
        return TetrisPage(stage, wanted)
    empty, last = PracticePosition(wanted.rows, wanted.columns), records.last_set_up(stage.profile)
    fits = last is not None and (last.rows, last.columns) == (empty.rows, empty.columns)
    layout = last if last and fits and not wanted.queue else empty
    return PracticePage(stage, layout, wanted.seed, wanted.fumen, wanted.queue)


class TetrisMenu(Page):
    title = "Tetris"

    def __init__(self, stage: Stage, wanted: NewGame | None = None) -> None:
        """Of `wanted`, the size of the well and the seed are kept."""
        super().__init__(stage)
        self._wanted = wanted or NewGame()

    @property
    def subtitle(self) -> str:
        return "Choose a mode"

    @property
    def mode(self) -> Mode:
        return Mode(self.profile.settings.tetris_mode)

    def shown(self) -> None:
        self._best = {
            (mode, goal): records.best(self.profile, mode, 1, goal)
            for mode in RANKED_MODES
            for goal in records.goals_of(mode)
        }
        self._unfinished = records.unfinished(self.profile)

    def about(self, mode: Mode) -> str:
        return MODES[mode].about.format(goal=self._goal(mode) or MODES[mode].goal_lines)

    def best(self, mode: Mode) -> str:
        best = self._best.get((mode, self._goal(mode)), [])
        return "".join(wording.headline(mode, record.summary.tally) for record in best)

    def text(self) -> list[str]:
        best = self.best(self.mode)
        return [self.about(self.mode), f"Your best is {best}." if best else ""]

    def options(self) -> list[Option]:
        mode, setter, settings = self.mode, self.profile.setter, self.profile.settings
        options = [Option.of("Mode", list(Mode), mode, setter("tetris_mode"), str.title)]
        if MODES[mode].has_levels:
            options.append(
                Option.of(
                    "Starting level", START_LEVELS, settings.tetris_level, setter("tetris_level")
                )
            )
        if lengths := MODES[mode].lengths:
            options.append(
                Option.picker("Lines", lengths, self._goal(mode), setter(lines_setting(mode)))
            )
        return options + (self._versus_options() if MODES[mode].has_opponent else [])

    def offer(self) -> Command | None:
        """The last game of this mode that was left halfway."""
        for record in self._unfinished:
            if record.summary.mode is self.mode:
                resume = loader(self.stage, partial(load_saved_game, self.stage, record))
                summary = wording.summary(
                    record.summary.mode, record.summary.tally, record.summary.goal
                )
                return Command("Continue", resume, place=Place.CARD, detail=summary)
        return None

    def places(self) -> list[Command]:
        seed = self._wanted.seed
        openers, clears = partial(OpenersPage, seed=seed), partial(PerfectClearsPage, seed=seed)
        return [
            Command("Openers", self.opener(openers), icon="book"),
            Command("Perfect clears", self.opener(clears), icon="target"),
            Command(YOUR_GAMES, self.opener(TetrisHistory), icon="chart"),
        ]

    def starts(self) -> list[Command]:
        has_bot = not MODES[self.mode].is_editable and not self._faces(HUMAN)
        watch = Command("Watch the bot", partial(self.play, autoplay=True), icon="bot")
        invite = Command(INVITE, self.opener(invitation), icon="link")
        choose = Command("Choose the program", self._ask_for_program, icon="edit")
        return [
            *([choose] if self._faces(PROGRAM) else []),
            *([watch] if has_bot else []),
            *([invite] if MODES[self.mode].has_opponent else []),
            Command("Play", self.play, icon="play", place=Place.PRIMARY),
        ]

    def commands(self) -> list[Command]:
        return [
            *filter(None, [self.offer()]),
            *self.starts(),
            *self.places(),
            people_command(self),
            help_command(self, Place.TOOL),
            settings_command(self, has_tetris=True),
            self.back(),
        ]

    def play(self, *, autoplay: bool = False) -> None:
        settings = self.profile.settings
        if self._faces(PROGRAM) and not settings.tetris_program:
            self._ask_for_program()
        else:
            wanted = replace(self._wanted.as_remembered(settings), autoplay=autoplay)
            self.stage.open(page_for(self.stage, wanted))

    def _goal(self, mode: Mode) -> int | None:
        return remembered_goal(self.profile.settings, mode)

    def _faces(self, opponent: str) -> bool:
        return MODES[self.mode].has_opponent and self.profile.settings.tetris_opponent == opponent

    def _versus_options(self) -> list[Option]:
        setter, settings = self.profile.setter, self.profile.settings
        opponent = settings.tetris_opponent
        pad = Option.switch(
            "Second person has a gamepad", settings.second_gamepad, setter("second_gamepad")
        )
        return [
            Option.of(
                "Opponent",
                TETRIS_OPPONENTS,
                opponent,
                setter("tetris_opponent"),
                wording.opponent_name,
            ),
            Option.picker(
                "First to", MATCH_LENGTHS, settings.tetris_first_to, setter("tetris_first_to")
            ),
            *([pad] if opponent == HUMAN else []),
        ]

    def _ask_for_program(self) -> None:
        def take(command: str) -> None:
            runnable(command)
            self.profile.change(tetris_program=command)

        about = "Type the command that starts a bot which speaks the Tetris Bot Protocol."
        editor = TextEditor(self.profile.settings.tetris_program, longest=LONGEST_LINE)
        self.stage.open(PromptPage(self.stage, "An outside bot", about, editor, take))
