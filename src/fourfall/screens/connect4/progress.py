"""How a player is getting on: the record against each level, accuracy, and puzzles solved."""

from collections.abc import Iterable
from itertools import islice
from statistics import mean

from fourfall._support.score import Score
from fourfall.screens.connect4 import saved
from fourfall.screens.connect4.accuracy import Accuracies, can_be_judged
from fourfall.screens.connect4.puzzles.record import puzzle_record
from fourfall.screens.connect4.saved import SavedGame
from fourfall.screens.pages import Page, Stage
from fourfall.storage.settings import Seat

GAMES_IN_GRAPH = 40


class ProgressPage(Page):
    """Only games between one person and the computer count."""

    title = "Connect Four"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        games = [game for game in saved.finished(self.profile) if game.lineup.people == 1]
        self.record = {level: _score(games, level) for level in Seat if level is not Seat.HUMAN}
        latest = list(islice(filter(can_be_judged, games), GAMES_IN_GRAPH))
        self.accuracies = Accuracies(self.profile, latest[::-1])
        self.puzzles_solved = len(puzzle_record(self.profile).solved)

    @property
    def subtitle(self) -> str:
        return "Progress"

    @property
    def about_accuracy(self) -> str:
        shares, waiting = self.accuracies.shares, self.accuracies.waiting
        if waiting:
            return f"Judging your games: {waiting} to go"
        if not shares:
            return "Finish a game against the computer to see it"
        return f"Last game {shares[-1]:.0%} · average {mean(shares):.0%}"

    def advance(self, milliseconds: int) -> None:
        self.accuracies.work()

    def closing(self) -> None:
        self.accuracies.stop()


def _score(games: Iterable[SavedGame], level: Seat) -> Score:
    played = (game for game in games if level in game.lineup.seats.values())
    return Score.of([float(g.lineup.is_person(g.winner)) if g.winner else 0.5 for g in played])
