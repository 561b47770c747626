"""What the flags of `fourfall connect4` ask of a full-screen front end."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fourfall.connect4 import Position
from fourfall.connect4.game.playable import playable
from fourfall.connect4.game.rules import STANDARD
from fourfall.play.connect4.game import Connect4Page
from fourfall.play.connect4.match import Lineup
from fourfall.play.connect4.menu import Connect4Menu, remembered_lineup
from fourfall.play.pages import PageMaker, Stage
from fourfall.storage.settings import Seat


class Request(NamedTuple):
    sizes: Mapping[str, int]
    start: Position | None
    first: str | None
    second: str | None
    seed: int | None

    def route(self) -> list[PageMaker]:
        """Any flag goes straight into a game."""
        has_flags = self.sizes or self.start or self.first or self.second or self.seed is not None
        return [Connect4Menu, self._game] if has_flags else [Connect4Menu]

    def _game(self, stage: Stage) -> Connect4Page:
        lineup = remembered_lineup(stage.profile.settings)
        if self.first or self.second:
            lineup = Lineup.of(Seat(self.first or Seat.HUMAN), Seat(self.second or Seat.HUMAN))
        start = self.start or Position(playable(replace(STANDARD, **self.sizes)))
        return Connect4Page.starting(stage, start, lineup, self.seed)
