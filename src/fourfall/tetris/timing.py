"""The game's delays. All are whole microseconds, so that no float decides anything."""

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
