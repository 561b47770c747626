"""The panels beside the board: the players, and a note."""

from pygame import FRect

from fourfall.screens.connect4 import wording
from fourfall.screens.connect4.scene import Note
from fourfall.screens.connect4.session import Phase, Session
from fourfall.screens.palette import ACCENT, GOOD, MUTED, RAISED, TEXT, Colour, mix
from fourfall.window import artwork
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around, rows, stacked
from fourfall.window.ui.parts import panel
from fourfall.window.ui.theme import (
    BODY,
    CONTROL_RADIUS,
    GAP,
    PADDING,
    SMALL,
    SMALL_GAP,
    STRONG,
    TAG,
    TITLE,
)

PLAYER_DISC = 36


def draw_players(canvas: Canvas, rect: FRect, session: Session) -> None:
    match = session.match
    panel(canvas, rect)
    for colour, row in zip(Colour, rows(rect.inflate(-GAP, -GAP), len(Colour)), strict=True):
        if status := wording.status(session, colour):
            canvas.box(row, RAISED, CONTROL_RADIUS)
        flow = Flow(row.inflate(-2 * GAP, 0))
        canvas.svg(artwork.disc(colour), around(flow.left(PLAYER_DISC, GAP).center, PLAYER_DISC))
        if match.wins:
            flow.right(canvas.label(str(match.wins[colour]), flow.rest, TITLE, TEXT, RIGHT), GAP)
        upper, lower = map(Flow, stacked(flow.rest, STRONG.line, SMALL.line))
        tone = GOOD if session.phase is Phase.OVER else ACCENT
        beside_name = upper.right(canvas.width_of(status, TAG) + SMALL_GAP)
        canvas.label(match.lineup.names[colour], upper.rest, STRONG)
        canvas.label(status, beside_name, TAG, tone, RIGHT)
        canvas.label(wording.detail(match.lineup, colour), lower.rest, SMALL, MUTED)


def least_note_height(canvas: Canvas, note: Note, width: float) -> float:
    lines = canvas.wrap(note.text, SMALL, width - 2 * PADDING)
    return PADDING + GAP + STRONG.line + SMALL_GAP + len(lines) * SMALL.line


def draw_note(canvas: Canvas, rect: FRect, note: Note) -> None:
    flow = panel(canvas, rect)
    canvas.label(note.heading, flow.take(STRONG.line, SMALL_GAP), STRONG, note.tone)
    fits = len(canvas.wrap(note.text, BODY, flow.rest.w)) * BODY.line <= flow.rest.h
    canvas.paragraph(note.text, flow.rest, BODY if fits else SMALL, mix(MUTED, TEXT, 0.45))
