"""What the flags of `fourfall connect4` ask of a full-screen front end."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from fourfall.connect4 import Position
from fourfall.connect4.playable import playable
from fourfall.connect4.rules import STANDARD
from fourfall.play.connect4 import games
from fourfall.play.connect4.games import Seats
from fourfall.play.connect4.session import Session
from fourfall.play.profile import Profile
from fourfall.storage.settings import Seat


class Request(NamedTuple):
    sizes: Mapping[str, int]
    start: Position | None
    first: str | None
    second: str | None
    seed: int | None

    def session(self, profile: Profile) -> Session | None:
        """Any flag goes straight into a game. Without seats, it has the last ones."""
        if not (self.sizes or self.start or self.first or self.second or self.seed is not None):
            return None
        seats = games.remembered(profile)[1]
        if self.first or self.second:
            seats = Seats(Seat(self.first or Seat.HUMAN), Seat(self.second or Seat.HUMAN))
        start = self.start or Position(playable(replace(STANDARD, **self.sizes)))
        return Session(profile, start, seats, self.seed)
