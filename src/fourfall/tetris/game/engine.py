"""The rules in motion: what each action and each timer does, and how a Dig is refilled.

`Game` is its public interface.
"""

import random
from collections import deque
from functools import lru_cache
from typing import NamedTuple

from fourfall._support.copying import shallow_copy
from fourfall.tetris.moves.finesse import Presses, finesse
from fourfall.tetris.rules import garbage
from fourfall.tetris.rules.events import Ending, Event, EventKind, EventQueue
from fourfall.tetris.rules.falling import FallingPiece
from fourfall.tetris.rules.garbage import OWN_STREAM, row_with_hole
from fourfall.tetris.rules.inputs import (
    AT_ONCE,
    CALM_START,
    LOCK_DELAY,
    MILLISECOND,
    NEVER,
    SHIFTS,
    SPEED_UP_EVERY,
    TURNS,
    Action,
    HeldDirections,
    row_time,
)
from fourfall.tetris.rules.modes import LINES_PER_LEVEL, MODES
from fourfall.tetris.rules.pieces import Bag, Piece
from fourfall.tetris.rules.scoring import HARD_DROP_POINTS, SOFT_DROP_POINTS, Chains, Clear, Spin
from fourfall.tetris.rules.setup import Setup
from fourfall.tetris.rules.snapshot import Snapshot
from fourfall.tetris.rules.stack import GARBAGE, Stack

MOST_IN_WELL = 10

UNDO_DEPTH = 1_000
# With instant slides and drops, piece after piece could use up its moves in no time at all.
PAUSE_AFTER_FORCED_LOCK = 17 * MILLISECOND


class PieceTurn(NamedTuple):
    """One piece's turn. `moves` counts the shifts and rotations since its spawn or a hold."""

    before: Snapshot
    piece: Piece
    spin: Spin
    moves: int
    falls_at_once: bool
    locked_at: int  # in milliseconds

    def fewer_presses(self) -> Presses | None:
        """The shortest presses for the same placement, if there was a finesse fault.

        A spin needs its soft drop, and at instant gravity no piece is free, so neither is judged.
        """
        if not self.moves or self.spin is not Spin.NONE or self.falls_at_once:
            return None
        best = finesse(self.before.stack, self.piece)
        return best if best is not None and len(best) < self.moves else None

    @property
    def faults(self) -> int:
        best = self.fewer_presses()
        return 0 if best is None else self.moves - len(best)


def rows_dug(snapshot: Snapshot) -> int:
    return snapshot.dig_rows - dig_rows_left(snapshot)


