"""Two participants over one game or many: their names, their colours and the running score."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from fourfall.connect4 import Player
from fourfall.screens.connect4.participants import Participant, participant
from fourfall.screens.names import PLAYERS, YOU, two_names
from fourfall.screens.palette import Colour
from fourfall.screens.worker import Worker
from fourfall.storage.settings import Seat, Settings


@dataclass(frozen=True)
class Lineup:
    """Who has which colour, and which colour starts. This is what a stored game keeps."""

    seats: Mapping[Colour, Seat]
    names: Mapping[Colour, str]
    starter: Colour = Colour.RED

    @classmethod
    def of(cls, red: Seat, yellow: Seat) -> "Lineup":
        seats = {Colour.RED: red, Colour.YELLOW: yellow}
        if red is yellow is Seat.HUMAN:
            return cls(seats, dict(zip(Colour, PLAYERS, strict=True)))
        if Seat.HUMAN in (red, yellow):
            return cls(seats, {c: YOU if s is Seat.HUMAN else "Computer" for c, s in seats.items()})
        return cls(seats, {colour: f"{colour.title()} computer" for colour in Colour})

    @property
    def people(self) -> int:
        return sum(seat is Seat.HUMAN for seat in self.seats.values())

    def colour_of(self, player: Player) -> Colour:
        return self.starter.of(player)

    def winning_colour(self, winner: Player | None) -> Colour | None:
        return self.colour_of(winner) if winner else None

    def is_person(self, player: Player) -> bool:
        return self.seats[self.colour_of(player)] is Seat.HUMAN

    def own_colour(self, settings: Settings) -> Colour:
        """That of the player whose settings these are."""
        if self.people == 1:
            return next(colour for colour in Colour if self.seats[colour] is Seat.HUMAN)
        return Colour.YELLOW if settings.connect4_takes_yellow else Colour.RED

    def named(self, settings: Settings) -> "Lineup":
        """With the names that the people have given."""
        own = self.own_colour(settings)
        if self.people == 1:
            return replace(self, names={**self.names, own: settings.player_name or YOU})
        if self.people:
            given = two_names(settings)
            return replace(self, names=dict(zip((own, own.other), given, strict=True)))
        return self


TWO_PEOPLE = Lineup(
    dict.fromkeys(Colour, Seat.HUMAN), {colour: colour.title() for colour in Colour}
)
"""For a board on which the sides are known only by their colours."""


@dataclass
class Match:
    lineup: Lineup
    participants: Mapping[Colour, Participant]
    wins: Counter[Colour | None] = field(default_factory=Counter)  # None counts the draws

    @classmethod
    def here(cls, worker: Worker, lineup: Lineup, seed: int | None = None) -> "Match":
        """Between people at this screen and the computer."""
        seeds = {Colour.RED: seed, Colour.YELLOW: None if seed is None else seed + 1}
        return cls(lineup, {c: participant(worker, lineup.seats[c], seeds[c]) for c in Colour})

    def participant(self, player: Player) -> Participant:
        return self.participants[self.lineup.colour_of(player)]

    def change_starter(self) -> None:
        self.lineup = replace(self.lineup, starter=self.lineup.starter.other)

    def stop(self) -> None:
        for each in self.participants.values():
            each.stop()
