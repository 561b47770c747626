"""What a player has done so far. The engine counts it, so any replay gives it again."""

from operator import add
from typing import NamedTuple

from fourfall.tetris.scoring import BASE_POINTS, Clear, Spin

SPLIT_LINES = 10
MOST_TIMED_LINES = 10_000  # so that a lock stays quick in an endless game

# Each is a spin and a number of rows.
CLEAR_KINDS = [(spin, rows) for spin in Spin for rows in range(1, len(BASE_POINTS[spin]))]


class Statistics(NamedTuple):
    keys: int = 0
    faults: int = 0
    attack: int = 0
    clears: tuple[int, ...] = (0,) * len(CLEAR_KINDS)
    perfect_clears: int = 0
    longest_combo: int = 0
    longest_back_to_back: int = 0
    line_times: tuple[int, ...] = ()  # in milliseconds, for each line that counts for the goal

    @property
    def splits(self) -> tuple[int, ...]:
        return self.line_times[SPLIT_LINES - 1 :: SPLIT_LINES]

    def after_lock(
        self, keys: int, faults: int, clear: Clear, lines: int, time: int
    ) -> "Statistics":
        """`lines` are all that count for the goal so far."""
        counted = Statistics(self.keys + keys, self.faults + faults, *self[2:])
        if not clear.rows:
            return counted
        clears, rows = list(self.clears), min(len(clear.rows), len(BASE_POINTS[clear.spin]) - 1)
        clears[CLEAR_KINDS.index((clear.spin, rows))] += 1
        new_lines = min(lines, MOST_TIMED_LINES) - len(self.line_times)
        return counted._replace(
            attack=self.attack + clear.attack,
            clears=tuple(clears),
            perfect_clears=self.perfect_clears + clear.perfect,
            longest_combo=max(self.longest_combo, clear.combo),
            longest_back_to_back=max(self.longest_back_to_back, clear.back_to_back),
            line_times=self.line_times + (time,) * new_lines,
        )

    def plus(self, other: "Statistics") -> "Statistics":
        """Over two games. Splits belong to one game, so there are none."""
        return Statistics(
            self.keys + other.keys,
            self.faults + other.faults,
            self.attack + other.attack,
            tuple(map(add, self.clears, other.clears)),
            self.perfect_clears + other.perfect_clears,
            max(self.longest_combo, other.longest_combo),
            max(self.longest_back_to_back, other.longest_back_to_back),
        )
