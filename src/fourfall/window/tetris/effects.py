"""Flashes, trails and sounds. They follow the game's events, and never hold it up."""

from collections.abc import Callable

from fourfall.play.palette import BLOCKS, TEXT, WELL, mix
from fourfall.play.tetris.call_outs import CallOuts
from fourfall.tetris import Clear, Ending, Event, EventKind, Game, Spin
from fourfall.tetris.scoring import TETRIS_ROWS
from fourfall.window.tetris.well import Well
from fourfall.window.ui.canvas import Canvas

FLASH_MS = 280
SPARKS_PER_CELL = 2
_WHITE_BLOCK = '<rect x="3" y="3" width="94" height="94" rx="15" fill="#fff"/>'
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
        self._play_sound = play_sound
        self._clock = 0
        self._recent: list[tuple[int, Event]] = []
        self.call_outs = CallOuts()

    @property
    def is_moving(self) -> bool:
        return bool(self._recent or self.call_outs.words)

    def update(self, milliseconds: int, events: list[Event], game: Game) -> None:
        self._clock += milliseconds
        self._recent = [(at, e) for at, e in self._recent if self._clock - at < FLASH_MS]
        self._recent += [(self._clock, event) for event in events]
        self.call_outs.update(milliseconds, events, game)
        for sound in {_sound_of(event, game) for event in events}:
            self._play_sound(sound)

    def draw(self, canvas: Canvas, well: Well) -> None:
        with canvas.clipped(well.rect):
            for at, event in self._recent:
                age = (self._clock - at) / FLASH_MS
                if event.kind is EventKind.HARD_DROPPED:
                    _draw_trail(canvas, well, event, age)
                elif event.clear and event.clear.rows:
                    _draw_clear(canvas, well, event.clear, age)
                elif event.clear:
                    well.draw_cells(canvas, event.piece.cells, _WHITE_BLOCK, 0.55 - age)


def _sound_of(event: Event, game: Game) -> str:
    if event.kind is EventKind.ENDED:
        return "win" if game.ending in (Ending.GOAL, Ending.TIME_UP) else "lose"
    if event.clear and event.clear.rows:
        is_great = len(event.clear.rows) == TETRIS_ROWS or event.clear.spin is not Spin.NONE
        return "great" if is_great else "clear"
    return _SOUNDS.get(event.kind, "lock")


def _draw_trail(canvas: Canvas, well: Well, event: Event, age: float) -> None:
    streak = f'<rect width="100" height="100" fill="{BLOCKS[event.piece.kind]}"/>'
    for x, top in dict(sorted(event.piece.cells)).items():
        for rise in range(1, event.distance + 1):
            fade = (1 - rise / (event.distance + 1)) * (1 - age) ** 2
            canvas.svg(streak, well.cell(x, top + rise), alpha=0.28 * fade)


def _draw_clear(canvas: Canvas, well: Well, clear: Clear, age: float) -> None:
    """The rows have already gone, so their flash thins out quickly to show what is there now."""
    for y in clear.rows:
        bar = well.cell(0, y).union(well.cell(well.columns - 1, y))
        thickness = max(1 - 2 * age, 0) ** 2
        if thickness:
            canvas.fill(bar.inflate(0, -bar.h * (1 - thickness)), mix(TEXT, WELL, age))
        for index in range(well.columns * SPARKS_PER_CELL):
            drift = (index * 7 + y * 3) % 5 - 2  # scattered, yet the same in every frame
            spark = well.cell(index / SPARKS_PER_CELL - 0.25, y + drift * age * 0.6)
            canvas.svg(_WHITE_BLOCK, spark.scale_by(0.16), alpha=1 - age)
