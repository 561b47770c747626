"""Choose a mode and start, or pick up a stored game."""

from dataclasses import replace
from functools import partial

from fourfall.play.commands import Command, Option, Place
from fourfall.play.dialogs import Steps, loader
from fourfall.play.lists import Entry, ListPage
from fourfall.play.pages import Page, Stage
from fourfall.play.settings import settings_command
from fourfall.play.tetris import records, wording
from fourfall.play.tetris.game import TetrisPage, help_command, resuming
from fourfall.play.tetris.new_game import NewGame
from fourfall.play.tetris.records import RANKED_MODES, Record
from fourfall.play.tetris.replay import watching
from fourfall.tetris import Mode
from fourfall.tetris.modes import MENU_MODES, MODES
from fourfall.tetris.setup import MAX_START_LEVEL

LEVELS = range(1, MAX_START_LEVEL + 1)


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
        self._best = {mode: records.best(self.profile, mode, 1) for mode in RANKED_MODES}
        self._unfinished = records.unfinished(self.profile)

    def best(self, mode: Mode) -> str:
        return "".join(wording.headline(mode, best.tally) for best in self._best.get(mode, []))

    def text(self) -> list[str]:
        best = self.best(self.mode)
        return [MODES[self.mode].about, f"Your best is {best}." if best else ""]

    def options(self) -> list[Option]:
        setter, level = self.profile.setter, self.profile.settings.tetris_level
        options = [Option.of("Mode", MENU_MODES, self.mode, setter("tetris_mode"), str.title)]
        if MODES[self.mode].has_levels:
            options.append(Option.of("Starting level", LEVELS, level, setter("tetris_level")))
        return options

    def offer(self) -> Command | None:
        """The last game of this mode that was left halfway."""
        for record in self._unfinished:
            if record.mode is self.mode:
                resume = loader(self.stage, partial(resuming, self.stage, record))
                summary = wording.summary(record.mode, record.tally)
                return Command("Continue", resume, place=Place.CARD, detail=summary)
        return None

    def commands(self) -> list[Command]:
        return [
            *filter(None, [self.offer()]),
            Command("Saved games", self.opener(SavedGames), icon="history"),
            Command("Records", self.opener(partial(RecordsPage, mode=self.mode)), icon="trophy"),
            Command("Watch the bot", partial(self.play, autoplay=True), icon="bot"),
            Command("Play", self.play, icon="play", place=Place.PRIMARY),
            help_command(self, Place.TOOL),
            settings_command(self),
            self.back(),
        ]

    def play(self, *, autoplay: bool = False) -> None:
        wanted = self._wanted.with_remembered_mode(self.profile.settings)
        self.stage.open(TetrisPage(self.stage, replace(wanted, autoplay=autoplay)))


class SavedGames(ListPage):
    title = "Tetris"

    @property
    def subtitle(self) -> str:
        return "Saved games"

    def read(self) -> list[Entry]:
        return [
            Entry(
                record.mode.title(),
                wording.achievement(record.tally),
                record.played,
                loader(self.stage, partial(resuming, self.stage, record)),
                partial(self.profile.discard, record.id, records.UNFINISHED),
            )
            for record in records.unfinished(self.profile)
        ]


class RecordsPage(ListPage):
    title, opening = "Tetris", "Watch replay"

    def __init__(self, stage: Stage, mode: Mode) -> None:
        super().__init__(stage)
        self.mode = mode if mode in RANKED_MODES else RANKED_MODES[0]

    @property
    def subtitle(self) -> str:
        return "Records"

    def options(self) -> list[Option]:
        return [Option.of("Mode", RANKED_MODES, self.mode, self._show, str.title)]

    def read(self) -> list[Entry]:
        self.when_empty = f"No records yet. Finish a game of {self.mode.title()} to set one."
        return [
            Entry(
                wording.headline(record.mode, record.tally),
                wording.achievement(record.tally),
                record.played,
                loader(self.stage, partial(self._watching, record)),
                figures=wording.figures(record.tally),
            )
            for record in records.best(self.profile, self.mode)
        ]

    def _show(self, mode: Mode) -> None:
        self.mode, self.selected = mode, 0
        self.shown()

    def _watching(self, record: Record) -> Steps:
        replay = yield from records.loading(self.profile, record)
        return (yield from watching(self.stage, replay))
