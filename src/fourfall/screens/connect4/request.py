"""What the flags of `fourfall connect4` ask of a full-screen front end."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fourfall.connect4 import Position
from fourfall.connect4.game.rules import STANDARD, playable
from fourfall.screens.connect4.choices import remembered_lineup
from fourfall.screens.connect4.game import Connect4Page, analysis_page
from fourfall.screens.connect4.match import TWO_PEOPLE, Lineup
from fourfall.screens.connect4.menu import Connect4Menu
from fourfall.screens.connect4.tree import Node
from fourfall.screens.pages import Page, PageMaker, Stage
from fourfall.screens.palette import Colour
from fourfall.storage.settings import Seat


class Request(NamedTuple):
    sizes: Mapping[str, int]
    start: Position | None
    first: str | None
    second: str | None
    seed: int | None
    analysis: bool

    def route(self) -> list[PageMaker]:
        """Any flag goes straight into a game."""
        has_flags = self.sizes or self.start or self.first or self.second or self.seed is not None
        if self.analysis:
            return [Connect4Menu, self._analysis]
        return [Connect4Menu, self._game] if has_flags else [Connect4Menu]

    def _game(self, stage: Stage) -> Connect4Page:
        lineup = remembered_lineup(stage.profile.settings)
        if self.first or self.second:
            lineup = Lineup.of(Seat(self.first or Seat.HUMAN), Seat(self.second or Seat.HUMAN))
        if self.start:  # a written position means that red moved first
            lineup = replace(lineup, starter=Colour.RED)
        named = lineup.named(stage.profile.settings)
        return Connect4Page.starting(stage, self._position(), named, self.seed)

    def _analysis(self, stage: Stage) -> Page:
        return analysis_page(stage, Node.leading_to(self._position()), TWO_PEOPLE)

    def _position(self) -> Position:
        return self.start or Position(playable(replace(STANDARD, **self.sizes)))
