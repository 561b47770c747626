"""The two sides over one game or many: who plays each, their names and colours, and the score."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from fourfall._support.levels import HUMAN, Controller, Level
from fourfall._support.tasks import Task, TaskSlot
from fourfall.connect4 import Player, Position
from fourfall.connect4.opponents import WITHOUT_SEARCH
from fourfall.screens.connect4.jobs import ChooseJob, WarmUpJob
from fourfall.screens.names import PLAYERS, YOU, two_names
from fourfall.screens.palette import Colour
from fourfall.screens.worker import Worker
from fourfall.storage.settings import Settings

COMPUTER_PAUSE_MS = 650  # lets the last disc land, however quickly the computer decides
SEEDS = 1 << 30


class Participant:
    """Supplies the moves of one side."""

    needs_solver = False  # If so, background analysis pauses during this side's turn.

    @property
    def activity(self) -> str:
        """What it is doing while it is its turn."""
        return "Your move"

    def get_ready(self) -> None:
        """The game has come on screen."""

    def move(self, position: Position, milliseconds: int) -> int | None:
        """Called in each frame of its turn, until it returns a column."""
        raise NotImplementedError

    def stop(self) -> None:
        """The position is no longer the one in play."""


class LocalPerson(Participant):
    """Someone at this screen."""

    def __init__(self) -> None:
        self._chosen: int | None = None

    def choose(self, column: int) -> None:
        self._chosen = column

    def move(self, position: Position, milliseconds: int) -> int | None:
        chosen, self._chosen = self._chosen, None
        return chosen


class RemotePerson(Participant):
    """Someone elsewhere. Their moves reach the session from the server that holds the game."""

    @property
    def activity(self) -> str:
        return "Their move"


class ComputerParticipant(Participant):
    """One of the computer's levels."""

    needs_solver = True

    def __init__(self, worker: Worker, level: Level, seed: int | None = None) -> None:
        self.level, self._worker = level, worker
        self._random = random.Random(seed).random
        self._search = TaskSlot[int]()
        self._warming_up: Task[None] | None = None
        self._waited_ms = 0

    @property
    def activity(self) -> str:
        search = self._search.task
        if search and search.is_done and search.answer is None:
            return "Stopped"
        tasks = (search, self._warming_up)
        return "Warming up" if any(task and task.is_compiling for task in tasks) else "Thinking"

    def get_ready(self) -> None:
        self._worker.start()
        if self.level not in WITHOUT_SEARCH and not self._warming_up:
            self._warming_up = self._worker.submit(WarmUpJob())

    def move(self, position: Position, milliseconds: int) -> int | None:
        if not self._search.task:
            job = ChooseJob(position, self.level, int(self._random() * SEEDS))
            self._search.start(self._worker.submit(job))
            self._waited_ms = 0
        self._waited_ms += milliseconds
        return self._search.answer if self._waited_ms >= COMPUTER_PAUSE_MS else None

    def stop(self) -> None:
        self._search.cancel()


def participant(worker: Worker, seat: Controller, seed: int | None = None) -> Participant:
    return ComputerParticipant(worker, seat, seed) if isinstance(seat, Level) else LocalPerson()


@dataclass(frozen=True)
class Lineup:
    """Who has which colour, and which colour starts. This is what a stored game keeps."""

    seats: Mapping[Colour, Controller]
    names: Mapping[Colour, str]
    starter: Colour = Colour.RED

    @classmethod
    def of(cls, red: Controller, yellow: Controller) -> "Lineup":
        seats = {Colour.RED: red, Colour.YELLOW: yellow}
        if red == yellow == HUMAN:
            return cls(seats, dict(zip(Colour, PLAYERS, strict=True)))
        if HUMAN in (red, yellow):
            return cls(seats, {c: YOU if s == HUMAN else "Computer" for c, s in seats.items()})
        return cls(seats, {colour: f"{colour.title()} computer" for colour in Colour})

    @property
    def people(self) -> int:
        return sum(seat == HUMAN for seat in self.seats.values())

    def colour_of(self, player: Player) -> Colour:
        return self.starter.of(player)

    def winning_colour(self, winner: Player | None) -> Colour | None:
        return self.colour_of(winner) if winner else None

    def is_person(self, player: Player) -> bool:
        return self.seats[self.colour_of(player)] == HUMAN

    def own_colour(self, settings: Settings) -> Colour:
        """The colour of the player who owns these settings."""
        if self.people == 1:
            return next(colour for colour in Colour if self.seats[colour] == HUMAN)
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


TWO_PEOPLE = Lineup(dict.fromkeys(Colour, HUMAN), {colour: colour.title() for colour in Colour})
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
