"""A line graph with a dot for each game."""

from collections.abc import Sequence

from pygame import FRect

from fourfall.screens.palette import ACCENT, LINE, MUTED
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around
from fourfall.window.ui.theme import GAP, SMALL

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
