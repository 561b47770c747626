"""What a player can do, and how held keys repeat."""

from dataclasses import dataclass
from enum import StrEnum

from fourfall._support.checks import whole_number
from fourfall.tetris.rules.pieces import ANTICLOCKWISE, CLOCKWISE, HALF

MILLISECOND = 1_000
NEVER = 1 << 62
LOCK_DELAY = 500 * MILLISECOND
AT_ONCE = 0
# In Versus, the level first rises at 80 s: after a calm minute, and one step.
SPEED_UP_EVERY, CALM_START = 20_000 * MILLISECOND, 60_000 * MILLISECOND

# The time to fall one row at levels 1 to 18: (0.8 - 0.007 * (level - 1)) ** (level - 1) seconds.
_ROW_TIMES = (
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882,
    64_152, 42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457,
)  # fmt: skip


def row_time(level: int) -> int:
    return _ROW_TIMES[level - 1] if level <= len(_ROW_TIMES) else AT_ONCE


MAX_DELAY_MS, MAX_SOFT_DROP_FACTOR = 1_000, 1_000


class Action(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    SOFT_DROP = "soft_drop"
    HARD_DROP = "hard_drop"
    TURN_CW = "turn_cw"
    TURN_CCW = "turn_ccw"
    TURN_HALF = "turn_half"
    HOLD = "hold"


SHIFTS = {Action.LEFT: -1, Action.RIGHT: 1}
TURNS = {Action.TURN_CW: CLOCKWISE, Action.TURN_CCW: ANTICLOCKWISE, Action.TURN_HALF: HALF}


@dataclass(frozen=True, kw_only=True)
class Handling:
    """A player's timing, in milliseconds.

    A held direction repeats after `das`, and then every `arr`; an `arr` of 0 slides to the wall.
    A `soft_drop_factor` of None is infinite. Hard drop is ignored for `hard_drop_guard` after a
    piece locked by itself, so that a late press does not slam the next one. After a turn or a new
    piece, a held direction waits for `das_cut` before it repeats.
    """

    das: int = 167
    arr: int = 33
    soft_drop_factor: int | None = 20
    hard_drop_guard: int = 100
    das_cut: int = 0

    def __post_init__(self) -> None:
        for name in ("das", "arr", "hard_drop_guard", "das_cut"):
            object.__setattr__(self, name, whole_number(name, getattr(self, name), 0, MAX_DELAY_MS))
        if self.soft_drop_factor is not None:
            factor = whole_number(
                "soft_drop_factor", self.soft_drop_factor, 1, MAX_SOFT_DROP_FACTOR
            )
            object.__setattr__(self, "soft_drop_factor", factor)


class HeldDirections:
    """Left and right. The newer key is active, and the older one's repeat timer is paused."""

    def __init__(self) -> None:
        self.step = 0  # of the active key
        self._due = NEVER
        self._frozen: tuple[int, int] | None = None  # the older key's step, and its time to go

    def press(self, step: int, now: int, handling: Handling) -> None:
        if self.step:
            self._frozen = self.step, self.next_repeat(now, handling) - now
        self.step, self._due = step, now + handling.das * MILLISECOND

    def release(self, step: int, now: int) -> None:
        if step == self.step:
            self.step, wait = self._frozen or (0, NEVER)
            self._due = now + wait
        self._frozen = None

    def next_repeat(self, now: int, handling: Handling) -> int:
        """Repeats that fell due against a wall are skipped, but their rhythm is kept."""
        if self._due >= now:
            return self._due
        return now + (self._due - now) % (handling.arr * MILLISECOND or 1)

    def wait_until(self, time: int) -> None:
        self._due = time

    def hold_back(self, now: int, delay: int, handling: Handling) -> None:
        """The next repeat comes no sooner than `delay` from now."""
        self._due = max(self.next_repeat(now, handling), now + delay)
