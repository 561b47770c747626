"""Pieces that many views draw: panels, a dialog's frame, key caps, a line graph and confetti."""

from collections.abc import Iterable, Sequence

from pygame import FRect

from fourfall.screens.confetti import ConfettiPiece
from fourfall.screens.palette import (
    ACCENT,
    LINE,
    LIP,
    MUTED,
    PANEL,
    PAPER,
    RAISED,
    TEXT,
    darker,
    lighter,
    mix,
    themed,
)
from fourfall.window.ui.canvas import CENTRE, RIGHT, Canvas
from fourfall.window.ui.layout import Flow, Point, around, stacked
from fourfall.window.ui.theme import (
    CAPTION,
    GAP,
    HEADING,
    LIP_HEIGHT,
    PADDING,
    PANEL_RADIUS,
    SMALL,
    STRONG,
)

CAPTION_HEIGHT, CAPTION_GAP = 18, 10
DIALOG_RADIUS, DIALOG_PADDING, DIALOG_TITLE_HEIGHT = 20, 28, 32
DIMMED = themed(lighter(TEXT, 0.58), darker(PAPER, 0.6))
FLAKE_WIDTH, FLAKE_HEIGHT = 8, 12
CAP_HEIGHT, CAP_PADDING, CAP_GAP, CAP_RADIUS = 24, 7, 4, 6


def slab(canvas: Canvas, rect: FRect, colour: str, radius: float, lip: str = LIP) -> None:
    """A rounded box with a lip under it, so that it seems to lie on the table."""
    canvas.lip(rect.move(0, LIP_HEIGHT), lip, radius)
    canvas.box(rect, colour, radius)


def panel(canvas: Canvas, rect: FRect, caption: str = "") -> Flow:
    """Draw a panel, perhaps with a caption. Returns the room inside."""
    slab(canvas, rect, PANEL, PANEL_RADIUS)
    if caption:
        canvas.label(caption, panel_room(rect).take(CAPTION_HEIGHT), CAPTION, MUTED)
    return panel_room(rect, caption)


def panel_room(rect: FRect, caption: str = "") -> Flow:
    flow = Flow(rect.inflate(-2 * PADDING, -PADDING - GAP))
    if caption:
        flow.take(CAPTION_HEIGHT, CAPTION_GAP)
    return flow


def dialog(canvas: Canvas, title: str, width: float, inside_height: float) -> Flow:
    """Dim all that is drawn, and put a titled panel in the middle. Returns the room inside."""
    canvas.dim(DIMMED)
    height = inside_height + DIALOG_TITLE_HEIGHT + GAP + 2 * DIALOG_PADDING
    rect = around(canvas.area.center, width, height)
    slab(canvas, rect, PANEL, DIALOG_RADIUS)
    canvas.box(rect, themed(PANEL, LINE), DIALOG_RADIUS, outline=1)
    flow = Flow(rect.inflate(-2 * DIALOG_PADDING, -2 * DIALOG_PADDING))
    canvas.label(title, flow.take(DIALOG_TITLE_HEIGHT, GAP), HEADING, align=CENTRE)
    return flow


def two_lines(canvas: Canvas, rect: FRect, title: str, detail: str) -> None:
    upper, lower = stacked(rect, STRONG.line, SMALL.line)
    canvas.label(title, upper, STRONG)
    canvas.label(detail, lower, SMALL, MUTED)


def caps_width(canvas: Canvas, caps: Sequence[str]) -> float:
    """The width of some key caps, each with a small gap after it."""
    widths = (max(canvas.width_of(cap, CAPTION) + 2 * CAP_PADDING, CAP_HEIGHT) for cap in caps)
    return sum(width + CAP_GAP for width in widths)


def key_caps(canvas: Canvas, caps: Sequence[str], at: Point) -> None:
    """Draw keys as they look on a keyboard."""
    flow = Flow(FRect(0, 0, caps_width(canvas, caps), CAP_HEIGHT).move_to(midleft=at))
    for cap in caps:
        rect = flow.left(caps_width(canvas, [cap]) - CAP_GAP, CAP_GAP)
        canvas.box(rect, RAISED, CAP_RADIUS)
        canvas.text(cap, rect.center, CAPTION, mix(MUTED, TEXT, 0.4), CENTRE)


DOT = 8


def draw_graph(canvas: Canvas, rect: FRect, shares: Sequence[float], axis: Sequence[str]) -> None:
    """`shares` run from 0 at the bottom to 1 at the top, and so do the labels of the `axis`."""
    flow = Flow(rect)
    labels, plot = flow.left(max(canvas.width_of(label, SMALL) for label in axis), GAP), flow.rest
    for index, label in enumerate(axis):
        y = plot.bottom - index / (len(axis) - 1) * plot.h
        canvas.rule(FRect(plot.left, y, plot.w, 0), LINE)
        canvas.text(label, (labels.right, y), SMALL, MUTED, RIGHT)
    points = [
        (round((index + 0.5) * plot.w / len(shares), 1), round((1 - share) * plot.h, 1))
        for index, share in enumerate(shares)
    ]
    corners = " ".join(f"{x},{y + DOT / 2}" for x, y in points)
    line = f'<polyline points="{corners}" fill="none" stroke="{ACCENT}" stroke-width="2"/>'
    frame = plot.inflate(0, DOT)  # so that the line is whole at the top and at the bottom
    canvas.svg(line, frame, frame.size)
    for x, y in points:
        canvas.box(around((plot.x + x, plot.y + y), DOT), ACCENT, DOT)


def draw_confetti(canvas: Canvas, flakes: Iterable[ConfettiPiece]) -> None:
    for flake in flakes:
        at = flake.across * canvas.area.w, flake.down * canvas.area.h
        canvas.fill(around(at, FLAKE_WIDTH, 1 + FLAKE_HEIGHT * flake.face), flake.colour)
