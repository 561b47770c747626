"""What follows a well's events for a moment: flashes, sounds and words. None holds a game up."""

from collections.abc import Callable, Iterator

from fourfall.play.tetris.wording import CallOut, call_out
from fourfall.tetris import Ending, Event, EventKind, Game, Spin
from fourfall.tetris.scoring import TETRIS_ROWS

FLASH_MS, CALL_OUT_MS, FADE_MS = 280, 1_700, 400
_SOUNDS = {
    EventKind.SHIFTED: "tick",
    EventKind.TURNED: "turn",
    EventKind.HELD: "hold",
    EventKind.HARD_DROPPED: "drop",
    EventKind.LEVELLED_UP: "level",
    EventKind.WELL_EMPTIED: "tumble",
}


class Effects:
    def __init__(self, play_sound: Callable[[str], None]) -> None:
        self.call_out: CallOut | None = None
        self._play_sound = play_sound
        self._clock = self._call_out_ends = 0
        self._recent: list[tuple[int, Event]] = []

    @property
    def is_moving(self) -> bool:
        return bool(self._recent or self.call_out)

    @property
    def call_out_opacity(self) -> float:
        return min((self._call_out_ends - self._clock) / FADE_MS, 1)

    def flashes(self) -> Iterator[tuple[Event, float]]:
        """The latest events, each with its age, from 0 to 1."""
        return ((event, (self._clock - at) / FLASH_MS) for at, event in self._recent)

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


def _sound_of(event: Event, game: Game) -> str:
    if event.kind is EventKind.ENDED:
        return "win" if game.ending in (Ending.GOAL, Ending.TIME_UP) else "lose"
    if event.clear and event.clear.rows:
        is_great = len(event.clear.rows) == TETRIS_ROWS or event.clear.spin is not Spin.NONE
        return "great" if is_great else "clear"
    return _SOUNDS.get(event.kind, "lock")
