"""What the trainer deals, and how the worker finds out whether it can still be done."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import islice
from threading import Event

from fourfall.screens.worker import JobContext
from fourfall.tetris import Game
from fourfall.tetris.game.openers import PCO, Opener
from fourfall.tetris.game.outline import Outline, Shape, outline_of_pieces
from fourfall.tetris.game.practice import PracticePosition
from fourfall.tetris.moves.perfect import CELLS, USUAL_LINES, Finder, Step
from fourfall.tetris.rules.pieces import KINDS, Bag
from fourfall.tetris.rules.setup import COLUMNS, ROWS
from fourfall.tetris.rules.stack import EMPTY

LANE = "tetris trainer"
WHOLE_CLEAR = USUAL_LINES * COLUMNS // CELLS  # pieces
WAYS_COMPARED = 200
SEED_BITS = 32


Way = tuple[Step, ...]


@cache
def _finder() -> Finder:
    """It is not thread-safe, so every job that uses it runs in `LANE`."""
    return Finder()


@dataclass(frozen=True)
class PerfectClear:
    """Empty the well by clearing so many `lines`."""

    start: PracticePosition
    lines: int

    def is_done(self, game: Game) -> bool:
        return game.pieces > 0 and not game.stack

    def way(self, game: Game, stop: Event, shown: Outline = ()) -> Way | None:
        """From the pieces in view. Of several ways, the one most like that which was `shown`."""
        if game.over or len(game.stack) > (lines := self.lines - game.lines):
            return None
        queue, stack = game.piece.kind + "".join(game.queue), game.engine.snapshot.stack
        ways = _finder().ways(game.stack, queue, game.held, lines, game.can_hold, stop)

        def likeness(way: Way) -> int:
            return len(set(shown) & set(outline_of_pieces(stack, (step.piece for step in way))))

        return max(islice(ways, WAYS_COMPARED), key=likeness, default=None)


@dataclass(frozen=True)
class OpenerBuild:
    """Place the first bag as the `opener` has it."""

    start: PracticePosition
    opener: Opener

    def left(self, game: Game) -> Outline:
        placed = set(map(Shape.of, game.engine.placed))
        return tuple(shape for shape in self.opener.outline if shape not in placed)

    def is_done(self, game: Game) -> bool:
        return self._is_on_course(game) and not self.left(game)

    def way(self, game: Game, stop: Event, shown: Outline = ()) -> Way | None:
        way = self.opener.way(game, self.left(game)) if self._is_on_course(game) else None
        return tuple(Step(each.piece, each.holds) for each in way) if way else None

    def _is_on_course(self, game: Game) -> bool:
        left, kinds = self.left(game), [piece.kind for piece in game.engine.placed]
        is_spin_early = self.opener.ends_with_spin and "T" in (kinds if left else kinds[:-1])
        return game.pieces + len(left) == len(self.opener.outline) and not is_spin_early


Exercise = PerfectClear | OpenerBuild


@dataclass(frozen=True)
class DealJob:
    """The `topic` is an opener, or the pieces that a clear takes, or None for the clear of PCO."""

    topic: Opener | int | None
    seed: int
    lane = LANE

    def run(self, context: JobContext) -> tuple[Exercise, Way] | None:
        chance = random.Random(self.seed)
        while not context.stop.is_set():
            queue = "".join(Bag(chance.getrandbits(SEED_BITS)).deal(0, 3 * len(KINDS)))
            for exercise in self._candidates(queue, chance, context.stop):
                if way := exercise.way(exercise.start.start(), context.stop):
                    return exercise, way
        return None

    def _candidates(self, queue: str, chance: random.Random, stop: Event) -> list[Exercise]:
        empty = PracticePosition(ROWS, COLUMNS, queue=queue)
        if isinstance(self.topic, Opener):
            return [OpenerBuild(empty, each) for each in (self.topic, self.topic.mirrored())]
        if self.topic is None:
            rows = chance.choice((PCO, PCO.mirrored())).rows
            return [PerfectClear(empty._replace(stack=rows[::-1], held="I"), USUAL_LINES)]
        return [*filter(None, [_end_of_a_clear(empty, self.topic, stop)])]


def _end_of_a_clear(empty: PracticePosition, pieces: int, stop: Event) -> PerfectClear | None:
    """Find a whole clear from the empty well, and play all but its last pieces."""
    game, ways = empty.start(), _finder().ways((), empty.queue[: WHOLE_CLEAR + 1], stop=stop)
    for piece, holds in next(ways, ())[:-pieces]:
        game.place(
            next(p for p in game.placements() if (p.piece.cells, p.holds) == (piece.cells, holds))
        )
    blocks = sum(mark != EMPTY for row in game.stack for mark in row)
    lines = (blocks + pieces * CELLS) // COLUMNS
    is_whole = blocks and game.pieces + pieces == WHOLE_CLEAR
    is_tidy = is_whole and not _has_covered_gap(game.stack)  # as a player would have stacked
    return PerfectClear(PracticePosition.of(game), lines) if is_tidy else None


def _has_covered_gap(stack: tuple[str, ...]) -> bool:
    return any(EMPTY in "".join(column).lstrip(EMPTY) for column in zip(*stack, strict=True))


@dataclass(frozen=True, eq=False)
class WayJob:
    exercise: Exercise
    game: Game
    shown: Outline
    lane = LANE

    def run(self, context: JobContext) -> Way | None:
        return self.exercise.way(self.game, context.stop, self.shown)
