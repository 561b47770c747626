"""The animation of falling discs. It only shows a change that the game has already made."""

import math
from collections.abc import Callable, Iterator

from fourfall.connect4 import Player, Position
from fourfall.screens.connect4.tree import GameNode
from fourfall.screens.palette import Colour
from fourfall.screens.profile import Profile

GRAVITY = 75 / 1e6  # rows per millisecond squared
BOUNCE, BOUNCES = 0.24, 2  # the share of its speed that a disc keeps, and how often
COLUMN_LAG_MS, ROW_LAG_MS, TUMBLE_DEPTH = 28, 22, 5

TUMBLE_GRAVITY = 0.6 * GRAVITY
DROP_HEIGHT = 0.2  # rows above the board

Disc = tuple[Colour, float, float]
"""Its colour, its column and its row."""


def discs_of(position: Position, starter: Colour = Colour.RED) -> list[tuple[Colour, int, int]]:
    columns = range(position.rules.columns)
    cells = ((column, row) for column in columns for row in range(position.height(column)))
    return [(starter if position[c] is Player.FIRST else starter.other, *c) for c in cells]


def fall_ms(rows: float) -> float:
    return math.sqrt(2 * rows / GRAVITY)


def height_after(rows: float, milliseconds: float) -> float | None:
    """How far above its resting place a dropped disc is, or None once it is still."""
    if milliseconds < fall_ms(rows):
        return rows - GRAVITY * milliseconds**2 / 2
    milliseconds, speed = milliseconds - fall_ms(rows), GRAVITY * fall_ms(rows)
    for _ in range(BOUNCES):
        speed *= BOUNCE
        if milliseconds < 2 * speed / GRAVITY:
            return speed * milliseconds - GRAVITY * milliseconds**2 / 2
        milliseconds -= 2 * speed / GRAVITY
    return None


class DiscAnimation:
    """Follows a board's cursor, and animates whatever has changed."""

    def __init__(self, profile: Profile, play_sound: Callable[[str], None]) -> None:
        self._profile, self._play_sound = profile, play_sound
        self._root: GameNode | None = None
        self._position = Position()
        self._discs: list[tuple[Colour, int, int]] = []
        self._leaving: list[tuple[Colour, int, int]] = []
        self._falling: tuple[int, int] | None = None
        self._fall_ms = self._leave_ms = 0
        self._sounds_on_landing: list[str] = []

    @property
    def is_moving(self) -> bool:
        return bool(self._falling or self._leaving)

    @property
    def is_clearing(self) -> bool:
        """Whether the last game's discs are still falling out of the board."""
        return bool(self._leaving)

    @property
    def is_entering(self) -> bool:
        """Whether a dropped disc is still above the board, where the next one would cover it."""
        return self._falling is not None and self._fall_ms < fall_ms(1 + DROP_HEIGHT)

    def discs(self) -> Iterator[Disc]:
        yield from self._tumbling()
        for colour, column, row in self._discs:
            lift = (column, row) == self._falling and height_after(self._height, self._fall_ms)
            yield colour, column, row + (lift or 0)

    def advance(self, milliseconds: int) -> None:
        self._leave_ms += milliseconds
        self._fall_ms += milliseconds
        if all(row < -TUMBLE_DEPTH for _, _, row in self._tumbling()):
            self._leaving = []
        if self._falling and self._fall_ms >= fall_ms(self._height):
            self._landed()
            if height_after(self._height, self._fall_ms) is None:
                self._falling = None

    def follow(self, cursor: GameNode, starter: Colour, fanfare: str) -> None:
        """`fanfare` is a sound to play if this move has just been made, as it lands."""
        before = self._position
        if cursor.position is before and self._root:
            return
        is_animated = not self._profile.settings.reduced_motion
        if cursor.root is not self._root and self._discs and not cursor.position.ply:
            self._play_sound("tumble")
            if is_animated and before.rules == cursor.position.rules:
                self._leaving, self._leave_ms = self._discs, 0
        self._root, self._position, self._falling = cursor.root, cursor.position, None
        self._discs = discs_of(cursor.position, starter)
        if cursor.parent and cursor.parent.position is before:
            self._sounds_on_landing = ["drop", fanfare]
            if is_animated:
                self._falling, self._fall_ms = (cursor.column, before.height(cursor.column)), 0
            else:
                self._landed()

    @property
    def _height(self) -> float:
        """How far the falling disc has to fall."""
        return self._position.rules.rows + DROP_HEIGHT - (self._falling[1] if self._falling else 0)

    def _landed(self) -> None:
        while self._sounds_on_landing:
            self._play_sound(self._sounds_on_landing.pop())

    def _tumbling(self) -> Iterator[Disc]:
        for colour, column, row in self._leaving:
            elapsed = max(self._leave_ms - column * COLUMN_LAG_MS - row * ROW_LAG_MS, 0)
            height = row - TUMBLE_GRAVITY * elapsed**2 / 2
            scatter = ((column * 5 + row * 3) % 7 - 3) / 10  # once clear of the board
            yield colour, column + scatter * max(-1 - height, 0), height
