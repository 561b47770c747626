"""The disc in a person's hand: which column it is over, and how it shakes when refused."""

import math

DOUBLE_CLICK_MS = 320  # a second click this soon is not meant as the next turn
SHAKE_MS, SHAKES, SHAKE_COLUMNS = 360, 3, 0.12


class Hand:
    def __init__(self, columns: int) -> None:
        self.columns, self.column = columns, columns // 2
        self.is_resting = False  # out of sight, until it is next aimed
        self._guard_ms = self._shake_ms = 0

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
            self.column, self.is_resting = column, False

    def shift(self, step: int) -> None:
        self.aim((self.column + step) % self.columns)

    def dropped(self, column: int) -> None:
        self.column, self._guard_ms = column, DOUBLE_CLICK_MS

    def refused(self, column: int) -> None:
        self.aim(column)
        self._shake_ms = SHAKE_MS

    def advance(self, milliseconds: int) -> None:
        self._guard_ms -= milliseconds
        self._shake_ms -= milliseconds
