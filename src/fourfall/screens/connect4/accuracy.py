"""How accurately a person played each finished game. It is worked out once, and stored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from fourfall._support.tasks import Task
from fourfall.connect4 import Player, Position, review
from fourfall.screens.connect4.jobs import LANE
from fourfall.screens.connect4.saved import SavedGame
from fourfall.screens.profile import Profile
from fourfall.screens.worker import JobContext
from fourfall.storage.game_database import Row

SHELF = "connect4/accuracy"


@dataclass(frozen=True)
class AccuracyJob:
    end: Position
    player: Player
    lane = LANE

    def run(self, channel: JobContext) -> float:
        return review(self.end, stop=channel.stop).accuracy(self.player)


class Accuracies:
    """Of games between a person and the computer. Call `work` in each frame, and then `stop`."""

    def __init__(self, profile: Profile, games: Sequence[SavedGame]) -> None:
        self._profile, self._games = profile, games
        self._known = dict(profile.shelf(SHELF, _stored))
        self._waiting = [game for game in games if game.id not in self._known]
        self._task: Task[float] | None = None

    @property
    def shares(self) -> list[float]:
        """Those that are known, from 0 to 1, in the order of the games."""
        return [self._known[game.id] for game in self._games if game.id in self._known]

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    def work(self) -> None:
        """The last game comes first. One whose job fails is left for another visit."""
        if self._task and self._task.is_done:
            game, share, self._task = self._waiting.pop(), self._task.answer, None
            if share is not None:
                self._known[game.id] = share
                summary = json.dumps({"game": game.id, "accuracy": share})
                self._profile.store(f"accuracy-{game.id}", SHELF, summary)
        if self._waiting and not self._task:
            game = self._waiting[-1]
            person = next(player for player in Player if game.lineup.is_person(player))
            self._task = self._profile.worker.submit(AccuracyJob(game.head().position, person))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None


def can_be_judged(game: SavedGame) -> bool:
    """A game from a diagram has no history to review, and a very short one says nothing."""
    try:
        return len(game.head().position.moves or ()) >= len(Player)
    except ValueError:  # its stored moves are not legal
        return False


def _stored(row: Row) -> tuple[str, float]:
    stored = json.loads(row.summary)
    if not 0 <= stored["accuracy"] <= 1:
        raise ValueError("an accuracy must be from 0 to 1")
    return str(stored["game"]), float(stored["accuracy"])
