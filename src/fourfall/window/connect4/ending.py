"""The banner over a finished game, and the celebration of a win."""

from fourfall.screens.connect4.ending import Banner, Celebration
from fourfall.screens.connect4.game import Connect4Page
from fourfall.screens.palette import BACKGROUND, DISC_COLOURS, LINE, MUTED, RAISED, TEXT, mix
from fourfall.window import artwork
from fourfall.window.connect4.plate import Plate
from fourfall.window.ui.canvas import CENTRE, Canvas
from fourfall.window.ui.layout import Flow, around, stacked
from fourfall.window.ui.theme import GAP, HEADING, LABEL, PADDING, PANEL_RADIUS, SMALL_GAP

LEAST_WIDTH, BANNER_HEIGHT, HEADING_HEIGHT, DETAIL_HEIGHT, EMBLEM = 440, 56, 28, 20, 34
FLAKE_WIDTH, FLAKE_HEIGHT, PULSE_GROWTH = 8, 12, 0.14
_HALO = f'<circle cx="50" cy="50" r="46" fill="none" stroke="{TEXT}" stroke-width="7"/>'


def draw_ending(canvas: Canvas, plate: Plate, page: Connect4Page) -> None:
    if not (banner := page.banner):
        return
    if page.celebration:
        _draw_pulse(canvas, plate, page, page.celebration)
        _draw_confetti(canvas, page.celebration)
    _draw_banner(canvas, plate, banner)


def _draw_banner(canvas: Canvas, plate: Plate, banner: Banner) -> None:
    """It stands where the disc in hand was, so that it hides none of the board."""
    rect = around(plate.rect.center, max(plate.rect.w, LEAST_WIDTH), BANNER_HEIGHT)
    rect.bottom = plate.rect.top - SMALL_GAP / 2
    flow = Flow(rect.inflate(-2 * PADDING, 0))
    emblem = around(flow.left(EMBLEM, GAP).center, EMBLEM)
    flow.right(EMBLEM, GAP)
    if banner.winner and banner.is_festive:
        ink, faint = BACKGROUND, mix(BACKGROUND, DISC_COLOURS[banner.winner], 0.15)
        canvas.box(rect, DISC_COLOURS[banner.winner], PANEL_RADIUS)
        canvas.icon("trophy", emblem.center, ink, EMBLEM)
    else:
        ink, faint = TEXT, MUTED
        canvas.box(rect, RAISED, PANEL_RADIUS)
        canvas.box(rect, LINE, PANEL_RADIUS, outline=1)
        if banner.winner:
            canvas.svg(artwork.disc(banner.winner), emblem)
    upper, lower = stacked(flow.rest, HEADING_HEIGHT, DETAIL_HEIGHT)
    canvas.label(banner.heading, upper, HEADING, ink, CENTRE)
    canvas.label(banner.detail, lower, LABEL, faint, CENTRE)


def _draw_pulse(canvas: Canvas, plate: Plate, page: Connect4Page, party: Celebration) -> None:
    outcome = page.position.outcome
    for cell in outcome.cells if outcome else ():
        halo = plate.disc(*cell).scale_by(1 + PULSE_GROWTH)
        canvas.svg(_HALO, halo, alpha=party.pulse)


def _draw_confetti(canvas: Canvas, party: Celebration) -> None:
    for flake in party.confetti():
        at = flake.across * canvas.area.w, flake.down * canvas.area.h
        canvas.fill(around(at, FLAKE_WIDTH, 1 + FLAKE_HEIGHT * flake.face), flake.colour)
