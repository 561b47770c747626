"""The flashes, sounds and words that follow a well's events. They never delay the game."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from fourfall.tetris import Clear, Ending, Event, EventKind, Game, Spin
from fourfall.tetris.rules.garbage import MOST_AT_ONCE
from fourfall.tetris.rules.modes import MODES
from fourfall.tetris.rules.scoring import TETRIS_ROWS
from fourfall.tetris.rules.stack import SPAWN_ROWS

FLASH_MS, CALL_OUT_MS, FADE_MS = 280, 1_700, 400
FLIGHT_MS = 450  # short enough that an attack is seen to arrive before its garbage can rise
DANGER_ROWS = 4  # a well is in danger if fewer rows will be free once its garbage has risen
PERFECT_CLEAR = "Perfect clear"
_ROW_WORDS = ("", "single", "double", "triple", "Tetris")
_SPIN_WORDS = {Spin.NONE: "", Spin.MINI: "Mini T-spin", Spin.FULL: "T-spin"}
_SOUNDS = {
    EventKind.SHIFTED: "tick",
    EventKind.TURNED: "turn",
    EventKind.HELD: "hold",
    EventKind.HARD_DROPPED: "drop",
    EventKind.LEVELLED_UP: "level",
    EventKind.WELL_EMPTIED: "tumble",
    EventKind.GARBAGE_ROSE: "garbage",
}


class CallOut(NamedTuple):
    """The words that appear beside a well after a clear. Each part may be empty."""

    chains: list[str]
    spin: str
    rows: str
    points: str
    is_tetris: bool
    is_perfect: bool

    @property
    def is_big(self) -> bool:
        return self.is_tetris or self.is_perfect or bool(self.spin and self.rows)


class FlyingAttack(NamedTuple):
    """An attack on its way, from the lock that made it. Its `age` runs from 0 to 1."""

    rows: int
    lock: Event
    age: float


def call_out(clear: Clear) -> CallOut | None:
    if not clear.points:
        return None
    chains = [f"Back-to-back ×{clear.back_to_back}"] if clear.back_to_back else []
    chains += [f"Combo ×{clear.combo}"] if clear.combo else []
    spin, rows = _SPIN_WORDS[clear.spin], _ROW_WORDS[min(len(clear.rows), len(_ROW_WORDS) - 1)]
    rows = rows if spin else rows.capitalize()
    return CallOut(
        chains, spin, rows, f"+{clear.points:,}", len(clear.rows) >= TETRIS_ROWS, clear.perfect
    )


def clear_name(spin: Spin, rows: int, *, is_title: bool = True) -> str:
    name = f"{_SPIN_WORDS[spin]} {_ROW_WORDS[min(rows, TETRIS_ROWS)]}".strip()
    return name[:1].upper() + name[1:] if is_title else name.replace("Mini", "mini")


def is_in_danger(game: Game) -> bool:
    height = len(game.stack) + min(game.pending, MOST_AT_ONCE)
    return (
        MODES[game.mode].has_opponent
        and not game.over
        and height > game.rows - SPAWN_ROWS - DANGER_ROWS
    )


class Effects:
    def __init__(self, play_sound: Callable[[str], None], game: Game) -> None:
        self.call_out: CallOut | None = None
        self._play_sound = play_sound
        self._clock = self._call_out_ends = 0
        self._recent: list[tuple[int, Event]] = []
        self._flights: list[tuple[int, int, Event]] = []
        self._sent, self._was_in_danger = game.engine.snapshot.sent, is_in_danger(game)

    @property
    def is_moving(self) -> bool:
        return bool(self._recent or self._flights or self.call_out)

    @property
    def call_out_opacity(self) -> float:
        return min((self._call_out_ends - self._clock) / FADE_MS, 1)

    @property
    def call_out_age(self) -> float:
        """From 0 to 1."""
        return 1 - (self._call_out_ends - self._clock) / CALL_OUT_MS

    def flashes(self) -> Iterator[tuple[Event, float]]:
        """The latest events, each with its age, from 0 to 1."""
        return ((event, (self._clock - at) / FLASH_MS) for at, event in self._recent)

    def flying_attacks(self) -> list[FlyingAttack]:
        return [
            FlyingAttack(rows, lock, (self._clock - at) / FLIGHT_MS)
            for at, rows, lock in self._flights
        ]

    def advance(self, milliseconds: int, events: list[Event], game: Game) -> None:
        self._clock += milliseconds
        self._recent = [(at, event) for at, event in self._recent if self._clock - at < FLASH_MS]
        self._recent += [(self._clock, event) for event in events]
        if self._clock >= self._call_out_ends:
            self.call_out = None
        for event in events:
            if event.clear and (words := call_out(event.clear)):
                self.call_out, self._call_out_ends = words, self._clock + CALL_OUT_MS
        for sound in {_sound_of(event, game) for event in events}:
            self._play_sound(sound)
        if MODES[game.mode].has_opponent:
            self._follow_attacks(events, game)

    def _follow_attacks(self, events: list[Event], game: Game) -> None:
        self._flights = [each for each in self._flights if self._clock - each[0] < FLIGHT_MS]
        before, self._sent = self._sent, game.engine.snapshot.sent
        if self._sent > before and (locks := [event for event in events if event.clear]):
            self._flights.append((self._clock, self._sent - before, locks[-1]))
        if is_in_danger(game) and not self._was_in_danger:
            self._play_sound("danger")
        self._was_in_danger = is_in_danger(game)


def _sound_of(event: Event, game: Game) -> str:
    if event.kind is EventKind.ENDED:
        return "win" if game.ending in (Ending.GOAL, Ending.TIME_UP) else "lose"
    if event.clear and event.clear.perfect:
        return "perfect"
    if event.clear and event.clear.rows:
        is_great = len(event.clear.rows) == TETRIS_ROWS or event.clear.spin is not Spin.NONE
        return "great" if is_great else "clear"
    return _SOUNDS.get(event.kind, "lock")
