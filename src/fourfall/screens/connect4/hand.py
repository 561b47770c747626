"""The disc in a person's hand: which column it is over, and how it shakes when refused."""

import math

DOUBLE_CLICK_MS = 320  # a second click this soon is not meant as the next turn
TENTH = 10  # the column that a 0 on its own stands for
SHAKE_MS, SHAKES, SHAKE_COLUMNS = 360, 3, 0.12


class Hand:
    def __init__(self, columns: int) -> None:
        self.columns, self.column = columns, columns // 2
        self.is_resting = False  # out of sight, until it is next aimed
        self._guard_ms = self._shake_ms = 0
        self._typed = ""  # the start of a column's number

    @property
    def has_just_dropped(self) -> bool:
        return self._guard_ms > 0

    @property
    def is_shaking(self) -> bool:
        return self._shake_ms > 0

    @property
    def shake(self) -> float:
        """How far it is pushed aside, in columns."""
        left = max(self._shake_ms, 0) / SHAKE_MS
        return SHAKE_COLUMNS * left * math.sin(math.tau * SHAKES * left)

    def aim(self, column: int) -> None:
        if column in range(self.columns):
            self.column, self.is_resting, self._typed = column, False, ""

    def shift(self, step: int) -> None:
        self.aim((self.column + step) % self.columns)

    def type(self, digit: str) -> int | None:
        """The column, once its number is whole. On a wide board, 1 only aims, as 12 may follow."""
        number, self._typed = int(self._typed + digit) or TENTH, ""
        if number * TENTH > self.columns:
            return number - 1
        self.aim(number - 1)
        self._typed = digit
        return None

    def dropped(self, column: int) -> None:
        self.column, self._guard_ms, self._typed = column, DOUBLE_CLICK_MS, ""

    def refused(self, column: int) -> None:
        self.aim(column)
        self._shake_ms = SHAKE_MS

    def advance(self, milliseconds: int) -> None:
        self._guard_ms -= milliseconds
        self._shake_ms -= milliseconds
