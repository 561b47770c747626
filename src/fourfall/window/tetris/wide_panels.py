"""A game as it looks in play and in a replay: the well, with its panels on either side."""

from collections.abc import Mapping

from pygame import FRect

from fourfall.screens.palette import (
    ACCENT,
    BAD,
    BLOCKS,
    GOOD,
    LINE,
    MUTED,
    TEXT,
    WARNING,
    legible,
)
from fourfall.screens.tetris.wording import AGAINST_BEST, Figure, PanelFigures, panel_figures
from fourfall.screens.tetris_well.effects import Effects
from fourfall.screens.tetris_well.round import EndAnimation
from fourfall.storage.settings import Settings
from fourfall.tetris import Game
from fourfall.tetris.rules.pieces import BOX
from fourfall.tetris.rules.stack import SPAWN_ROWS
from fourfall.window.tetris.well import RIM, WellView, draw_loose_piece, draw_play
from fourfall.window.ui.canvas import RIGHT, Canvas
from fourfall.window.ui.layout import Flow, around, columns, stacked
from fourfall.window.ui.parts import panel, panel_room
from fourfall.window.ui.theme import (
    BUTTON,
    CAPTION,
    FIGURE,
    GAP,
    HEADING,
    HEADLINE,
    LIP_HEIGHT,
    SMALL,
    SMALL_GAP,
    TITLE,
    Style,
)

PANEL_WIDTH, PANEL_GAP = 176, 24
HOLD_HEIGHT, FIGURES_HEIGHT = 132, 180
LEAD_HEIGHT, SECOND_HEIGHT, BAR_HEIGHT = 68, 56, 6
NEXT_CELL, LATER_SHARE = 28, 0.8
SHORTEST_PANELS, HEADER_CLEARANCE = 540, 92


def draw_game(
    canvas: Canvas,
    room: FRect,
    game: Game,
    settings: Settings,
    effects: Effects,
    *,
    hidden: bool = False,
    ending: EndAnimation | None = None,
) -> WellView:
    """A `hidden` game shows no pieces, so that a pause is no time to plan in."""
    well = WellView(canvas, game, room.inflate(-2 * (PANEL_WIDTH + PANEL_GAP), 0))
    left, right = _side_panels(well)
    well.draw_empty(canvas)
    flow, figures = Flow(left), panel_figures(game)
    hold = _kept_panel(canvas, flow.take(HOLD_HEIGHT), "Hold").rest
    middle = flow.take(flow.rest.h - FIGURES_HEIGHT)
    _draw_pace(canvas, _kept_panel(canvas, flow.rest), figures)
    flow = Flow(right)
    previews = _kept_panel(canvas, flow.take(right.h - FIGURES_HEIGHT - GAP, GAP), "Next")
    _draw_progress(canvas, _kept_panel(canvas, flow.rest), figures)
    if hidden:
        return well
    draw_play(canvas, well, game, settings, effects, ending)
    draw_waiting_pieces(canvas, hold, previews, game, settings.patterns)
    draw_call_out(canvas, middle, effects)
    return well


def _kept_panel(canvas: Canvas, rect: FRect, caption: str = "") -> Flow:
    """Like `panel`, but drawn once and then copied, which is quicker in a game's every frame."""
    with_lip = rect.move_to(h=rect.h + LIP_HEIGHT)
    canvas.backdrop(caption, with_lip, lambda: panel(canvas, rect, caption))
    return panel_room(rect, caption)


def draw_figures(canvas: Canvas, rect: FRect, figures: Mapping[str, str], align: float) -> None:
    """Small figures, in a column that stands on the bottom of `rect`."""
    flow = Flow(rect)
    for caption, value in reversed(list(figures.items())):
        colour = (BAD if value.startswith("+") else GOOD) if caption == AGAINST_BEST else TEXT
        row = flow.bottom(TITLE.line)
        canvas.figures(value, (row.left + align * row.w, row.centery), TITLE, colour, align)
        canvas.label(caption, flow.bottom(CAPTION.line, SMALL_GAP), CAPTION, MUTED, align)


