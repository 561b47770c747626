"""Puzzles made from the turning points of the player's own finished games."""

from dataclasses import dataclass
from itertools import accumulate

from fourfall._support.tasks import Task
from fourfall.connect4 import Position, Result
from fourfall.connect4.solving.solver import default_solver
from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4 import saved
from fourfall.screens.connect4.hints import WORKING
from fourfall.screens.connect4.jobs import LANE
from fourfall.screens.connect4.puzzles.challenge import Challenge
from fourfall.screens.connect4.puzzles.page import ONWARD_KEYS, PuzzlePage
from fourfall.screens.connect4.puzzles.record import Attempt
from fourfall.screens.connect4.saved import SavedGame
from fourfall.screens.connect4.scene import Note
from fourfall.screens.dates.context import short_date
from fourfall.screens.pages import Stage
from fourfall.screens.worker import JobContext
from fourfall.storage.settings import Seat

SECONDS_PER_MOVE = 1.0


@dataclass(frozen=True)
class TurningPointJob:
    """Find the last move with which a person threw away a win or a draw."""

    game: SavedGame
    lane = LANE

    def run(self, channel: JobContext) -> Challenge | None:
        game = self.game
        positions = accumulate(game.moves, Position.play, initial=game.start)
        for position, column in reversed(list(zip(positions, game.moves, strict=False))):
            if game.lineup.seats[game.lineup.colour_of(position.turn)] is not Seat.HUMAN:
                continue
            verdicts = default_solver().analyze(
                position, weak=True, seconds=SECONDS_PER_MOVE, stop=channel.stop
            )
            results = {each: verdict.result for each, verdict in verdicts.items()}
            if results[column] is Result.WIN:
                continue
            hopes = [each for each in results if results[each] is not Result.LOSS]
            if None in results.values() and len(hopes) > 1:  # a good move might be marked wrong
                return None
            wins = [each for each in hopes if results[each] is Result.WIN]
            goal, right = Result.WIN if wins else Result.DRAW, tuple(wins or hopes)
            if right and column not in right:
                about = (
                    f"In your game of {short_date(game.played)} you played column {column + 1} "
                    "here. Find a better move."
                )
                starter = game.lineup.starter
                return Challenge(game.id, position, goal, (right,), about=about, starter=starter)
        return None


class MistakesPage(PuzzlePage):
    """It takes the newest game first, and leaves out those whose mistake has been put right."""

    title = "My mistakes"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        games = saved.finished(self.profile)
        self._games = (g for g in games if g.lineup.people and g.id not in self.record.solved)
        self._search: Task[Challenge | None] | None = None
        self._search_on()

    def advance(self, milliseconds: int) -> None:
        if self._search and self._search.is_done:
            challenge, self._search = self._search.answer, None
            if challenge:
                self.pose(challenge, Attempt(challenge.name))
            else:
                self._search_on()
        super().advance(milliseconds)

    def closing(self) -> None:
        super().closing()
        if self._search:
            self._search.cancel()

    def note(self) -> Note | None:
        if self._search:
            return Note(WORKING, "Looking through your games for a move that you could improve.")
        return super().note() or Note(
            "Nothing to put right",
            "If you let a win or a draw slip in a game, you can try that move again here.",
        )

    def onward(self) -> Command:
        if self.challenge:
            return Command("Next mistake", self._search_on, ONWARD_KEYS, place=Place.PRIMARY)
        done = Command("Done", self.close, ONWARD_KEYS, place=Place.PRIMARY)
        return done.only_if(not self._search)

    def _search_on(self) -> None:
        self.challenge, game = None, next(self._games, None)
        self.set_up(Position())
        self._search = self.profile.worker.submit(TurningPointJob(game)) if game else None
