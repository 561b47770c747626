"""What a player has done so far. The engine counts it, so any replay gives it again."""

from enum import StrEnum
from operator import add
from typing import NamedTuple

from fourfall.tetris.rules.pieces import STATES, Piece
from fourfall.tetris.rules.stack import Stack


class Spin(StrEnum):
    NONE = "none"
    MINI = "mini"
    FULL = "full"


# By the number of rows cleared.
BASE_POINTS = {
    Spin.NONE: (0, 100, 300, 500, 800),
    Spin.MINI: (100, 200, 400),
    Spin.FULL: (400, 800, 1200, 1600),
}
PERFECT_CLEAR_POINTS = (0, 800, 1200, 1800, 2000)
COMBO_POINTS = 50
SOFT_DROP_POINTS, HARD_DROP_POINTS = 1, 2  # for each row
TETRIS_ROWS = 4

# Rows of garbage, by the number of rows cleared; and by the combo, with the last for longer ones.
BASE_ATTACK = {Spin.NONE: (0, 0, 1, 2, 4), Spin.MINI: (0, 0, 1, 6), Spin.FULL: (0, 2, 4, 6)}
COMBO_ATTACK = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
BACK_TO_BACK_ATTACK, PERFECT_CLEAR_ATTACK = 1, 10

# The corners of a T's box, clockwise. In state `n`, corners `n` and `n + 1` are beside its point.
CORNERS = ((0, 2), (2, 2), (2, 0), (0, 0))
SPIN_CORNERS = 3
UPGRADING_KICK = 4  # a quarter turn with this kick makes a mini a full T-spin


class Clear(NamedTuple):
    """What a lock achieved. `combo` and `back_to_back` count the clears before it in each chain."""

    rows: tuple[int, ...]
    spin: Spin
    combo: int
    back_to_back: int
    perfect: bool
    points: int

    @property
    def attack(self) -> int:
        """The rows of garbage that it makes. They cancel waiting garbage before any are sent."""
        if not self.rows:
            return 0
        if self.perfect:
            return PERFECT_CLEAR_ATTACK
        by_rows, combo = BASE_ATTACK[self.spin], min(self.combo, len(COMBO_ATTACK) - 1)
        chain = BACK_TO_BACK_ATTACK if self.back_to_back else 0
        return by_rows[min(len(self.rows), len(by_rows) - 1)] + COMBO_ATTACK[combo] + chain


class Chains(NamedTuple):
    """How many clears in a row there have been, and how many difficult ones."""

    clears: int = 0
    difficult: int = 0


def best_of(spin: Spin, other: Spin) -> Spin:
    return other if spin is Spin.NONE or other is Spin.FULL else spin


def spin_of(stack: Stack, piece: Piece, upgraded: bool) -> Spin:
    """Judge a piece whose last movement was a turn."""
    if piece.kind != "T":
        return Spin.NONE
    filled = [stack.is_solid(piece.x + x, piece.y + y) for x, y in CORNERS]
    if sum(filled) < SPIN_CORNERS:
        return Spin.NONE
    front = STATES.index(piece.state)
    both_front = filled[front] and filled[(front + 1) % len(CORNERS)]
    return Spin.FULL if both_front or upgraded else Spin.MINI


def score_lock(
    rows: tuple[int, ...], spin: Spin, perfect: bool, level: int, chains: Chains
) -> tuple[Clear, Chains]:
    count = min(len(rows), TETRIS_ROWS)
    if count >= len(BASE_POINTS[spin]):  # no mini clears three rows: that is a full T-spin
        spin = Spin.FULL
    base = BASE_POINTS[spin][min(count, len(BASE_POINTS[spin]) - 1)]  # a set-up may have full rows
    if not rows:
        return Clear(rows, spin, 0, 0, False, level * base), Chains(0, chains.difficult)
    is_difficult = count == TETRIS_ROWS or spin is not Spin.NONE
    back_to_back = chains.difficult if is_difficult else 0
    if back_to_back:
        base += base // 2
    bonus = COMBO_POINTS * chains.clears + (PERFECT_CLEAR_POINTS[count] if perfect else 0)
    clear = Clear(rows, spin, chains.clears, back_to_back, perfect, level * (base + bonus))
    return clear, Chains(chains.clears + 1, back_to_back + is_difficult)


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
        """The totals of two games. Split times belong to one game, so they are dropped."""
        return Statistics(
            self.keys + other.keys,
            self.faults + other.faults,
            self.attack + other.attack,
            tuple(map(add, self.clears, other.clears)),
            self.perfect_clears + other.perfect_clears,
            max(self.longest_combo, other.longest_combo),
            max(self.longest_back_to_back, other.longest_back_to_back),
        )
