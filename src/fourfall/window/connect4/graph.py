"""The graph of who stands better, move by move."""

from itertools import pairwise

from pygame import FRect

from fourfall.screens.connect4.commentary import Commentary
from fourfall.screens.palette import ACCENT, LINE, MUTED, PANEL, RED, TEXT, YELLOW
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Point, around
from fourfall.window.ui.parts import CAPTION_GAP, CAPTION_HEIGHT, panel
from fourfall.window.ui.theme import CAPTION, SMALL_GAP

SHORTEST_GRAPH = 12  # plies
DOT, DOT_RIM = 8, 2


def draw_graph(canvas: Canvas, rect: FRect, commentary: Commentary, caption: str) -> None:
    flow = panel(canvas, rect)
    title, plot = flow.take(CAPTION_HEIGHT, CAPTION_GAP), flow.rest.inflate(-SMALL_GAP, 0)
    canvas.label("Evaluation", title, CAPTION, MUTED)
    canvas.label(caption, title, CAPTION, TEXT, RIGHT)
    line, middle = commentary.line, plot.h / 2
    step, reach = plot.w / max(len(line) - 1, SHORTEST_GRAPH), middle - DOT / 2
    points = {
        node: (round(index * step, 1), round(middle - value * reach, 1))
        for index, (node, value) in enumerate(zip(line, commentary.graph(), strict=True))
        if value is not None
    }
    canvas.rule(FRect(plot.midleft, (plot.w, 0)), LINE)
    canvas.svg(_markup(list(points.values()), middle), plot, plot.size)
    for node, (x, y) in points.items():
        if node is commentary.cursor:
            canvas.rule(FRect(plot.x + x, plot.y, 0, plot.h), ACCENT)
        if (judgement := commentary.judgement(node)) and not judgement.kept_result:
            dot = around((plot.x + x, plot.y + y), DOT)
            canvas.box(dot.inflate(2 * DOT_RIM, 2 * DOT_RIM), PANEL, DOT)
            canvas.box(dot, TEXT, DOT)


def _markup(points: list[Point], middle: float) -> str:
    """Red above the middle and yellow below. A stretch that crosses it is cut there."""
    if len(points) < 2:
        return ""
    cut = [points[0]]
    for (x, y), (next_x, next_y) in pairwise(points):
        if (y - middle) * (next_y - middle) < 0:
            cut.append((x + (next_x - x) * (middle - y) / (next_y - y), middle))
        cut.append((next_x, next_y))
    markup = ""
    for colour, side in ((RED, min), (YELLOW, max)):
        outline = " ".join(f"{x},{side(y, middle)}" for x, y in cut)
        corners = f"{cut[0][0]},{middle} {outline} {cut[-1][0]},{middle}"
        markup += f'<polygon points="{corners}" fill="{colour}" fill-opacity=".2"/>'
    for (x, y), (next_x, next_y) in pairwise(cut):
        lean = y + next_y - 2 * middle
        colour = RED if lean < 0 else YELLOW if lean > 0 else MUTED
        markup += f'<path d="M{x} {y}L{next_x} {next_y}" stroke="{colour}" stroke-width="2"/>'
    return markup
