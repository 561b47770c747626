"""The marks of a scene on the board: ghosts, claimed cells, threats and rings."""

from pygame import FRect

from fourfall.connect4.coaching.sentences import parity
from fourfall.screens.connect4.scene import Ghost, Scene
from fourfall.screens.palette import (
    ACCENT,
    BACKGROUND,
    DISC_COLOURS,
    GOOD,
    TEXT,
    Colour,
    lighter,
    mix,
)
from fourfall.window import artwork
from fourfall.window.connect4.plate import HOLLOW, Plate
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import around, columns, rows
from fourfall.window.ui.theme import CAPTION, HEADING

_MARK_SCALE = 2.6  # a disc's mark takes this much less than its box
_SIGN_SHARE, _LEAST_SIGN = 0.36, 17  # of a cell, and in units


def faint_disc(side: Colour, strength: float = 0.16) -> str:
    colour = DISC_COLOURS[side]
    fill = f'<circle cx="50" cy="50" r="48" fill="{mix(HOLLOW, colour, strength)}"/>'
    return fill + artwork.disc_mark(side, mix(HOLLOW, colour, 0.75))


def _ring(colour: str, width: float, radius: float = 46, more: str = "") -> str:
    paint = f'fill="none" stroke="{colour}" stroke-width="{width}" {more}'
    return f'<circle cx="50" cy="50" r="{radius}" {paint}/>'


def draw_in_holes(canvas: Canvas, plate: Plate, scene: Scene) -> None:
    """These lie behind the plate, as discs do."""
    for cell, ghost in scene.ghosts.items():
        _draw_ghost(canvas, plate.disc(*cell), ghost)
    for cell, side in scene.claims.items():
        dashes = _ring(DISC_COLOURS[side], 5, 37, 'stroke-dasharray="11.6 7.8"')
        canvas.svg(faint_disc(side, 0.1) + dashes, plate.disc(*cell))
    for cell, sides in scene.threats.items():
        if cell not in scene.ghosts:
            marks, word = rows(plate.disc(*cell).scale_by(0.78, 0.66), 2)
            for side, place in zip(sides, columns(marks, len(sides), 0), strict=True):
                _draw_mark(canvas, around(place.center, marks.h), side)
            canvas.label(parity(cell[1]), word, CAPTION, TEXT, CENTRE)


def draw_rings(canvas: Canvas, plate: Plate, scene: Scene) -> None:
    for cell, colour in scene.rings.items():
        is_last_move = colour == TEXT and len(scene.rings) <= 1 + (scene.hint is not None)
        canvas.svg(_ring(colour, 4 if is_last_move else 7), plate.disc(*cell).scale_by(1.08))
    for cell, sign in scene.signs.items():
        size, disc = max(plate.size * _SIGN_SHARE, _LEAST_SIGN), plate.disc(*cell)
        badge = around(disc.scale_by(0.76).topright, size)
        canvas.box(badge.scale_by(1.2), BACKGROUND, size * 0.6)
        canvas.box(badge, scene.rings[cell], size / 2)
        canvas.icon(sign, badge.center, BACKGROUND, size * 0.85)
    if scene.chosen:
        frame = around(plate.disc(*scene.chosen).center, plate.size)
        canvas.box(frame, lighter(ACCENT, 0.5), plate.size / 6, outline=3)
    if scene.hint is not None:
        canvas.icon("hint", plate.disc(*scene.landing(scene.hint)).center, GOOD, plate.size * 0.42)


def _draw_mark(canvas: Canvas, rect: FRect, side: Colour) -> None:
    canvas.svg(artwork.disc_mark(side, DISC_COLOURS[side]), rect.scale_by(_MARK_SCALE))


def _draw_ghost(canvas: Canvas, rect: FRect, ghost: Ghost) -> None:
    if not ghost.label:
        canvas.svg(artwork.disc(ghost.colour), rect, alpha=0.6)
        return
    colour = DISC_COLOURS[ghost.colour]
    body = f'<circle cx="50" cy="50" r="48" fill="{mix(HOLLOW, colour, 0.33)}"/>'
    canvas.svg(body, rect)
    number, mark = rect.scale_by(0.52).move(0, -rect.h / 9), rect.scale_by(0.2).move(0, rect.h / 4)
    canvas.label(
        ghost.label, number, canvas.fitted("00", HEADING, number.w), lighter(colour, 0.7), CENTRE
    )
    _draw_mark(canvas, mark, ghost.colour)
