"""What a replay says about its player: what each habit cost, and where a top-out began.

A race counts the cost in seconds, and the other modes count it in lines.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from fourfall.tetris import Action, Ending, Replay, Spin
from fourfall.tetris.game.engine import PieceTurn
from fourfall.tetris.game.replay import Playback
from fourfall.tetris.rules.modes import Ranking
from fourfall.tetris.rules.scoring import BASE_POINTS, TETRIS_ROWS
from fourfall.tetris.rules.stack import EMPTY, GARBAGE, Stack

MOST_HABITS, LEAST_COST = 2, 1
CELLS_PER_PIECE, SECOND_MS = 4, 1_000
PAUSE_FACTOR, SHORTEST_PAUSE_MS = 2, 500  # a pause takes twice the usual time, and this much more
DEEP = 4  # rows; under a block this far above it, even an open gap is a hole
LEAD_UP = 10  # how many pieces before the stack passed halfway can be blamed for that
_POINTS = BASE_POINTS[Spin.NONE]
SCORE_LOST_BY_SINGLE = 1 - TETRIS_ROWS * _POINTS[1] / _POINTS[TETRIS_ROWS]
TOP_OUTS = (Ending.BLOCK_OUT, Ending.LOCK_OUT, Ending.PUSHED_OUT)

FINESSE, PAUSES, HOLES, SINGLES = "Finesse", "Pauses", "Holes", "Singles"
# What is counted, in the singular and the plural, and what to do instead.
WORDS = {
    FINESSE: (
        "key press was not needed",
        "key presses were not needed",
        "Hold a key to reach the wall, and turn the shorter way.",
    ),
    PAUSES: (
        "piece took over twice your usual time",
        "pieces took over twice your usual time",
        "Plan the next piece while this one falls.",
    ),
    HOLES: (
        "piece made a hole",
        "pieces made holes",
        "Keep the top flat, and hold a piece that does not fit.",
    ),
    SINGLES: (
        "line was cleared alone",
        "lines were cleared one at a time",
        "Leave one column open, and clear four with an I.",
    ),
}


class Habit(NamedTuple):
    """`whole` is all the seconds or lines of the game, for comparison with the `cost`."""

    name: str
    times: int
    cost: float
    whole: float
    is_timed: bool

    @property
    def figure(self) -> str:
        return self._amount(self.cost)

    @property
    def scale(self) -> str:
        return f"{self._amount(self.whole)} {'played' if self.is_timed else 'cleared'}"

    @property
    def advice(self) -> str:
        one, many, instead = WORDS[self.name]
        return f"{self.times:,} {one if self.times == 1 else many}. {instead}"

    def _amount(self, number: float) -> str:
        if self.is_timed:
            return f"{number:,.1f} s"
        return f"{round(number):,} line{'s' * (round(number) != 1)}"


class PlayedGame:
    """A replay, as the turns of its pieces."""

    def __init__(self, replay: Replay) -> None:
        playback = Playback(replay)
        self.game = playback.game
        self.turns: list[PieceTurn] = []
        self.game.engine.turns = self.turns
        for _ in playback.to_the_end():
            pass
        self.seconds = max(self.game.time, 0) / SECOND_MS
        self.is_race = self.game.engine.mode.ranking is Ranking.TIME
        self.rows_sealed = [_rows_sealed(turn) for turn in self.turns]

    def trouble(self) -> range | None:
        """After a top-out: the numbers of the pieces that took the stack past halfway for good."""
        if self.game.ending not in TOP_OUTS or not self.turns:
            return None
        heights = [len(turn.before.stack.rows) for turn in self.turns]
        safe = max(self.game.engine.setup.well.field_rows // 2, heights[0])
        last = max(number for number, height in enumerate(heights, 1) if height <= safe)
        return range(max(last - LEAD_UP, 0) + 1, last + 1)

    def costs(self) -> dict[str, tuple[int, float]]:
        """How often each habit showed, and what it cost. Only those that matter in the mode."""
        if not self.turns:
            return {}
        slow = {FINESSE: self._finesse(), PAUSES: self._pauses()}
        sealing = sum(rows > 0 for rows in self.rows_sealed)
        if self.is_race:  # A clear takes no time, so singles cost nothing here.
            return slow | {HOLES: (sealing, self._seconds_lost_to_holes())}
        costs = {HOLES: (sealing, float(sum(self.rows_sealed))), SINGLES: self._singles()}
        mode = self.game.engine.mode
        if self.seconds and (mode.deadline_ms or mode.has_opponent):
            pace = self.game.lines / self.seconds
            costs |= {name: (times, seconds * pace) for name, (times, seconds) in slow.items()}
        return costs

    def _finesse(self) -> tuple[int, float]:
        """Each needless press takes the player's usual time from one key to the next."""
        presses = (
            each for each in self.game.inputs.starting_at(0) if each.verb in ("press", "tap")
        )
        gaps = [
            later.time - earlier.time
            for earlier, later in pairwise(presses)
            if earlier.argument is not Action.HARD_DROP
        ]
        faults = self.game.engine.snapshot.statistics.faults
        return faults, faults * median(gaps or [0]) / SECOND_MS

    def _pauses(self) -> tuple[int, float]:
        locks = [0, *(turn.locked_at for turn in self.turns)]
        spans = [later - earlier for earlier, later in pairwise(locks)]
        usual = median(spans)
        limit = max(PAUSE_FACTOR * usual, usual + SHORTEST_PAUSE_MS)
        lost = [span - usual for span in spans if span > limit]
        return len(lost), sum(lost) / SECOND_MS

    def _seconds_lost_to_holes(self) -> float:
        """The time that it took to place the blocks of spoiled rows that counted for nothing."""
        engine = self.game.engine
        if engine.mode.digs:
            blocks = sum(self.rows_sealed) * self.game.columns
        else:
            spoiled = _rows_with_holes(engine.snapshot.stack)
            blocks = sum(len(row) - row.count(EMPTY) for row in spoiled)
        return min(blocks / CELLS_PER_PIECE / len(self.turns), 1) * self.seconds

    def _singles(self) -> tuple[int, float]:
        """Beside a line of a Tetris, a single sends nothing and scores half."""
        singles = sum(map(_is_plain_single, self.turns))
        loss = 1 if self.game.engine.mode.has_opponent else SCORE_LOST_BY_SINGLE
        return singles, singles * loss


