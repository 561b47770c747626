"""Discs on the move. They blend one finished position into the next, and decide nothing."""

import math
from collections.abc import Callable, Iterator

from fourfall.connect4 import Player, Position
from fourfall.play.connect4.session import Session
from fourfall.storage.settings import Seat

GRAVITY = 75 / 1e6  # rows per millisecond squared
BOUNCE, BOUNCES = 0.24, 2  # the share of its speed that a disc keeps, and how often
COLUMN_LAG_MS, ROW_LAG_MS, TUMBLE_DEPTH = 28, 22, 5

Disc = tuple[Player, float, float]
"""Its owner, its column and its row."""


def discs_of(position: Position) -> list[tuple[Player, int, int]]:
    columns = range(position.rules.columns)
    cells = ((column, row) for column in columns for row in range(position.height(column)))
    return [(owner, *cell) for cell in cells if (owner := position[cell])]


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


class Motion:
    """Watches a session, and animates whatever has changed in it."""

    def __init__(self, session: Session, play_sound: Callable[[str], None]) -> None:
        self._session, self._play_sound = session, play_sound
        self._position, self._game = session.position, session.games_begun
        self._discs = discs_of(session.position)
        self._falling: tuple[int, int] | None = None
        self._leaving: list[tuple[Player, int, int]] = []
        self._fall_ms = self._leave_ms = 0

    @property
    def is_moving(self) -> bool:
        return bool(self._falling or self._leaving)

    @property
    def is_open(self) -> bool:
        """Whether the bottom of the board is."""
        return bool(self._leaving)

    def update(self, milliseconds: int) -> None:
        self._leave_ms += milliseconds
        if self._leaving and all(row < -TUMBLE_DEPTH for _, _, row in self._tumbling()):
            self._leaving = []
        if self._falling:
            height = self._drop_height(self._falling)
            if self._fall_ms < fall_ms(height) <= self._fall_ms + milliseconds:
                self._landed()
            self._fall_ms += milliseconds
            if height_after(height, self._fall_ms) is None:
                self._falling = None
        self._notice_changes()

    def discs(self) -> Iterator[Disc]:
        yield from self._tumbling()
        for owner, column, row in self._discs:
            is_falling = (column, row) == self._falling
            lift = is_falling and height_after(self._drop_height((column, row)), self._fall_ms)
            yield owner, column, row + (lift or 0)

    def _notice_changes(self) -> None:
        session, before = self._session, self._position
        if session.position is before:
            return
        is_animated = not session.profile.settings.reduced_motion
        self._falling = None
        if session.games_begun != self._game and self._discs:
            self._play_sound("tumble")
            if is_animated and before.rules == session.position.rules:
                self._leaving, self._leave_ms = self._discs, 0
        self._position, self._discs = session.position, discs_of(session.position)
        if session.cursor and session.line[session.cursor - 1] is before:
            column = session.moves[session.cursor - 1]
            self._falling, self._fall_ms = (
                (column, before.height(column)) if is_animated else None,
                0,
            )
            if not is_animated:
                self._landed()
        self._game = session.games_begun

    def _landed(self) -> None:
        self._play_sound("drop")
        if (outcome := self._position.outcome) and not self._session.is_reviewing:
            is_won = outcome.winner and self._session.seats.of(outcome.winner) is Seat.HUMAN
            self._play_sound("win" if is_won else "lose")

    def _drop_height(self, cell: tuple[int, int]) -> float:
        return self._position.rules.rows + 0.2 - cell[1]

    def _tumbling(self) -> Iterator[Disc]:
        for owner, column, row in self._leaving:
            elapsed = max(self._leave_ms - column * COLUMN_LAG_MS - row * ROW_LAG_MS, 0)
            height = row - GRAVITY * 0.6 * elapsed**2 / 2
            scatter = ((column * 5 + row * 3) % 7 - 3) / 10  # once clear of the board
            yield owner, column + scatter * max(-1 - height, 0), height