def with_dig_rows_added(snapshot: Snapshot, setup: Setup) -> Snapshot:
    """Refill a Dig's garbage from below. A small well is filled only halfway."""
    room = min(MOST_IN_WELL, setup.well.field_rows // 2) - dig_rows_left(snapshot)
    rows = _dig_rows(setup.seed, setup.goal_lines or 0, setup.columns)[snapshot.dig_rows :][:room]
    stack = snapshot.stack.lifted(rows) if rows else None
    return (
        snapshot._replace(stack=stack, dig_rows=snapshot.dig_rows + len(rows))
        if stack
        else snapshot
    )


def dig_rows_left(snapshot: Snapshot) -> int:
    return sum(GARBAGE in row for row in snapshot.stack.rows)


@lru_cache(maxsize=4)
def _dig_rows(seed: int, count: int, columns: int) -> tuple[str, ...]:
    """Rows of garbage, in which no hole is in line with the one before it."""
    chance = random.Random(2 * OWN_STREAM + seed).random
    hole, rows = int(chance() * columns), []
    for _ in range(count):
        hole = (hole + 1 + int(chance() * (columns - 1))) % columns
        rows.append(row_with_hole(hole, columns))
    return tuple(rows)


class GameEngine:
    """Every deadline is a moment on one clock, so how time is cut into frames changes nothing."""

    falling: FallingPiece
    last_clear: Clear
    last_turn: PieceTurn
    turns: list[PieceTurn] | None = None  # set it to a list to record every turn

    def __init__(self, setup: Setup) -> None:
        self.setup, self.handling = setup, setup.handling
        self.now = -setup.countdown * MILLISECOND
        self.bag = Bag(setup.seed, setup.queue)
        self.snapshot = Snapshot(setup.first_stack(), setup.held)
        self.level = setup.level
        self.mode = MODES[setup.mode]
        self.goal, self.has_gravity = setup.goal_lines, self.mode.has_gravity
        if self.mode.digs:
            self.snapshot = with_dig_rows_added(self.snapshot, setup)
        self.ending: Ending | None = None
        self.events = EventQueue()
        self.keys_down: set[Action] = set()
        self.can_hold = True
        self.drop_points = self._keys = self._moves = 0  # of the piece in play
        self.history: deque[Snapshot] = deque(maxlen=UNDO_DEPTH)
        self.placed: deque[Piece] = deque(maxlen=UNDO_DEPTH)  # one on each of those snapshots
        self._directions = HeldDirections()
        self._deadline = self.mode.deadline_ms * MILLISECOND if self.mode.deadline_ms else NEVER
        self._speed_up = CALM_START + SPEED_UP_EVERY if self.mode.speeds_up_with_time else NEVER
        self._due = NEVER  # when the piece next falls or, if it is grounded, locks
        self._hard_drop_allowed = self._hard_drop_press_allowed = -NEVER
        self._turn_start = self.snapshot
        self._first_piece()

    def __copy__(self) -> "GameEngine":
        """The copy shares only what is immutable."""
        twin = shallow_copy(self)
        twin.falling, twin._directions = shallow_copy(self.falling), shallow_copy(self._directions)
        twin.events, twin.keys_down = self.events.copy(), self.keys_down.copy()
        twin.history, twin.placed = self.history.copy(), self.placed.copy()
        return twin

    @property
    def is_live(self) -> bool:
        return self.now >= 0 and self.ending is None

    @property
    def falls_at_once(self) -> bool:
        return self._row_time() == AT_ONCE

    @property
    def goal_progress(self) -> int:
        """The lines that count for the goal."""
        return rows_dug(self.snapshot) if self.mode.digs else self.snapshot.lines

    @property
    def quiet_ms(self) -> int:
        """How long the piece will stay where it is, if no key is held."""
        return max((self._due - self.now - 1) // MILLISECOND, 0)

    def keys_to_release(self) -> list[Action]:
        """The active direction comes last, or the other would take over and move the piece."""
        ruling = self._directions.step
        return sorted(self.keys_down, key=lambda key: (SHIFTS.get(key) == ruling, key))

    def run_until(self, time: int) -> None:
        """Fire every timer up to `time`, in order."""
        while self.ending is None:
            repeat = self._next_repeat()
            moment = min(repeat, self._due, self._deadline, self._speed_up)
            if moment > time:
                self.now = time
                return
            self.now = moment
            if moment == self._deadline:
                self._end(Ending.TIME_UP)
            elif moment == self._speed_up:
                self._speed_up += SPEED_UP_EVERY
                self._rise_to(self.level + 1)
            elif moment == repeat:
                self._directions.wait_until(moment + self.handling.arr * MILLISECOND)
                self._shift(self._directions.step)
            elif self.falling.room:
                self._fall(1)
            else:
                self._hard_drop_allowed = self._end_of_guard()
                self._lock()

    def press(self, action: Action) -> None:
        self.keys_down.add(action)
        if action in SHIFTS:
            self._directions.press(SHIFTS[action], self.now, self.handling)
        elif action is Action.SOFT_DROP and self.now < 0 and self.falling.room:
            self._schedule()  # held through the countdown
        if action is not Action.HARD_DROP or self.now >= self._hard_drop_press_allowed:
            self.act(action)

    def release(self, action: Action) -> None:
        self.keys_down.discard(action)
        if action in SHIFTS:
            self._directions.release(SHIFTS[action], self.now)
        elif action is Action.SOFT_DROP and self.falling.room:
            self._schedule()

    def act(self, action: Action) -> None:
        if not self.is_live:
            return
        self._keys += 1
        if action in SHIFTS:
            self._moves += 1
            self._shift(SHIFTS[action])
        elif action in TURNS:
            self._moves += 1
            was_airborne = self.falling.room > 0
            if self.falling.turn(TURNS[action]):
                self._cut_das()
                self._moved(EventKind.TURNED, was_airborne)
        elif action is Action.HOLD:
            self._hold()
        elif action is Action.HARD_DROP:
            self._hard_drop()
        elif self.falling.room:
            self._fall(1, by_hand=True)

    @property
    def guards_hard_drop(self) -> bool:
        return self.now < self._hard_drop_allowed

    def lift_guard(self) -> None:
        self._hard_drop_allowed = -NEVER

    def toggle_gravity(self) -> None:
        self.has_gravity = not self.has_gravity
        self._schedule()

    def receive(self, rows: int, delay_ms: int) -> None:
        number = self.snapshot.attacks_received
        hole = garbage.hole_of(self.setup.seed, number, self.setup.columns)
        attack = garbage.Attack(rows, hole, self.now + delay_ms * MILLISECOND)
        self.snapshot = self.snapshot.receiving(attack)
        self._turn_start = self._turn_start.receiving(attack)  # an undo does not take it back

    def undo(self) -> None:
        self.snapshot = self.history.pop()
        self.placed.pop()
        self.ending = None
        if self.turns:
            self.turns.pop()
        self._begin_turn()
        self._first_piece()

    def keep_going(self) -> None:
        self.goal = self.ending = None
        self._spawn(self._deal())

    def _next_repeat(self) -> int:
        step = self._directions.step
        if step and self.falling.can_shift(step):
            return self._directions.next_repeat(max(self.now, 0), self.handling)
        return NEVER

    def _row_time(self) -> int:
        if Action.SOFT_DROP not in self.keys_down:
            return row_time(self.level)
        factor = self.handling.soft_drop_factor
        return AT_ONCE if factor is None else row_time(self.level) // factor

    def _schedule(self) -> None:
        is_dropping = self.falling.room and Action.SOFT_DROP in self.keys_down
        if not (self.has_gravity or is_dropping):
            self._due = NEVER
            return
        self._due = max(self.now, 0) + (self._row_time() if self.falling.room else LOCK_DELAY)

    def _shift(self, step: int) -> None:
        was_airborne = self.falling.room > 0
        if self.falling.shift(step):
            self._moved(EventKind.SHIFTED, was_airborne)

    def _moved(self, kind: EventKind, was_airborne: bool) -> None:
        self._emit(kind)
        if not (
            was_airborne and self.falling.room
        ):  # a move in the air does not restart gravity's timer
            self._settle()

    def _fall(self, rows: int, *, by_hand: bool = False) -> None:
        fallen = self.falling.fall(rows)
        if by_hand or Action.SOFT_DROP in self.keys_down:
            self.drop_points += SOFT_DROP_POINTS * fallen
        self._settle()

    def _settle(self) -> None:
        """Start the timer that fits the piece's new place, unless there is no time to wait."""
        if self.falling.room and self.falls_at_once:
            self._fall(self.falling.room)
        elif self.falling.must_lock:
            self._directions.hold_back(self.now, PAUSE_AFTER_FORCED_LOCK, self.handling)
            # Only a key press can come late. Taps stay allowed, so a bot's plan is not cut short.
            if self.setup.rules_version > 1:
                self._hard_drop_press_allowed = self._end_of_guard()
            self._lock()
        else:
            self._schedule()

    def _cut_das(self) -> None:
        if delay := self.handling.das_cut * MILLISECOND:
            self._directions.hold_back(self.now, delay, self.handling)

    def _end_of_guard(self) -> int:
        return self.now + self.handling.hard_drop_guard * MILLISECOND

    def _hard_drop(self) -> None:
        if not self.guards_hard_drop:
            rows = self.falling.fall(self.falling.room)
            self.drop_points += HARD_DROP_POINTS * rows
            self._emit(EventKind.HARD_DROPPED, distance=rows)
            self._lock()

    def _hold(self) -> None:
        if self.can_hold:
            self._emit(EventKind.HELD)
            incoming = self.snapshot.held or self._deal()
            self.snapshot = self.snapshot._replace(held=self.falling.piece.kind)
            self.can_hold, self._moves = False, 0
            self._spawn(incoming)

    def _lock(self) -> None:
        piece, spin = self.falling.piece, self.falling.spin
        self.snapshot, clear = self.snapshot.after_lock(piece, spin, self.level, self.drop_points)
        is_instant = row_time(self.level) == AT_ONCE
        time = self.now // MILLISECOND
        self._count(PieceTurn(self._turn_start, piece, spin, self._moves, is_instant, time), clear)
        self._emit(EventKind.LOCKED, clear=clear)
        if self.mode.has_levels:
            self._rise_to(1 + self.snapshot.lines // LINES_PER_LEVEL)
        if piece.bottom >= self.setup.well.field_rows:
            self._top_out(Ending.LOCK_OUT)
        elif self.goal is not None and self.goal_progress >= self.goal:
            self._end(Ending.GOAL)
        elif self.mode.digs and not clear.rows:
            self.snapshot = with_dig_rows_added(self.snapshot, self.setup)
        elif self.snapshot.waiting and not clear.rows:
            self._raise_garbage()
        if self.mode.can_undo:
            self.history.append(self._turn_start)
            self.placed.append(piece)
        self._begin_turn()
        if self.ending is None:
            self._spawn(self._deal())

    def _count(self, turn: PieceTurn, clear: Clear) -> None:
        self.last_turn, self.last_clear = turn, clear
        if self.turns is not None:
            self.turns.append(turn)
        *rest, so_far = self.snapshot
        counted = so_far.after_lock(
            self._keys, turn.faults, clear, self.goal_progress, turn.locked_at
        )
        self.snapshot = Snapshot._make((*rest, counted))

    def _begin_turn(self) -> None:
        self._turn_start, self.can_hold = self.snapshot, True
        self.drop_points = self._keys = self._moves = 0

    def _raise_garbage(self) -> None:
        if rows := garbage.rising(self.snapshot.waiting, self.now, self.setup.columns):
            self.snapshot, has_room = self.snapshot.after_rise(rows)
            if has_room:
                self._emit(EventKind.GARBAGE_ROSE, distance=len(rows))
            else:
                self._top_out(Ending.PUSHED_OUT)

    def _rise_to(self, level: int) -> None:
        if level > self.level:
            self.level = level
            self._emit(EventKind.LEVELLED_UP)

    def _first_piece(self) -> None:
        if self.setup.piece and not self.snapshot.pieces:
            self.falling = FallingPiece(self.setup.piece, self.snapshot.stack)
            self._settle()
        else:
            self._spawn(self._deal())

    def _deal(self) -> str:
        stack, held, dealt, *tally = self.snapshot
        self.snapshot = Snapshot._make((stack, held, dealt + 1, *tally))
        return self.bag.deal(dealt, 1)[0]

    def _spawn(self, kind: str) -> None:
        piece = self.setup.well.spawn(kind)
        self.falling = FallingPiece(piece, self.snapshot.stack)
        if not self.snapshot.stack.fits(piece):
            self._top_out(Ending.BLOCK_OUT)
            self.falling = FallingPiece(piece, self.snapshot.stack)
        if self.ending is None:
            self._cut_das()
            self.falling.fall(1)
            self._settle()

    def _top_out(self, ending: Ending) -> None:
        if self.mode.survives_top_out:
            self.snapshot = self.snapshot._replace(stack=Stack.of(self.setup.well), chains=Chains())
            self._emit(EventKind.WELL_EMPTIED)
        else:
            self._end(ending)

    def _end(self, ending: Ending) -> None:
        self.ending = ending
        self._emit(EventKind.ENDED)

    def _emit(self, kind: EventKind, *, distance: int = 0, clear: Clear | None = None) -> None:
        self.events.add(Event(kind, self.now // MILLISECOND, self.falling.piece, distance, clear))
