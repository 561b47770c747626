"""Choose a kind of puzzle."""

from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4.puzzles.mistakes import MistakesPage
from fourfall.screens.connect4.puzzles.modes import DailyPuzzlePage, PuzzleRunPage, streak_in_words
from fourfall.screens.connect4.puzzles.record import puzzle_record
from fourfall.screens.pages import Page


class PuzzlesMenu(Page):
    title, is_overlay = "Puzzles", True

    def shown(self) -> None:
        self._record = puzzle_record(self.profile)

    def text(self) -> list[str]:
        solved, _, streak, level = self._record
        return [f"{len(solved)} solved · level {level} · {streak_in_words(streak)}"]

    def commands(self) -> list[Command]:
        daily = self.opener(DailyPuzzlePage)
        return [
            Command(DailyPuzzlePage.title, daily, icon="trophy", place=Place.PRIMARY),
            Command(PuzzleRunPage.title, self.opener(PuzzleRunPage), icon="target"),
            Command(MistakesPage.title, self.opener(MistakesPage), icon="history"),
            self.back(Place.BUTTON),
        ]