def _side_panels(well: WellView) -> tuple[FRect, FRect]:
    """As tall as the field, but clear of the header and never too short for their contents."""
    frame = well.frame
    field_height = frame.h - SPAWN_ROWS * well.size - RIM
    height = max(min(field_height, frame.bottom - HEADER_CLEARANCE), SHORTEST_PANELS)
    side = around(frame.center, PANEL_WIDTH, height)
    side.bottom = max(side.bottom, frame.bottom)
    return side.move_to(right=frame.left - PANEL_GAP), side.move_to(left=frame.right + PANEL_GAP)


def draw_waiting_pieces(
    canvas: Canvas, hold: FRect, previews: Flow, game: Game, patterns: bool
) -> None:
    largest = min(NEXT_CELL, hold.w / BOX["I"])
    if game.held:
        draw_loose_piece(canvas, game.held, hold.center, largest, patterns, grey=not game.can_hold)
    step = previews.rest.h / len(game.queue)
    for index, kind in enumerate(game.queue):
        size = min(step * 0.42, largest * (LATER_SHARE if index else 1))
        draw_loose_piece(canvas, kind, previews.take(step).center, size, patterns)


def _draw_figure(canvas: Canvas, rect: FRect, figure: Figure, style: Style) -> FRect:
    """Returns the row that holds its value."""
    flow = Flow(rect)
    canvas.label(figure.caption, flow.take(CAPTION.line), CAPTION, MUTED)
    widest = "".join("0" if mark.isdigit() else mark for mark in figure.value)
    canvas.figures(figure.value, flow.rest.midleft, canvas.fitted(widest, style, rect.w))
    return flow.rest


def _draw_pace(canvas: Canvas, flow: Flow, figures: PanelFigures) -> None:
    _draw_figure(canvas, flow.take(LEAD_HEIGHT), figures.clock, FIGURE)
    lines, pace = columns(flow.bottom(SECOND_HEIGHT), 2, SMALL_GAP)
    _draw_figure(canvas, lines, figures.lines, HEADING)
    _draw_figure(canvas, pace, figures.pace, HEADING)


def _draw_progress(canvas: Canvas, flow: Flow, figures: PanelFigures) -> None:
    _draw_figure(canvas, flow.take(LEAD_HEIGHT), figures.lead, HEADLINE)
    if figures.share is not None:
        bar = flow.bottom(BAR_HEIGHT, SMALL_GAP / 2)
        canvas.box(bar, LINE, BAR_HEIGHT / 2)
        canvas.box(bar.move_to(w=bar.w * figures.share), ACCENT, BAR_HEIGHT / 2)
    second = _draw_figure(canvas, flow.bottom(SECOND_HEIGHT), figures.second, HEADING)
    canvas.label(figures.to_go, second, SMALL, MUTED, RIGHT)


def draw_call_out(
    canvas: Canvas, rect: FRect, effects: Effects, *, has_points: bool = True
) -> None:
    if not (call_out := effects.call_out):
        return
    alpha = effects.call_out_opacity
    lines = [(chain, BUTTON, WARNING) for chain in call_out.chains]
    big = HEADLINE if call_out.spin or call_out.is_tetris else FIGURE
    big = TITLE if call_out.is_perfect else big  # the well has the largest words
    lines.append((call_out.spin, big, legible(BLOCKS["T"])))
    lines.append((call_out.rows, big, legible(BLOCKS["I"]) if call_out.is_tetris else TEXT))
    lines.append((call_out.points * has_points, TITLE, MUTED))
    lines = [
        (text, canvas.fitted(text, style, rect.w), colour) for text, style, colour in lines if text
    ]
    places = stacked(rect, *(style.size + SMALL_GAP for _, style, _ in lines))
    for (text, style, colour), place in zip(lines, places, strict=True):
        canvas.text(text, place.midright, style, colour, RIGHT, alpha)
