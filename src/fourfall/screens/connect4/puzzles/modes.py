"""The two ways to play the puzzles that come with the package."""

import random
from datetime import date

from fourfall.connect4.coaching.puzzles import all_puzzles, daily_puzzle
from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4.puzzles.challenge import Challenge
from fourfall.screens.connect4.puzzles.page import ONWARD_KEYS, PuzzlePage
from fourfall.screens.connect4.puzzles.record import LEVELS, Attempt, puzzle_record
from fourfall.screens.dates.context import short_date
from fourfall.screens.pages import Stage

ONLY_MOVE = "Only one move will do. Can you find it?"
SOLVED = "You have solved this one already. There is a new puzzle every day."


def streak_in_words(days: int) -> str:
    return f"{days}-day streak" if days else "no streak yet"


class DailyPuzzlePage(PuzzlePage):
    title = "Daily puzzle"

    def __init__(self, stage: Stage, day: date | None = None) -> None:
        """Another day's puzzle does not count towards the streak."""
        super().__init__(stage)
        today = date.today()
        self._day = day or today
        puzzle = daily_puzzle(self._day)
        challenge = Challenge.of(
            puzzle, SOLVED if puzzle.moves in self.record.solved else ONLY_MOVE
        )
        self.pose(challenge, Attempt(challenge.name, day=today if self._day == today else None))

    @property
    def subtitle(self) -> str:
        return f"{short_date(self._day)} · {streak_in_words(self.record.streak)}"

    def onward(self) -> Command:
        return Command("More puzzles", self._start_run, ONWARD_KEYS, place=Place.PRIMARY)

    def _start_run(self) -> None:
        self.close()
        self.stage.open(PuzzleRunPage(self.stage))


class PuzzleRunPage(PuzzlePage):
    title = "Puzzle run"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._pose_next()

    @property
    def subtitle(self) -> str:
        return f"Level {self.record.level} of {LEVELS[-1]} · {len(self.record.solved)} solved"

    def onward(self) -> Command:
        return Command("Next puzzle", self._pose_next, ONWARD_KEYS, place=Place.PRIMARY)

    def _pose_next(self) -> None:
        """At the player's level. One that has been tried comes again only if all there have."""
        self.record = puzzle_record(self.profile)
        fitting = [p for p in all_puzzles() if LEVELS[p.difficulty] == self.record.level]
        puzzle = random.choice([p for p in fitting if p.moves not in self.record.tried] or fitting)
        self.pose(Challenge.of(puzzle, ONLY_MOVE), Attempt(puzzle.moves, in_run=True))
