"""What the player has tried and solved. The streak and the level are worked out from that.

Each attempt has a row of its own, so two running copies never overwrite each other.
"""

import random
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from msgspec import Struct

from fourfall.connect4.coaching.puzzles import Puzzle
from fourfall.screens.profile import Profile
from fourfall.storage.game_store import Shelf

LEVELS = range(1, 7)  # one more than a puzzle's difficulty
POINTS_PER_LEVEL, POINTS_LOST = 3, 2  # a puzzle that is solved unaided gains one point


class PuzzleAttempt(Struct, frozen=True):
    """`day` is set for a daily puzzle that was played on its own day."""

    puzzle: str
    in_run: bool = False
    day: date | None = None
    solved: bool = False
    helped: bool = False  # by a wrong move, or by being shown the column


ATTEMPTS = Shelf("connect4/puzzles", PuzzleAttempt)


class PuzzleProgress(NamedTuple):
    solved: frozenset[str]
    tried: frozenset[str]
    streak: int  # days in a row, up to today or yesterday
    level: int

    def choose(self, puzzles: Sequence[Puzzle]) -> Puzzle:
        """One that has been tried comes again only if all of these have."""
        return random.choice([p for p in puzzles if p.moves not in self.tried] or puzzles)


def puzzle_progress(profile: Profile, today: date | None = None) -> PuzzleProgress:
    attempts = [stored.summary for stored in reversed(profile.games.read(ATTEMPTS))]
    days = {attempt.day for attempt in attempts if attempt.day and attempt.solved}
    return PuzzleProgress(
        solved=frozenset(attempt.puzzle for attempt in attempts if attempt.solved),
        tried=frozenset(attempt.puzzle for attempt in attempts),
        streak=_streak(days, today or date.today()),
        level=_level(attempt for attempt in attempts if attempt.in_run),
    )


def _streak(days: set[date], today: date) -> int:
    last, length = today if today in days else today - timedelta(1), 0
    while last - timedelta(length) in days:
        length += 1
    return length


def _level(attempts: Iterable[PuzzleAttempt]) -> int:
    points, most = 0, len(LEVELS) * POINTS_PER_LEVEL - 1
    for attempt in attempts:
        points = min(max(points + (-POINTS_LOST if attempt.helped else 1), 0), most)
    return LEVELS[points // POINTS_PER_LEVEL]
