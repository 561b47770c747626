"""What a player asks for when they start a game."""

from dataclasses import dataclass, replace
from typing import Self

from fourfall.storage.settings import Settings
from fourfall.tetris import Game, Mode
from fourfall.tetris.game import engine_of
from fourfall.tetris.modes import MODES
from fourfall.tetris.setup import COLUMNS, ROWS


@dataclass(frozen=True, kw_only=True)
class NewGame:
    mode: Mode = Mode.MARATHON
    level: int = 1
    rows: int = ROWS
    columns: int = COLUMNS
    seed: int | None = None
    autoplay: bool = False

    @classmethod
    def like(cls, game: Game) -> Self:
        level = engine_of(game).setup.level
        return cls(mode=game.mode, level=level, rows=game.rows, columns=game.columns)

    @property
    def counts(self) -> bool:
        """Whether it may set a record."""
        is_usual = (self.rows, self.columns, self.seed) == (ROWS, COLUMNS, None)
        return is_usual and not self.autoplay and MODES[self.mode].ranking is not None

    def start(self, settings: Settings, countdown: int = 0) -> Game:
        return Game(
            mode=self.mode,
            level=self.level,
            rows=self.rows,
            columns=self.columns,
            seed=self.seed,
            handling=settings.handling,
            countdown=countdown,
        )

    def with_remembered_mode(self, settings: Settings) -> Self:
        mode = Mode(settings.tetris_mode)
        return replace(
            self, mode=mode, level=settings.tetris_level if MODES[mode].has_levels else 1
        )
