"""The board as a widget: point at a column and click, or use the keys."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from fourfall.connect4 import Player, Verdict
from fourfall.play.connect4 import reviewing, words
from fourfall.play.connect4.motion import Motion
from fourfall.play.connect4.session import Session
from fourfall.play.palette import (
    ACCENT,
    BACKGROUND,
    BAD,
    BOARD,
    DISC_COLOURS,
    GOOD,
    MUTED,
    RESULT_COLOURS,
    TEXT,
    darker,
    mix,
)
from fourfall.window import artwork
from fourfall.window.connect4.plate import HOLLOW, Plate
from fourfall.window.ui.canvas import CENTRE, Canvas, Point, around
from fourfall.window.ui.keys import Key
from fourfall.window.ui.theme import CAPTION, STRONG
from fourfall.window.ui.widgets import SIDEWAYS, Look, Widget

WIDE_COLUMN = 68  # wide enough for a verdict on one line
_SHADE = f'<circle cx="50" cy="50" r="48" fill="{HOLLOW}" fill-opacity=".55"/>'


def _ring(colour: str, width: float) -> str:
    return f'<circle cx="50" cy="50" r="46" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _ghost(player: Player) -> str:
    colour = DISC_COLOURS[player]
    fill = f'<circle cx="50" cy="50" r="48" fill="{mix(HOLLOW, colour, 0.16)}"/>'
    return fill + artwork.disc_mark(player, mix(HOLLOW, colour, 0.75))


@dataclass
class Board(Widget):
    """`shake` is how far the disc in hand is pushed aside, in columns, as a full one refuses it."""

    plate: Plate
    session: Session
    motion: Motion
    column: int
    shake: float
    on_aim: Callable[[int], None]
    on_drop: Callable[[], None]
    on_click: Callable[[], None]

    def hover(self, at: Point) -> None:
        self.on_aim(self.plate.column_at(at[0]))

    def click(self, at: Point) -> None:
        self.hover(at)
        self.on_click()

    def activate(self) -> None:
        self.on_drop()

    def key(self, key: Key) -> bool:
        if key.meaning == "down" and self.session.takes_moves:
            key = key._replace(name="return")
        if key.meaning not in SIDEWAYS:
            return super().key(key)
        if self.session.takes_moves:
            self.on_aim((self.column + SIDEWAYS[key.meaning]) % self.plate.rules.columns)
        elif self.session.is_reviewing:
            self.session.go_to(self.session.cursor + SIDEWAYS[key.meaning])
        return self.session.takes_moves or self.session.is_reviewing

    def draw_focus(self, canvas: Canvas) -> None:
        if not self.session.takes_moves:  # otherwise the disc in hand shows it
            canvas.box(self.plate.rect.inflate(10, 10), ACCENT, self.plate.size * 0.3, outline=2)

    def draw(self, canvas: Canvas, look: Look) -> None:
        plate, position = self.plate, self.session.position
        plate.draw_back(canvas)
        discs = [
            (artwork.disc(owner), *plate.disc(c, r).topleft) for owner, c, r in self.motion.discs()
        ]
        canvas.tiles(plate.disc(0, 0).w, discs)
        is_aiming = self.session.takes_moves and not self.motion.is_open
        if is_aiming and self.column in position.legal_moves:
            canvas.svg(_ghost(position.turn), self._landing(self.column))
        if judgement := reviewing.on_view(self.session):
            canvas.svg(artwork.disc(position.turn), self._landing(judgement.column), alpha=0.6)
        plate.draw_front(canvas)
        self._draw_numbers(canvas, is_aiming)
        if is_aiming:
            self._draw_aim(canvas)
        if self.motion.is_open:
            slider = FRect(
                plate.rect.left + plate.size * 0.5, plate.rect.bottom + 2, plate.rect.w, 7
            )
            canvas.box(slider, darker(BOARD, 0.3), 3)
        if not self.motion.is_moving:
            self._draw_marks(canvas)
        if self.session.shows_analysis and not self.motion.is_open:
            best = self.session.analysis.best(position)
            for column, verdict in self.session.analysis.verdicts.get(position, {}).items():
                self._draw_verdict(canvas, column, verdict, column in best)

    def _landing(self, column: int) -> FRect:
        return self.plate.disc(column, self.session.position.height(column))

    def _draw_numbers(self, canvas: Canvas, is_aiming: bool) -> None:
        for column in range(self.plate.rules.columns):
            if not (is_aiming and column == self.column):
                at = self.plate.disc(column, 0).centerx, self.plate.rect.top - 16
                canvas.text(str(column + 1), at, CAPTION._replace(size=14), MUTED, CENTRE)

    def _draw_aim(self, canvas: Canvas) -> None:
        plate, position, rows = self.plate, self.session.position, self.plate.rules.rows
        is_full = self.column not in position.legal_moves
        lane = plate.disc(self.column, 0).union(plate.disc(self.column, rows - 1))
        tint = f'fill="{BAD}" fill-opacity=".3"' if is_full else 'fill="#fff" fill-opacity=".12"'
        body = f'<rect width="98" height="{100 * rows + 10}" rx="49" {tint}/>'
        canvas.svg(
            body,
            around(lane.center, 0.98 * plate.size, (rows + 0.1) * plate.size),
            (98, 100 * rows + 10),
        )
        in_hand = plate.disc(self.column + self.shake, plate.hover_row)
        canvas.svg(artwork.disc(position.turn), in_hand, alpha=0.4 if is_full else 1)

    def _draw_marks(self, canvas: Canvas) -> None:
        plate, outcome = self.plate, self.session.position.outcome
        is_won = bool(outcome and outcome.cells)
        marks = reviewing.marks(self.session)
        if is_won:
            others = [
                plate.disc(c, r).topleft for _, c, r in self.motion.discs() if (c, r) not in marks
            ]
            canvas.tiles(plate.disc(0, 0).w, [(_SHADE, *corner) for corner in others])
        for cell, colour in marks.items():
            canvas.svg(
                _ring(colour, 4 if colour == TEXT and not is_won else 7),
                plate.disc(*cell).scale_by(1.08),
            )
        if (hint := self.session.hint) is not None:
            canvas.icon("hint", self._landing(hint).center, GOOD, plate.size * 0.42)

    def _draw_verdict(self, canvas: Canvas, column: int, verdict: Verdict, is_best: bool) -> None:
        size, colour = self.plate.size, RESULT_COLOURS[verdict.result]
        word, figure = words.short_verdict(verdict)
        is_wide = size >= WIDE_COLUMN
        pill = FRect(
            0, self.plate.rect.bottom + 12, size - (8 if is_wide else 3), 26 if is_wide else 36
        )
        pill.centerx = self.plate.disc(column, 0).centerx
        is_solid = is_best and verdict.result is not None
        canvas.box(
            pill, colour if is_solid else mix(BACKGROUND, colour, 0.17), 13 if is_wide else 7
        )
        ink = BACKGROUND if is_solid else TEXT if is_best else colour
        lines = [part for part in (word, figure) if part]
        for index, line in enumerate(lines := [" in ".join(lines)] if is_wide else lines):
            at = pill.centerx, pill.centery + (index - (len(lines) - 1) / 2) * 15
            canvas.text(
                line, at, canvas.fitted(line, STRONG._replace(size=12.5), pill.w - 3), ink, CENTRE
            )
