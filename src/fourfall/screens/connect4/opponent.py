"""Choose whom to play against, from a position on the analysis board."""

from collections.abc import Callable
from dataclasses import replace

from fourfall.connect4 import Position
from fourfall.screens.commands import Command, Option, Place
from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.match import Lineup
from fourfall.screens.pages import Page, Stage
from fourfall.screens.palette import Colour
from fourfall.storage.settings import Seat

StartGame = Callable[[Stage, Position, Lineup], Page]


class OpponentPage(Page):
    """The player takes the side that is to move."""

    title, is_overlay = "Play from here", True

    def __init__(self, stage: Stage, position: Position, lineup: Lineup, start: StartGame) -> None:
        super().__init__(stage)
        self._position, self._starter, self._start = position, lineup.starter, start
        self._own = lineup.colour_of(position.turn)
        levels = (seat for seat in lineup.seats.values() if seat is not Seat.HUMAN)
        self._opponent = next(levels, Seat.BEST)

    def text(self) -> list[str]:
        return [f"You play {self._own}. Who plays {self._own.other}?"]

    def options(self) -> list[Option]:
        return [Option.of("Opponent", list(Seat), self._opponent, self._choose, wording.seat)]

    def commands(self) -> list[Command]:
        play = Command("Play", self._play, icon="play", place=Place.PRIMARY)
        return [Command("Cancel", self.close), play, self.back()]

    def _choose(self, seat: Seat) -> None:
        self._opponent = seat

    def _play(self) -> None:
        seats = {self._own: Seat.HUMAN, self._own.other: self._opponent}
        lineup = replace(Lineup.of(seats[Colour.RED], seats[Colour.YELLOW]), starter=self._starter)
        self.close()
        self.stage.open(
            self._start(self.stage, self._position, lineup.named(self.profile.settings))
        )
