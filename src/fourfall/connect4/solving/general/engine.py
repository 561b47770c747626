"""Drives the general search ever deeper, and reads off what it has proven."""

import itertools
import math
import random
from collections.abc import Mapping

from fourfall._native.memory import MEGABYTE, ControlBlock, MemoryBlock
from fourfall.connect4.game.masks import masks_of
from fourfall.connect4.game.position import Position, bitboards
from fourfall.connect4.game.rules import Rules
from fourfall.connect4.solving.budget import UNLIMITED, Budget
from fourfall.connect4.solving.general import board as at
from fourfall.connect4.solving.general import search
from fourfall.connect4.solving.general.search import ABORTED, INFINITY, WIN, line_worth
from fourfall.connect4.solving.kernel_runner import (
    QUICK_NODES,
    LazyKernel,
    run_here,
    run_in_threads,
)
from fourfall.connect4.solving.verdict import Bounds, win_score

ESTIMATE_SCALE = 260  # the value that counts as about three quarters of a win
SALT_BITS = 53  # all that one `random()` holds
_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))


class GeneralEngine:
    def __init__(self, rules: Rules, memory_mb: int) -> None:
        self._rules = rules
        self._control = ControlBlock(at.BLOCK_WORDS)
        entries = 1 << (memory_mb * MEGABYTE // search.ENTRY_BYTES).bit_length() - 1
        self._table = MemoryBlock(2 * entries)
        words = self._control.words
        words[at.COLUMNS], words[at.ROWS], words[at.CONNECT] = (
            rules.columns,
            rules.rows,
            rules.connect,
        )
        words[at.TABLE], words[at.TABLE_MASK] = self._table.address, entries - 1
        self._lay_out_lines()
        draw = random.Random(0).random
        self._control.array[at.SALTS : at.LINES] = [
            int(draw() * 2**SALT_BITS) for _ in range(at.LINES - at.SALTS)
        ]
        self._kernel = LazyKernel(search.value_of, 0, 0, 0, 0, 0)

    def forget(self) -> None:
        self._table.array[:] = 0

    def bounds(self, position: Position, depth: int, budget: Budget) -> Bounds | None:
        """All that a search of `depth` plies shows, or None if the budget runs out."""
        value = self._value(position, depth, -INFINITY, INFINITY, budget)
        if value is None:
            return None
        left = self._rules.cells - position.ply
        # No game that this search missed ends sooner than one ply past its depth.
        horizon = win_score(left - depth - 1) if depth < left else 0
        if abs(value) < WIN:
            return Bounds(-horizon, horizon, math.tanh(value / ESTIMATE_SCALE))
        score = win_score(abs(value) - WIN)
        won = Bounds(score, max(score, horizon))
        return won if value > 0 else won.negated()

    def contenders(
        self, children: Mapping[int, Position], deepest: int, margin: int, budget: Budget
    ) -> list[int]:
        """The best column and then those within `margin` of it, as far as the budget sees."""
        values = dict.fromkeys(children, 0)
        left = self._rules.cells - next(iter(children.values())).ply
        for depth in range(min(deepest, left) + 1):
            order = sorted(values, key=lambda column: -values[column])
            found = self._compare(
                {column: children[column] for column in order}, depth, margin, budget
            )
            values = found or values  # an unfinished pass tried the last best first, so is no worse
            best = max(values.values())
            is_forced = sum(value > -WIN for value in values.values()) == 1
            if len(found) < len(order) or is_forced or abs(best) >= WIN + left - depth:
                break
        floor = best - (margin if abs(best) < WIN else 0)
        return sorted((c for c in values if values[c] >= floor), key=lambda column: -values[column])

    def _compare(
        self, children: Mapping[int, Position], depth: int, margin: int, budget: Budget
    ) -> dict[int, int]:
        values: dict[int, int] = {}
        for column, child in children.items():
            floor = max(values.values()) - margin - 1 if values else -INFINITY
            value = self._value(child, depth, -INFINITY, -floor, budget)
            if value is None:
                break
            values[column] = -value
        return values

    def _value(
        self, position: Position, depth: int, alpha: int, beta: int, budget: Budget
    ) -> int | None:
        value_of = self._kernel.get(budget)
        if value_of is None or not budget.remains():
            return None
        discs = self._place_discs(position)

        def question(control: int) -> int:
            return value_of(control, discs, depth, alpha, beta)

        value = run_here(question, self._control, QUICK_NODES // 2, budget)
        if value == ABORTED and budget.remains():
            (value,) = run_in_threads(question, [self._control], UNLIMITED, budget)
        return None if value == ABORTED else value

    def _place_discs(self, position: Position) -> int:
        mover, occupied = bitboards(position)
        second = mover if position.ply % 2 else mover ^ occupied
        stride, words = masks_of(self._rules).stride, self._control.words
        bits = (bit for bit in range(occupied.bit_length()) if occupied >> bit & 1)
        for index, bit in enumerate(bits):
            words[at.DISCS + index] = bit // stride * 2 + (second >> bit & 1)
        return position.ply

    def _lay_out_lines(self) -> None:
        rules, words = self._rules, self._control.words
        for first, second in itertools.product(range(rules.connect + 1), repeat=2):
            words[at.LINE_WORTH + first + (second << at.COUNT_BITS)] = line_worth(
                first, second, rules.connect
            )
        line, reach = at.LINES, rules.connect - 1
        for column, row, (across, up) in itertools.product(
            range(rules.columns), range(rules.rows), _STEPS
        ):
            if column + across * reach < rules.columns and 0 <= row + up * reach < rules.rows:
                for step in range(rules.connect):
                    cell = (column + across * step) * at.SIDE + row + up * step
                    words[
                        at.CELL_LINES + cell * at.LINES_PER_CELL + words[at.LINE_COUNTS + cell]
                    ] = line
                    words[at.LINE_COUNTS + cell] += 1
                    words[line] += cell << at.GAPS_SHIFT
                line += 1