def costliest_habits(games: Sequence[PlayedGame], *, is_bot: bool = False) -> list[Habit]:
    """Over a game, or the rounds of a match. A bot has no fingers, and does not hesitate."""
    times: Counter[str] = Counter()
    costs = dict.fromkeys(WORDS, 0.0)
    for played in games:
        for name, (count, cost) in played.costs().items():
            times[name] += count
            costs[name] += cost
    is_timed = games[0].is_race
    whole = sum(each.seconds if is_timed else each.game.lines for each in games)
    habits = [
        Habit(name, times[name], cost, whole, is_timed)
        for name, cost in costs.items()
        if cost >= LEAST_COST and times[name] and not (is_bot and name in (FINESSE, PAUSES))
    ]
    return sorted(habits, key=lambda habit: -habit.cost)[:MOST_HABITS]


def _rows_with_holes(stack: Stack) -> list[str]:
    """The player's own rows with a cell that is shut in or buried deep. A T-slot is neither."""
    well, found = stack.well, []
    reached = whole_row = (1 << well.columns) - 1
    blocks = [stack.solid >> well.origin + y * well.stride for y in range(len(stack.rows) + DEEP)]
    buried = 0
    for y, row in reversed(list(enumerate(stack.rows))):
        empty = ~blocks[y] & whole_row
        buried |= blocks[y + DEEP]
        reached &= empty
        while (wider := (reached | reached << 1 | reached >> 1) & empty) != reached:
            reached = wider
        if (reached != empty or buried & empty) and GARBAGE not in row:
            found.append(row)
    return found


def _rows_sealed(turn: PieceTurn) -> int:
    before = turn.before.stack
    after, _ = before.with_piece(turn.piece)
    return max(len(_rows_with_holes(after)) - len(_rows_with_holes(before)), 0)


def _is_plain_single(turn: PieceTurn) -> bool:
    """Not a T-spin or a perfect clear, and not digging through garbage."""
    before = turn.before.stack
    after, full = before.with_piece(turn.piece)
    if len(full) != 1 or turn.spin is not Spin.NONE or after.is_empty:
        return False
    return not any(GARBAGE in row for row in before.rows[full[0] :][:1])
