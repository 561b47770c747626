"""Practise naming the weekday of a date, on the Dates page."""

import random
from datetime import date

from fourfall.dates import mental
from fourfall.dates.gregorian import WEEKDAYS


class Quiz:
    def __init__(self) -> None:
        self._chance = random.Random()
        self.day: date | None = None  # while it waits for an answer
        self.verdict, self.was_right = "", False
        self._right = self._asked = 0

    def ask(self) -> None:
        self.day, self.verdict = mental.random_day(self._chance, *mental.QUIZ_YEARS), ""

    def answer(self, weekday: str) -> None:
        if self.day:
            actual, self.day = WEEKDAYS[self.day.weekday()], None
            self.was_right = weekday == actual
            self._right, self._asked = self._right + self.was_right, self._asked + 1
            opening = "Right!" if self.was_right else f"No, it is a {actual}."
            self.verdict = f"{opening} That makes {self._right} of {self._asked}."
