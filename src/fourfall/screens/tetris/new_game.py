"""What a player asks for when they start a game."""

from dataclasses import dataclass, replace
from typing import Self

from fourfall.storage.settings import PROGRAM, Settings, lines_setting
from fourfall.tetris import Game, Mode
from fourfall.tetris.game.practice import Fumen
from fourfall.tetris.rules.modes import MODES
from fourfall.tetris.rules.setup import COLUMNS, ROWS


def remembered_goal(settings: Settings, mode: Mode) -> int | None:
    return int(getattr(settings, lines_setting(mode))) if MODES[mode].lengths else None


@dataclass(frozen=True, kw_only=True)
class NewGame:
    """In Versus, the `opponent` is "human", a level of the bot, or an outside bot's command."""

    mode: Mode = Mode.MARATHON
    level: int = 1
    goal: int | None = None
    rows: int = ROWS
    columns: int = COLUMNS
    seed: int | None = None
    autoplay: bool = False
    opponent: str = Settings.tetris_opponent
    first_to: int = Settings.tetris_first_to
    fumen: Fumen | None = None  # for Practice, as is the queue, which may be a pattern
    queue: str = ""

    @classmethod
    def like(cls, game: Game) -> Self:
        setup = game.engine.setup
        return cls(
            mode=game.mode, level=setup.level, goal=setup.goal, rows=game.rows, columns=game.columns
        )

    @property
    def counts(self) -> bool:
        """Whether it may set a record."""
        rules = MODES[self.mode]
        is_usual = (self.rows, self.columns, self.seed) == (ROWS, COLUMNS, None)
        has_records = rules.ranking is not None and self.goal in (None, *rules.lengths)
        return is_usual and has_records and not self.autoplay

    def start(self, settings: Settings, countdown: int = 0, player: str = "") -> Game:
        return Game(
            mode=self.mode,
            level=self.level,
            goal=self.goal,
            rows=self.rows,
            columns=self.columns,
            seed=self.seed,
            handling=settings.handling_of(player),
            countdown=countdown,
        )

    def as_remembered(self, settings: Settings) -> Self:
        """The same, with the mode and the options that were last chosen in the menu."""
        mode, opponent = Mode(settings.tetris_mode), settings.tetris_opponent
        return replace(
            self,
            mode=mode,
            level=settings.tetris_level if MODES[mode].has_levels else 1,
            goal=remembered_goal(settings, mode),
            opponent=settings.tetris_program if opponent == PROGRAM else opponent,
            first_to=settings.tetris_first_to,
            fumen=None,
            queue="",
        )
