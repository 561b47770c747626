"""The page that leads to the lessons, to practice and to the puzzles."""

from functools import partial

from fourfall.screens.commands import Command, Place
from fourfall.screens.connect4.lessons import LESSONS, LessonsPage, finished_lessons
from fourfall.screens.connect4.practice import WinFromStartPage, due_positions
from fourfall.screens.connect4.puzzles.menu import (
    DailyPuzzlePage,
    MistakesPage,
    PuzzleRunPage,
    streak_in_words,
)
from fourfall.screens.connect4.puzzles.progress import puzzle_progress
from fourfall.screens.connect4.puzzles.themes import ThemesPage
from fourfall.screens.pages import Page, PageMaker
from fourfall.screens.profile import Profile

DONE, UP_NEXT = "Done", "Up next"


def summary(profile: Profile) -> str:
    return f"{len(finished_lessons(profile))} of {len(LESSONS)} lessons done"


class LearnPage(Page):
    title = "Learn"

    @property
    def subtitle(self) -> str:
        return self._summary

    def shown(self) -> None:
        self._finished, self._summary = finished_lessons(self.profile), summary(self.profile)
        self._puzzles = puzzle_progress(self.profile)
        self._due = len(due_positions(self.profile))

    def lessons(self) -> list[Command]:
        left = [lesson for lesson in LESSONS if lesson not in self._finished]
        states = dict.fromkeys(self._finished, DONE) | dict.fromkeys(left[:1], UP_NEXT)
        return [
            self._card(
                lesson.title,
                partial(LessonsPage, lesson=lesson),
                "" if lesson in left else "tick",
                states.get(lesson, f"{len(lesson.steps)} moves"),
            )
            for lesson in LESSONS
        ]

    def practice(self) -> list[Command]:
        due = f"{self._due} {'position' if self._due == 1 else 'positions'} to try again"
        about = due if self._due else "Go first, with the coach to help"
        return [
            self._card(WinFromStartPage.title, WinFromStartPage, "flag", about),
            self._card(MistakesPage.title, MistakesPage, "history", "Put your own games right"),
        ]

    def puzzles(self) -> list[Command]:
        solved, _, streak, level = self._puzzles
        run = f"Level {level} · {len(solved)} solved"
        return [
            self._card(
                DailyPuzzlePage.title,
                DailyPuzzlePage,
                "trophy",
                streak_in_words(streak).capitalize(),
            ),
            self._card(PuzzleRunPage.title, PuzzleRunPage, "chart", run),
            self._card(ThemesPage.title, ThemesPage, "target", "Choose a theme and a level"),
        ]

    def commands(self) -> list[Command]:
        return [*self.lessons(), *self.practice(), *self.puzzles(), self.back()]

    def _card(self, name: str, page: PageMaker, icon: str, detail: str) -> Command:
        return Command(name, self.opener(page), icon=icon, place=Place.CARD, detail=detail)
