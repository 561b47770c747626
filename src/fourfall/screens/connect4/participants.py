"""Who plays one side. A participant supplies moves, from wherever it gets them."""

import random

from fourfall._support.tasks import Task
from fourfall.connect4 import Position
from fourfall.connect4.opponents import WITHOUT_SEARCH
from fourfall.screens.connect4.jobs import ChooseJob, WarmUpJob
from fourfall.screens.worker import Worker
from fourfall.storage.settings import Seat

COMPUTER_PAUSE_MS = 650  # lets the last disc land, however quickly the computer decides
SEEDS = 1 << 30


class Participant:
    """`seat` is how a stored game names its kind."""

    seat = Seat.HUMAN
    needs_solver = False  # an analysis then leaves it free during this one's turn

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


class Person(Participant):
    """Someone at this screen."""

    def __init__(self) -> None:
        self._chosen: int | None = None

    def choose(self, column: int) -> None:
        self._chosen = column

    def move(self, position: Position, milliseconds: int) -> int | None:
        chosen, self._chosen = self._chosen, None
        return chosen


class Friend(Participant):
    """Someone elsewhere. Their moves reach the session from the server that holds the game."""

    @property
    def activity(self) -> str:
        return "Their move"


class Machine(Participant):
    """One of the computer's levels."""

    needs_solver = True

    def __init__(self, worker: Worker, seat: Seat, seed: int | None = None) -> None:
        self.seat, self._worker = seat, worker
        self._random = random.Random(seed).random
        self._task: Task[int] | None = None
        self._warming_up: Task[None] | None = None
        self._waited_ms = 0

    @property
    def activity(self) -> str:
        if self._task and self._task.is_done and self._task.answer is None:
            return "Stopped"
        tasks = (self._task, self._warming_up)
        return "Warming up" if any(task and task.is_compiling for task in tasks) else "Thinking"

    def get_ready(self) -> None:
        self._worker.start()
        if self.seat.value not in WITHOUT_SEARCH and not self._warming_up:
            self._warming_up = self._worker.submit(WarmUpJob())

    def move(self, position: Position, milliseconds: int) -> int | None:
        if not self._task:
            job = ChooseJob(position, self.seat, int(self._random() * SEEDS))
            self._task, self._waited_ms = self._worker.submit(job), 0
        self._waited_ms += milliseconds
        return self._task.answer if self._waited_ms >= COMPUTER_PAUSE_MS else None

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None


def participant(worker: Worker, seat: Seat, seed: int | None = None) -> Participant:
    return Person() if seat is Seat.HUMAN else Machine(worker, seat, seed)
